// Arithmetic on floats and integers. Integer results wrap unless the name says otherwise.
/** @import { Binary, Ternary, Unary } from '../types.js' */
import * as ops from '../generated/engine.js';
import { activated, elementwise } from './define.js';

/** `a + b`. */
export const add = activated('add', ops.ADD);

/** `a - b`. */
export const sub = activated('sub', ops.SUB);

/** `a * b`. */
export const mul = activated('mul', ops.MUL);

/** `a / b`. Integers truncate toward zero, and give 0 for a divisor of 0. */
export const div = activated('div', ops.DIV);

/** The lesser of `a` and `b`: NaN if either is, and -0 before +0. */
export const minimum = activated('minimum', ops.MINIMUM);

/** The greater of `a` and `b`: NaN if either is, and +0 before -0. */
export const maximum = activated('maximum', ops.MAXIMUM);

/** `(a - b) ** 2`. */
export const squaredDifference = activated('squaredDifference', ops.SQUARED_DIFFERENCE);

/**
 * `a * b + c` with two roundings, at full speed everywhere. `fma` rounds once.
 * @type {Ternary}
 */
export const mulAdd = elementwise('mulAdd', ops.MUL_ADD);

/**
 * `minimum(maximum(x, low), high)`. For integers, an infinite bound means no bound.
 * @type {Ternary}
 */
export const clamp = elementwise('clamp', ops.CLAMP);

/**
 * The absolute value. The lowest signed integer wraps to itself.
 * @type {Unary}
 */
export const abs = elementwise('abs', ops.ABS);

/**
 * `-x`.
 * @type {Unary}
 */
export const neg = elementwise('neg', ops.NEG);

/**
 * -1, 0 or 1. NaN and signed zeros stay as they are.
 * @type {Unary}
 */
export const sign = elementwise('sign', ops.SIGN);

/**
 * `x * x`.
 * @type {Unary}
 */
export const square = elementwise('square', ops.SQUARE);

/**
 * `maximum(x, 0)`, so NaN stays NaN.
 * @type {Unary}
 */
export const relu = elementwise('relu', ops.RELU);

/**
 * The magnitude of `a` with the sign of `b`, for floats. A NaN's sign counts as positive.
 * @type {Binary}
 */
export const copysign = elementwise('copysign', ops.COPYSIGN);

/**
 * The correctly rounded square root of floats.
 * @type {Unary}
 */
export const sqrt = elementwise('sqrt', ops.SQRT);

/**
 * `1 / x` for floats, correctly rounded.
 * @type {Unary}
 */
export const reciprocal = elementwise('reciprocal', ops.RECIPROCAL);

/**
 * Rounds floats down.
 * @type {Unary}
 */
export const floor = elementwise('floor', ops.FLOOR);

/**
 * Rounds floats up.
 * @type {Unary}
 */
export const ceil = elementwise('ceil', ops.CEIL);

/**
 * Rounds floats toward zero.
 * @type {Unary}
 */
export const trunc = elementwise('trunc', ops.TRUNC);

/**
 * Rounds floats to the nearest whole number, and ties to the even one.
 * @type {Unary}
 */
export const roundEven = elementwise('roundEven', ops.ROUND_EVEN);
