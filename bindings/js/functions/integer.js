// The functions of integers alone.
/** @import { IntegerBinary, IntegerUnary } from '../types.js' */
import * as ops from '../generated/engine.js';
import { elementwise } from './define.js';

/**
 * `a / b` rounded down, or 0 for a divisor of 0.
 * @type {IntegerBinary}
 */
export const floorDiv = elementwise('floorDiv', ops.FLOOR_DIV);

/**
 * The remainder of `floorDiv`, which has the sign of `b`, or 0 for a divisor of 0.
 * @type {IntegerBinary}
 */
export const floorMod = elementwise('floorMod', ops.FLOOR_MOD);

/**
 * `a + b`, stopping at the type's limits.
 * @type {IntegerBinary}
 */
export const addSat = elementwise('addSat', ops.ADD_SAT);

/**
 * `a - b`, stopping at the type's limits.
 * @type {IntegerBinary}
 */
export const subSat = elementwise('subSat', ops.SUB_SAT);

/**
 * `a & b`.
 * @type {IntegerBinary}
 */
export const bitwiseAnd = elementwise('bitwiseAnd', ops.BITWISE_AND);

/**
 * `a | b`.
 * @type {IntegerBinary}
 */
export const bitwiseOr = elementwise('bitwiseOr', ops.BITWISE_OR);

/**
 * `a ^ b`.
 * @type {IntegerBinary}
 */
export const bitwiseXor = elementwise('bitwiseXor', ops.BITWISE_XOR);

/**
 * `a << b`, with the count modulo the width.
 * @type {IntegerBinary}
 */
export const shiftLeft = elementwise('shiftLeft', ops.SHIFT_LEFT);

/**
 * `a >> b`, with the count modulo the width. Signed types keep their sign.
 * @type {IntegerBinary}
 */
export const shiftRight = elementwise('shiftRight', ops.SHIFT_RIGHT);

/**
 * The number of bits that are set in each element, in `x`'s dtype.
 * @type {IntegerUnary}
 */
export const popcount = elementwise('popcount', ops.POPCOUNT);
