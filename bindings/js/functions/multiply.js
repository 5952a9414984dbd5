// Fixed-point and fused multiplies. Each gives what the AArch64 instruction that it names gives.
/** @import { Accumulate, Binary, IntegerBinary, Ternary, Widen } from '../types.js' */
import * as ops from '../generated/engine.js';
import { elementwise } from './define.js';

/**
 * `a * b` in twice the width, for integers up to 32 bits (`smull`, `umull`).
 * @type {Widen}
 */
export const mulWide = elementwise('mulWide', ops.MUL_WIDE);

/**
 * `acc + mulWide(a, b)`, wrapping (`smlal`, `umlal`). `acc` has twice the width.
 * @type {Accumulate}
 */
export const mulWideAdd = elementwise('mulWideAdd', ops.MUL_WIDE_ADD);

/**
 * `acc - mulWide(a, b)`, wrapping (`smlsl`, `umlsl`). `acc` has twice the width.
 * @type {Accumulate}
 */
export const mulWideSub = elementwise('mulWideSub', ops.MUL_WIDE_SUB);

/**
 * `2 * a * b`, saturated in twice the width, for int16 and int32 (`sqdmull`).
 * @type {Widen}
 */
export const qmulWide = elementwise('qmulWide', ops.QMUL_WIDE);

/**
 * `acc + qmulWide(a, b)`, saturated (`sqdmlal`). `acc` has twice the width.
 * @type {Accumulate}
 */
export const qmulWideAdd = elementwise('qmulWideAdd', ops.QMUL_WIDE_ADD);

/**
 * `acc - qmulWide(a, b)`, saturated (`sqdmlsl`). `acc` has twice the width.
 * @type {Accumulate}
 */
export const qmulWideSub = elementwise('qmulWideSub', ops.QMUL_WIDE_SUB);

/**
 * The rounded, saturated Q15 product of int16, or Q31 product of int32 (`sqrdmulh`).
 * @type {IntegerBinary}
 */
export const qmul = elementwise('qmul', ops.QMUL);

/**
 * `qmul`, but rounded down (`sqdmulh`).
 * @type {IntegerBinary}
 */
export const qmulFloor = elementwise('qmulFloor', ops.QMUL_FLOOR);

/**
 * `c + a * b` with one rounding, for float32 and float64 (`fmla`). WebAssembly has to emulate it,
 * so prefer `mulAdd` where two roundings will do.
 * @type {Ternary}
 */
export const fma = elementwise('fma', ops.FMA);

/**
 * `c - a * b` with one rounding, for float32 and float64 (`fmls`). It is emulated, as `fma` is.
 * @type {Ternary}
 */
export const fnma = elementwise('fnma', ops.FNMA);

/**
 * `a * b`, but zero times infinity is 2 or -2, for float32 and float64 (`fmulx`).
 * @type {Binary}
 */
export const mulx = elementwise('mulx', ops.MULX);
