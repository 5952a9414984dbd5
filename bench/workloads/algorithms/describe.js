// Describes one call of an algorithm by its operands, so that peers can make the same call.
/** @import { Bind, Data, Workload } from '../workload.js' */
import * as lw from 'lanewise';
import { fillRandom, shuffled } from '../../support/random.js';
import { withOut } from '../calls.js';

/** @typedef {{ shape: number[], make: (seed: number) => Data, isTransposed?: boolean }} Operand */
/** @typedef {new (length: number) => Data} Class */

/** @param {number[]} shape */
export const countOf = (shape) => shape.reduce((a, b) => a * b, 1);

/** @type {(Type: Class, shape: number[], low: number, high: number) => Operand} */
export const uniform = (Type, shape, low, high) => ({
  shape,
  make: (seed) => fillRandom(new Type(countOf(shape)), seed, low, high),
});

/** @param {number[]} shape */
export const floats = (...shape) => uniform(Float32Array, shape, -1, 1);

/**
 * A function of each of 0 to `length` - 1, in a random order.
 * @type {(Type: Class, length: number, valueOf: (rank: number) => number) => Operand}
 */
export const permuted = (Type, length, valueOf) => ({
  shape: [length],
  make(seed) {
    const array = new Type(length);
    shuffled(length, seed).forEach((rank, at) => (array[at] = valueOf(rank)));
    return array;
  },
});

/**
 * @typedef {object} Call
 * @property {string} id The function's name.
 * @property {string} on What it works on, which completes the title.
 * @property {Operand[]} operands
 * @property {[Class, number]} out Its class and length.
 * @property {Record<string, any>} [options] For the function, or for `call`.
 * @property {(...args: any[]) => unknown} [call] Arranges the arguments, if they aren't just the
 *   operands and the options.
 * @property {Bind} plain
 * @property {number} [slack] By default, results are exact.
 * @property {number} [filled]
 */

/** @type {(call: Call) => Workload} */
export function describe({ id, on, operands, out: [Type, length], call, ...rest }) {
  const shapes = operands.map(({ shape }) => shape);
  /** @type {(array: Data, at: number) => unknown} */
  function shaped(array, at) {
    if (!(shapes[at]?.length > 1)) return array;
    const tensor = lw.tensor(array, shapes[at]);
    return operands[at].isTransposed ? lw.transpose(tensor) : tensor;
  }
  const bind = withOut(call ?? Reflect.get(lw, id), rest.options);
  return {
    id,
    name: `${id} ${on}`,
    shapes,
    inputs: () => operands.map(({ make }, seed) => make(seed)),
    outputs: () => [new Type(length)],
    ours: (...arrays) => bind(...arrays.map(shaped)),
    slack: 0,
    ...rest,
  };
}
