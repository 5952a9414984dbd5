// Masks are uint8 arrays of 0 and 1. NaN is unequal to everything, and neither less nor greater.
/** @import { Compare, Test, Where } from '../types.js' */
import * as ops from '../generated/engine.js';
import { elementwise } from './define.js';

/**
 * A uint8 mask of `a === b`.
 * @type {Compare}
 */
export const equal = elementwise('equal', ops.EQUAL);

/**
 * A uint8 mask of `a !== b`.
 * @type {Compare}
 */
export const notEqual = elementwise('notEqual', ops.NOT_EQUAL);

/**
 * A uint8 mask of `a < b`.
 * @type {Compare}
 */
export const less = elementwise('less', ops.LESS);

/**
 * A uint8 mask of `a <= b`.
 * @type {Compare}
 */
export const lessEqual = elementwise('lessEqual', ops.LESS_EQUAL);

/**
 * A uint8 mask of `a > b`.
 * @type {Compare}
 */
export const greater = elementwise('greater', ops.GREATER);

/**
 * A uint8 mask of `a >= b`.
 * @type {Compare}
 */
export const greaterEqual = elementwise('greaterEqual', ops.GREATER_EQUAL);

/**
 * A uint8 mask of the elements that are NaN.
 * @type {Test}
 */
export const isNaN = elementwise('isNaN', ops.IS_NAN);

/**
 * A uint8 mask of the elements that are neither infinite nor NaN.
 * @type {Test}
 */
export const isFinite = elementwise('isFinite', ops.IS_FINITE);

/**
 * `mask ? a : b`, where `mask` is uint8.
 * @type {Where}
 */
export const where = elementwise('where', ops.WHERE);
