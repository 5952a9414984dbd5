// Maths functions and activations of floats. Each bound holds over the whole domain.
/** @import { Binary, Unary } from '../types.js' */
import * as ops from '../generated/engine.js';
import { elementwise, withAlpha } from './define.js';

/**
 * `e ** x`, within 2 ULP.
 * @type {Unary}
 */
export const exp = elementwise('exp', ops.EXP);

/**
 * The natural logarithm, within 2 ULP.
 * @type {Unary}
 */
export const log = elementwise('log', ops.LOG);

/**
 * `1 / sqrt(x)`, within 2 ULP.
 * @type {Unary}
 */
export const rsqrt = elementwise('rsqrt', ops.RSQRT);

/**
 * The sine of radians, within 4 ULP for any argument.
 * @type {Unary}
 */
export const sin = elementwise('sin', ops.SIN);

/**
 * The cosine of radians, within 4 ULP for any argument.
 * @type {Unary}
 */
export const cos = elementwise('cos', ops.COS);

/**
 * The hyperbolic tangent, within 4 ULP.
 * @type {Unary}
 */
export const tanh = elementwise('tanh', ops.TANH);

/**
 * The error function, within 4 ULP.
 * @type {Unary}
 */
export const erf = elementwise('erf', ops.ERF);

/**
 * `a ** b`, within 4 ULP. Special cases follow C, so `pow(1, NaN)` is 1.
 * @type {Binary}
 */
export const pow = elementwise('pow', ops.POW);

/**
 * `1 / (1 + exp(-x))`, within 4 ULP.
 * @type {Unary}
 */
export const sigmoid = elementwise('sigmoid', ops.SIGMOID);

/**
 * `x * (1 + erf(x / sqrt(2))) / 2`, within 4 ULP or 4 machine epsilons.
 * @type {Unary}
 */
export const gelu = elementwise('gelu', ops.GELU);

/**
 * `x * clamp(x + 3, 0, 6) / 6` without overflow, within 4 ULP or 4 machine epsilons.
 * @type {Unary}
 */
export const hardswish = elementwise('hardswish', ops.HARDSWISH);

/**
 * `x < 0 ? x * slope : x`.
 * @type {Binary}
 */
export const prelu = elementwise('prelu', ops.PRELU);

/** `x < 0 ? x * alpha : x`. `alpha` is 0.01 by default. */
export const leakyRelu = withAlpha('leakyRelu', ops.LEAKY_RELU, 0.01);

/** `x < 0 ? alpha * expm1(x) : x`, within 4 ULP. `alpha` is 1 by default. */
export const elu = withAlpha('elu', ops.ELU, 1);
