/** @import { DType, TypedArray } from '../types.js' */
import * as engine from '../generated/engine.js';

/**
 * @typedef {object} Type What the binding knows of a dtype.
 * @property {DType} name
 * @property {number} code Its `lw_dtype`.
 * @property {number} size In bytes.
 * @property {number} shift Takes a count of bytes to one of elements, faster than a division.
 * @property {ArrayClass} Array Holds its elements; for float16, as raw bits.
 * @property {string} className That of `Array`.
 * @property {number} digits It holds every whole magnitude of this many bits.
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

/** @type {Type[]} */
export const TYPES = [];

/** @type {(name: DType, code: number, Class: unknown, digits: number, lowest?: number | bigint, highest?: number | bigint) => Type} */
function define(name, code, Class, digits, lowest = -Infinity, highest = Infinity) {
  const Array = /** @type {ArrayClass} */ (Class);
  const size = Array.BYTES_PER_ELEMENT;
  const shift = Math.log2(size) | 0;
  const className = Array.name;
  const isFloat = highest === Infinity;
  const isBig = typeof highest === 'bigint';
  const type = {
    name,
    code,
    size,
    shift,
    Array,
    className,
    digits,
    isFloat,
    isBig,
    lowest,
    highest,
  };
  TYPES.push(type);
  return type;
}

export const FLOAT16 = define('float16', engine.LW_F16, Uint16Array, 11);
export const FLOAT32 = define('float32', engine.LW_F32, Float32Array, 24);
export const FLOAT64 = define('float64', engine.LW_F64, Float64Array, 53);
export const INT8 = define('int8', engine.LW_I8, Int8Array, 7, -128, 127);
export const UINT8 = define('uint8', engine.LW_U8, Uint8Array, 8, 0, 255);
export const INT16 = define('int16', engine.LW_I16, Int16Array, 15, -32768, 32767);
export const UINT16 = define('uint16', engine.LW_U16, Uint16Array, 16, 0, 65535);
export const INT32 = define('int32', engine.LW_I32, Int32Array, 31, -(2 ** 31), 2 ** 31 - 1);
export const UINT32 = define('uint32', engine.LW_U32, Uint32Array, 32, 0, 2 ** 32 - 1);
export const INT64 = define(
  'int64',
  engine.LW_I64,
  BigInt64Array,
  63,
  -(2n ** 63n),
  2n ** 63n - 1n,
);
export const UINT64 = define('uint64', engine.LW_U64, BigUint64Array, 64, 0n, 2n ** 64n - 1n);

/** Each integer type, and the one of twice its width. */
const WIDENINGS = [
  [INT8, INT16],
  [UINT8, UINT16],
  [INT16, INT32],
  [UINT16, UINT32],
  [INT32, INT64],
  [UINT32, UINT64],
];

const byName = new Map(TYPES.map((type) => [/** @type {unknown} */ (type.name), type]));

/** The names that scijs's ndarray and ONNX Runtime give to some dtypes. */
const aliases = new Map([
  [/** @type {unknown} */ ('uint8_clamped'), UINT8],
  ['buffer', UINT8],
  ['bool', UINT8],
  ['bigint64', INT64],
  ['biguint64', UINT64],
]);

/** @type {Map<string | undefined, Type>} */
const byClassName = new Map([
  ...TYPES.map((type) => /** @type {const} */ ([type.className, type])),
  ['Float16Array', FLOAT16],
  ['Uint8ClampedArray', UINT8],
]);

/** @param {unknown} name */
export const typeNamed = (name) => byName.get(name);

/** @param {unknown} name */
export const typeAliased = (name) => aliases.get(name);

/** A call's arrays mostly share a class, and comparing with the last costs less than a look-up. */
const lastClass = { name: /** @type {string | undefined} */ (''), type: byClassName.get('') };

/** @param {string | undefined} className */
export function typeOfClass(className) {
  if (className !== lastClass.name) {
    lastClass.name = className;
    lastClass.type = byClassName.get(className);
  }
  return lastClass.type;
}

/** @param {Type} type */
export const twiceAsWide = (type) => WIDENINGS.find(([narrow]) => narrow === type)?.[1];

/** @param {Type} type */
export const halfAsWide = (type) => WIDENINGS.find(([, wide]) => wide === type)?.[0];

/** @type {(type: Type, other: Type) => boolean} */
export const holdsEveryValueOf = (type, other) =>
  type.digits >= other.digits && type.lowest <= other.lowest;

/**
 * A list that a dtype's code indexes.
 * @type {<Item>(itemFor: (type: Type) => Item) => Item[]}
 */
export function byCode(itemFor) {
  const items = [];
  for (const type of TYPES) items[type.code] = itemFor(type);
  return items;
}
