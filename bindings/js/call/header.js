// What changes between runs of one plan: each operand's address, then a slot for each if it is a scalar.
/** @import { Type } from '../dtypes.js' */
/** @import { Machine } from '../runtime/machine.js' */
/** @import { Input } from './program.js' */
import { FLOAT16, TYPES } from '../dtypes.js';
import { HEADER } from '../runtime/machine.js';
import { halfToNumber, toElement } from '../scalars.js';

const SLOT_BYTES = 8;
const slotWords = new Uint32Array(2);
const slotViews = TYPES.map((type) => new type.Array(slotWords.buffer, 0, 1));

/**
 * A number as an element of an input.
 * @type {(input: Input, value: number | bigint) => number | bigint}
 */
export function elementFor({ label, type, unbounded }, value) {
  return unbounded !== undefined && (value === Infinity || value === -Infinity)
    ? unbounded
    : toElement(label, value, type);
}

export class Header {
  /** @param {number} count Of operands. */
  constructor(count) {
    this.count = count;
    this.words = new Uint32Array(4 * count);
    for (let index = 0; index < count; index++) this.setAddress(index, this.#slot(index));
  }

  /** @param {number} index */
  #slot(index) {
    return HEADER + SLOT_BYTES * (this.count + index);
  }

  /** @type {(index: number, address: number) => void} */
  setAddress(index, address) {
    this.words[2 * index] = address;
    this.words[2 * index + 1] = address / 2 ** 32;
  }

  /** @type {(index: number, input: Input, value: number | bigint) => void} */
  setScalar(index, input, value) {
    slotViews[input.type.code - 1][0] = elementFor(input, value);
    this.words[2 * (this.count + index)] = slotWords[0];
    this.words[2 * (this.count + index) + 1] = slotWords[1];
  }

  /**
   * A result that the engine has written to its slot.
   * @type {(machine: Machine, index: number, type: Type) => number | bigint}
   */
  readScalar(machine, index, type) {
    const element = machine.views[type.code - 1][this.#slot(index) / type.size];
    return type === FLOAT16 ? halfToNumber(Number(element)) : element;
  }
}
