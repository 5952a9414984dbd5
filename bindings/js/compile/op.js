/** @import { Type } from '../basics/dtypes.js' */
/** @import { Module } from '../machine/modules.js' */
import { holdOpModules } from '../machine/modules.js';
import { Cache } from './cache.js';

/**
 * @typedef {'unary' | 'binary' | 'ternary' | 'test' | 'compare' | 'choose' | 'widen' | 'accumulate'
 *   | 'cast' | 'quantized' | 'reduce' | 'normalize'} Form The first eight are those of
 *   src/ops.h. 'quantized' is a cast of float32 to or from a quantised tensor.
 */

/** @typedef {readonly [code: number, form: Form, arity: number, dtypes: number, ...modules: Module[]]} OpRow */

/**
 * @typedef {object} Op
 * @property {string} name The function's, for messages.
 * @property {number} code
 * @property {Form} form
 * @property {number} arity
 * @property {number} dtypes A bit for each dtype's code.
 * @property {boolean} givesMask
 * @property {Cache} cache
 */

/** @type {(name: string, row: OpRow) => Op} */
export function defineOp(name, [code, form, arity, dtypes, ...modules]) {
  holdOpModules(code, modules);
  const givesMask = form === 'test' || form === 'compare';
  return { name, code, form, arity, dtypes, givesMask, cache: new Cache() };
}

/** @type {(op: Op, type: Type) => boolean} */
export const takes = (op, type) => (op.dtypes & (1 << type.code)) !== 0;

/**
 * Take the rows from generated/codes.js: those of engine.js would keep their modules in a bundle.
 * @type {(op: Op, ...rows: (OpRow | readonly [code: number])[]) => boolean}
 */
export const isOneOf = (op, ...rows) => rows.some(([code]) => code === op.code);

/** @param {Op} op */
export const isReduction = (op) => op.form === 'reduce';

/** @param {Op} op */
export const worksOnSlices = (op) => isReduction(op) || op.form === 'normalize';
