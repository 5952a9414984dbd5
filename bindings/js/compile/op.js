/** @import { Type } from '../basics/dtypes.js' */

/**
 * @typedef {'unary' | 'binary' | 'ternary' | 'test' | 'compare' | 'choose' | 'widen' | 'accumulate'
 *   | 'cast' | 'quantized' | 'reduce' | 'dot' | 'softmax' | 'topk'} Form The first eight are those
 *   of src/ops.h. 'quantized' is a cast of float32 to or from a quantised tensor.
 */

/** @typedef {readonly [code: number, form: Form, dtypes: number]} OpRow */

/**
 * @typedef {object} Op
 * @property {string} name The function's, for messages.
 * @property {number} code
 * @property {Form} form
 * @property {number} dtypes A bit for each dtype's code.
 * @property {number} arity
 * @property {import('../run/cache.js').Cache} cache
 */

/** @type {Partial<Record<Form, number>>} */
const ARITIES = { binary: 2, compare: 2, widen: 2, dot: 2, ternary: 3, choose: 3, accumulate: 3 };

/** @type {(name: string, row: OpRow) => Op} */
export function defineOp(name, [code, form, dtypes]) {
  return { name, code, form, dtypes, arity: ARITIES[form] ?? 1, cache: [] };
}

/** @type {(op: Op, type: Type) => boolean} */
export const takes = (op, type) => (op.dtypes & (1 << type.code)) !== 0;

/** @param {Op} op */
export const isReduction = (op) => op.form === 'reduce' || op.form === 'dot';

/** @param {Op} op */
export const givesMask = (op) => op.form === 'test' || op.form === 'compare';

/**
 * What a call's options say, besides `out`.
 * @typedef {object} Settings
 * @property {boolean} [relu] Two operands past the op's arity are the bounds of a clamp instead.
 * @property {Type} [type] What a cast or a quantisation gives.
 * @property {number} [scale] Of a quantisation.
 * @property {number} [zeroPoint]
 * @property {number[]} [axes]
 * @property {boolean} [keepDims]
 * @property {boolean} [skipNaN]
 * @property {number} [ddof]
 * @property {number} [k]
 * @property {boolean} [smallest]
 */
