// Keeps the tables of Fourier transforms in a machine's region for them, and empties it when it is full.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Driver, Machine } from '../machine/machine.js' */
import { FFT_MODULES } from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { USUAL_ROOM } from '../machine/machine.js';

/**
 * @typedef {object} Tables Those of one kind, dtype and length, wherever they have been made.
 * @property {boolean} isReal
 * @property {Type} type
 * @property {number} length
 * @property {number} bytes
 * @property {number} regionBytes The least region to keep them in.
 * @property {boolean} wereMade
 */

const MOST_KNOWN = 1024;

/** A machine with this region is small enough to be kept. */
const MOST_REGION_BYTES = 32 << 20;

/** @type {Map<number, Tables>} */
const known = new Map();

/** @type {WeakMap<object, { addresses: Map<Tables, number>, next: number }>} */
const regions = new WeakMap();

/** @type {(isReal: boolean, type: Type, length: number) => Tables} */
export function tablesFor(isReal, type, length) {
  const key = 16 * length + type.size + (isReal ? 1 : 0);
  let tables = known.get(key);
  if (!tables) {
    const { home, backend } = runtime();
    home.use(backend);
    const bytes = home.driver(FFT_MODULES).tableBytes(+isReal, type.code, length);
    tables = { isReal, type, length, bytes, regionBytes: bytes, wereMade: false };
    if (known.size === MOST_KNOWN) known.clear();
    known.set(key, tables);
  }
  return tables;
}

/**
 * Where the machine has these tables, or 0 if it has no room for the job that would use them.
 * @type {(tables: Tables, driver: Driver, machine: Machine) => number}
 */
export function addressOf(tables, driver, machine) {
  const region = regions.get(machine.tables);
  const found = region?.addresses.get(tables);
  if (found) return found;

  const { isReal, type, length, bytes } = tables;
  const { start, end } = machine.tables;
  const fits = region && region.next + bytes <= end;
  const kept = fits ? region : { addresses: new Map(), next: start };
  const address = kept.next;
  if (driver.makeTables(address, +isReal, type.code, length)) return 0;
  // A round of long transforms would empty the region on every turn, so they move to a larger one.
  if (region && !fits && tables.wereMade && 8 * bytes > USUAL_ROOM.tableBytes) {
    tables.regionBytes = Math.max(Math.min(4 * (end - start), MOST_REGION_BYTES), bytes);
  }
  tables.wereMade = true;
  regions.set(machine.tables, kept);
  kept.addresses.set(tables, address);
  kept.next += bytes;
  return address;
}
