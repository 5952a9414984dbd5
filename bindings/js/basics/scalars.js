// Numbers and bigints, as elements of a dtype.
/** @import { Type } from './dtypes.js' */
import { FLOAT16, FLOAT64 } from './dtypes.js';
import { show } from './messages.js';

/** @type {(value: unknown) => value is number | bigint} */
export const isScalar = (value) => typeof value === 'number' || typeof value === 'bigint';

/** @param {number} bits */
export function halfToNumber(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const finite = exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24;
  const magnitude = exponent < 31 ? finite : fraction ? NaN : Infinity;
  return bits >> 15 ? -magnitude : magnitude;
}

/** @param {number} value */
function numberToHalf(value) {
  if (Number.isNaN(value)) return 0x7e00;
  const magnitude = Math.min(Math.abs(value), 65536);
  let exponent = -14;
  while (magnitude >= 2 ** (exponent + 1)) exponent++;
  // Adding 2^52 rounds to even. The significand's leading bit adds one to the exponent field.
  const significand = magnitude * 2 ** (10 - exponent) + 2 ** 52 - 2 ** 52;
  return (value < 0 || Object.is(value, -0) ? 0x8000 : 0) + ((exponent + 14) << 10) + significand;
}

/**
 * Rounds to odd, so that rounding again to a narrower float is still correct.
 * @param {bigint} value
 */
function toOddNumber(value) {
  const excess = BigInt(Math.max(value.toString(2).length - 50, 0));
  const kept = value >> excess;
  return Number((kept << excess === value ? kept : kept | 1n) << excess);
}

/**
 * What to store in an array of `type`.
 * @type {(name: string, value: number | bigint, type: Type) => number | bigint}
 */
export function toElement(name, value, type) {
  if (type.isFloat) {
    const real = typeof value === 'number' || type === FLOAT64 ? Number(value) : toOddNumber(value);
    return type === FLOAT16 ? numberToHalf(real) : real;
  }
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole || value < type.lowest || value > type.highest) {
    throw new RangeError(`${name}: ${type.name} can't hold ${show(value)} exactly`);
  }
  return type.isBig ? BigInt(value) : Number(value);
}
