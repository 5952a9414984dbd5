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
 * The base-2 logarithm, within 2 ULP, and exact at powers of 2.
 * @type {Unary}
 */
export const log2 = elementwise('log2', ops.LOG2);

/**
 * The base-10 logarithm, within 2 ULP, and exact at the powers of 10 that the dtype holds.
 * @type {Unary}
 */
export const log10 = elementwise('log10', ops.LOG10);

/**
 * `log(1 + x)`, within 2 ULP even for tiny `x`.
 * @type {Unary}
 */
export const log1p = elementwise('log1p', ops.LOG1P);

/**
 * `exp(x) - 1`, within 2 ULP even for tiny `x`.
 * @type {Unary}
 */
export const expm1 = elementwise('expm1', ops.EXPM1);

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
 * `atan2(y, x)` is the angle of the point (x, y), from -pi to pi, within 4 ULP.
 * @type {Binary}
 */
export const atan2 = elementwise('atan2', ops.ATAN2);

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
 * `x * sigmoid(x)`, within 4 ULP or 4 machine epsilons. -Infinity gives -0.
 * @type {Unary}
 */
export const silu = elementwise('silu', ops.SILU);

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
