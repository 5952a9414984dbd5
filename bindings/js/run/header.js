// What changes between runs of one plan. In a machine, each operand has 8 bytes for its address, and
// after all of those, 8 bytes for its value if it is a scalar.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { Input } from '../compile/program.js' */
import { FLOAT16, TYPES } from '../basics/dtypes.js';
import { HEADER } from '../machine/machine.js';
import { halfToNumber, toElement } from '../basics/scalars.js';

const SLOT_BYTES = 8;
const slotWords = new Int32Array(2);
const slotViews = TYPES.map((type) => new type.Array(slotWords.buffer, 0, 1));

/** @type {(count: number, index: number) => number} */
export const scalarAddress = (count, index) => HEADER + SLOT_BYTES * (count + index);

/**
 * A number as an element of an input.
 * @type {(input: Input, value: number | bigint) => number | bigint}
 */
export function elementFor({ label, type, unbounded }, value) {
  return unbounded !== undefined && (value === Infinity || value === -Infinity)
    ? unbounded
    : toElement(label, value, type);
}

/**
 * `scalars` has two words an input.
 * @type {(scalars: Int32Array, index: number, input: Input, value: number | bigint) => void}
 */
export function setScalar(scalars, index, input, value) {
  slotViews[input.type.code - 1][0] = elementFor(input, value);
  scalars[2 * index] = slotWords[0];
  scalars[2 * index + 1] = slotWords[1];
}

/** @type {(machine: Machine, addresses: number[], scalars: Int32Array) => void} */
export function writeHeader({ words }, addresses, scalars) {
  let at = HEADER / 4;
  for (let index = 0; index < addresses.length; index++) {
    words[at++] = addresses[index];
    words[at++] = addresses[index] / 2 ** 32;
  }
  for (let index = 0; index < scalars.length; index++) words[at++] = scalars[index];
}

/**
 * A result that the engine has written to its slot.
 * @type {(machine: Machine, address: number, type: Type) => number | bigint}
 */
export function readScalar(machine, address, type) {
  const element = machine.views[type.code - 1][address / type.size];
  return type === FLOAT16 ? halfToNumber(Number(element)) : element;
}
