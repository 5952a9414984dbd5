// Machines beside the home one: an arena's, and one for a call that needs more room than usual.
/** @import { Room } from './machine.js' */
import { HEAP } from '../generated/engine.js';
import { runtime } from './backends.js';
import { MAX_HEAP_BYTES, Machine, bytesOfRoom, roomForBoth } from './machine.js';
import { ADDRESS_SPACE } from './refusals.js';

/** A roomy machine up to this size is kept for the next such call, along with its plans. */
const MAX_SPARE_BYTES = 64 << 20;

/** @type {Machine | undefined} */
let spare;

/** The last few megabytes of this leave no room for a machine's own regions. */
const MAX_ARENA_BYTES = 4_292_214_784;

/** @type {(name: string, bytes: number, limit: number) => void} */
function checkSize(name, bytes, limit) {
  if (bytes > limit)
    throw new RangeError(`${name}: needs ${bytes} bytes, but the limit is ${limit}`);
}

/** @type {(name: string, bytes: number, advice: string, cause: unknown) => RangeError} */
const refusal = (name, bytes, advice, cause) =>
  new RangeError(
    `${name}: the runtime refused a WebAssembly memory of ${bytes} bytes. Ask for less${advice}`,
    { cause },
  );

/**
 * There is no machine if the arena leaves it no room, or if the host instantiates only asynchronously.
 * @type {(heapBytes: number) => { buffer: ArrayBuffer, start: number, machine?: Machine }}
 */
export function arenaMemory(heapBytes) {
  checkSize('arena', heapBytes, MAX_ARENA_BYTES);
  const { backend } = runtime();
  let machine;
  try {
    if (heapBytes > MAX_HEAP_BYTES) return { buffer: new ArrayBuffer(heapBytes), start: 0 };
    machine = new Machine(heapBytes);
    machine.use(backend);
    return { buffer: machine.buffer, start: HEAP, machine };
  } catch (cause) {
    if (machine) return { buffer: machine.buffer, start: HEAP };
    const advice =
      ', or keep fewer arenas alive: browsers allow about a hundred, so reuse one with reset(). ';
    throw refusal('arena', heapBytes, advice + ADDRESS_SPACE, cause);
  }
}

/** @type {(machine: Machine, needs: Room) => boolean} */
export const hasRoom = ({ room }, needs) =>
  bytesOfRoom(roomForBoth(room, needs)) === bytesOfRoom(room);

/** Keeps the regions aligned, and lets calls of nearly one size share a machine. */
const ROOM_STEP = 1 << 20;

/** @param {number} bytes */
const roundUp = (bytes) => Math.ceil(bytes / ROOM_STEP) * ROOM_STEP;

/** @type {(planBytes: number, tableBytes: number, scratchBytes: number) => Room} */
export const roomFor = (planBytes, tableBytes, scratchBytes) => ({
  planBytes: roundUp(planBytes),
  tableBytes: roundUp(tableBytes),
  scratchBytes: roundUp(scratchBytes),
});

/**
 * Growing the home machine is the last resort: its memory is never given back, and once any buffer has
 * been detached, V8 checks for that at every typed array access in the program.
 * @type {(name: string, needs: Room) => Machine}
 */
export function machineWithRoom(name, needs) {
  const { backend, home } = runtime();
  if (hasRoom(home, needs)) return home;
  if (spare && hasRoom(spare, needs)) return spare;
  const bytes = bytesOfRoom(needs);
  checkSize(name, bytes, MAX_HEAP_BYTES);
  // Calls of two kinds that take turns would otherwise each replace the other's machine.
  const both = roomForBoth(needs, spare?.room ?? needs);
  const room = bytesOfRoom(both) <= MAX_SPARE_BYTES ? both : needs;
  try {
    const machine = new Machine(bytesOfRoom(room), room);
    machine.use(backend);
    if (bytes <= MAX_SPARE_BYTES) spare = machine;
    return machine;
  } catch {
    try {
      home.grow(needs);
      return home;
    } catch (cause) {
      throw refusal(name, bytes, '.', cause);
    }
  }
}
