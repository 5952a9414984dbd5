/** @import { DType, TypedArray } from '../types.js' */

/**
 * @typedef {object} Type What the binding knows of a dtype.
 * @property {DType} name
 * @property {number} code Its `lw_dtype`.
 * @property {number} size In bytes.
 * @property {ArrayClass} Array Holds its elements; for float16, as raw bits.
 * @property {boolean} isFloat
 * @property {boolean} isBig Its elements are bigints.
 * @property {number | bigint} lowest
 * @property {number | bigint} highest
 */

/**
 * @typedef {{
 *   new (length: number): TypedArray,
 *   new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray,
 *   BYTES_PER_ELEMENT: number,
 * }} ArrayClass
 */

/**
 * In the order of their codes.
 * @type {Type[]}
 */
export const TYPES = [];

/** @type {(name: DType, Class: unknown, lowest?: number | bigint, highest?: number | bigint) => Type} */
function define(name, Class, lowest = -Infinity, highest = Infinity) {
  const Array = /** @type {ArrayClass} */ (Class);
  const size = Array.BYTES_PER_ELEMENT;
  const isFloat = highest === Infinity;
  const isBig = typeof highest === 'bigint';
  const type = { name, code: TYPES.length + 1, size, Array, isFloat, isBig, lowest, highest };
  TYPES.push(type);
  return type;
}

export const FLOAT16 = define('float16', Uint16Array);
export const FLOAT32 = define('float32', Float32Array);
export const FLOAT64 = define('float64', Float64Array);
export const INT8 = define('int8', Int8Array, -128, 127);
export const UINT8 = define('uint8', Uint8Array, 0, 255);
export const INT16 = define('int16', Int16Array, -32768, 32767);
export const UINT16 = define('uint16', Uint16Array, 0, 65535);
export const INT32 = define('int32', Int32Array, -(2 ** 31), 2 ** 31 - 1);
export const UINT32 = define('uint32', Uint32Array, 0, 2 ** 32 - 1);
export const INT64 = define('int64', BigInt64Array, -(2n ** 63n), 2n ** 63n - 1n);
export const UINT64 = define('uint64', BigUint64Array, 0n, 2n ** 64n - 1n);

const byName = new Map(TYPES.map((type) => [/** @type {unknown} */ (type.name), type]));

/** The names that scijs's ndarray gives to some dtypes. */
const aliases = new Map([
  [/** @type {unknown} */ ('uint8_clamped'), UINT8],
  ['buffer', UINT8],
  ['bigint64', INT64],
  ['biguint64', UINT64],
]);

/** @type {Map<string | undefined, Type>} */
const byClassName = new Map([
  ...TYPES.map((type) => /** @type {const} */ ([type.Array.name, type])),
  ['Float16Array', FLOAT16],
  ['Uint8ClampedArray', UINT8],
]);

/** @param {unknown} name */
export const typeNamed = (name) => byName.get(name);

/** @param {unknown} name */
export const typeAliased = (name) => aliases.get(name);

/** @param {string | undefined} className */
export const typeOfClass = (className) => byClassName.get(className);

/**
 * The integer type of twice (1) or half (-1) the width, if there is one.
 * @param {Type} type
 * @param {1 | -1} direction
 */
export function resized(type, direction) {
  const other = TYPES[type.code - 1 + 2 * direction];
  return type.isFloat || !other || other.isFloat ? undefined : other;
}
