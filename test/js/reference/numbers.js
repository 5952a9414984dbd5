// Dtypes and rounding, worked out with bigints so that nothing is shared with the library.

function float(Array, bits, precision) {
  const maxExponent = 2 ** (bits - precision - 1) - 1;
  return { Array, bits, isFloat: true, precision, maxExponent };
}

function integer(Array, isSigned) {
  const bits = 8 * Array.BYTES_PER_ELEMENT;
  const lowest = isSigned ? -(2n ** BigInt(bits - 1)) : 0n;
  const highest = lowest + 2n ** BigInt(bits) - 1n;
  return { Array, bits, isFloat: false, isSigned, lowest, highest };
}

export const TYPES = {
  float16: float(Uint16Array, 16, 11),
  float32: float(Float32Array, 32, 24),
  float64: float(Float64Array, 64, 53),
  int8: integer(Int8Array, true),
  uint8: integer(Uint8Array, false),
  int16: integer(Int16Array, true),
  uint16: integer(Uint16Array, false),
  int32: integer(Int32Array, true),
  uint32: integer(Uint32Array, false),
  int64: integer(BigInt64Array, true),
  uint64: integer(BigUint64Array, false),
};

export const DTYPES = Object.keys(TYPES);
export const FLOATS = DTYPES.filter((dtype) => TYPES[dtype].isFloat);
export const INTEGERS = DTYPES.filter((dtype) => !TYPES[dtype].isFloat);

export const isBig = (dtype) => dtype.endsWith('int64');
export const isNegative = (x) => x < 0 || Object.is(x, -0);
export const widened = (dtype) => dtype.replace(/\d+/, (bits) => 2 * bits);

/** A finite number as `[m, e]`, where it equals `m * 2^e`. */
export function exactly(x) {
  if (typeof x === 'bigint') return [x, 0];
  let exponent = 0;
  for (; !Number.isInteger(x); exponent -= 16) x *= 65536;
  return [BigInt(x), exponent];
}

/** The float nearest to `m * 2^e`, with ties to even. */
export function nearest(dtype, [mantissa, exponent]) {
  if (mantissa < 0n) return -nearest(dtype, [-mantissa, exponent]);
  const { precision, maxExponent } = TYPES[dtype];
  const top = mantissa.toString(2).length + exponent;
  const unit = Math.max(top, 2 - maxExponent) - precision;
  const shift = BigInt(unit - exponent);
  let kept = mantissa >> shift;
  if (shift > 0n) {
    const twiceRest = 2n * (mantissa - (kept << shift));
    if (twiceRest + (kept & 1n) > 1n << shift) kept++;
  }
  const half = Math.trunc(unit / 2); // 2^unit alone may be too small for a number.
  const value = Number(kept) * 2 ** half * 2 ** (unit - half);
  return value >= 2 ** (maxExponent + 1) ? Infinity : value;
}

export function round(dtype, x) {
  if (typeof x === 'bigint') return nearest(dtype, exactly(x));
  if (dtype === 'float64' || x === 0 || !Number.isFinite(x)) return x;
  return dtype === 'float32' ? Math.fround(x) : nearest(dtype, exactly(x));
}

/** The gap between floats at `x`. */
export function ulpAt(dtype, x) {
  const { precision, maxExponent } = TYPES[dtype];
  const exponent = Math.min(
    Math.max(Math.floor(Math.log2(Math.abs(x))), 1 - maxExponent),
    maxExponent,
  );
  return 2 ** exponent * 2 ** (1 - precision);
}

export function roundTiesToEven(x) {
  const rounded = Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
  return rounded === 0 && isNegative(x) ? -0 : rounded;
}

export function saturate(dtype, x) {
  const { lowest, highest } = TYPES[dtype];
  if (x < lowest) return lowest;
  return x > highest ? highest : BigInt(x);
}

/** A bigint as an element of an integer array. */
export function wrap(dtype, x) {
  const { bits, isSigned } = TYPES[dtype];
  const wrapped = isSigned ? BigInt.asIntN(bits, x) : BigInt.asUintN(bits, x);
  return isBig(dtype) ? wrapped : Number(wrapped);
}

export function cast(dtype, x) {
  if (TYPES[dtype].isFloat) return round(dtype, x);
  return wrap(dtype, saturate(dtype, typeof x === 'bigint' ? x : Math.trunc(x) || 0));
}

export function quantize(x, { scale, zeroPoint, dtype }) {
  const steps = roundTiesToEven(Math.fround(x / Math.fround(scale)));
  return cast(dtype, (steps || 0) + zeroPoint);
}

/** The non-negative float16 values, in the order of their bits. */
const HALVES = [0];
while (HALVES.at(-1) < 65504) HALVES.push(HALVES.at(-1) + ulpAt('float16', HALVES.at(-1)));
HALVES.push(Infinity);
const HALF_BITS = new Map(HALVES.map((value, bits) => [value, bits]));

export const fromHalfBits = (bits) => (bits >> 15 ? -1 : 1) * (HALVES[bits & 0x7fff] ?? NaN);

export function toHalfBits(x) {
  if (Number.isNaN(x)) return 0x7e00;
  return HALF_BITS.get(Math.abs(round('float16', x))) + (isNegative(x) ? 0x8000 : 0);
}
