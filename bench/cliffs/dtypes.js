/**
 * @typedef {object} Type
 * @property {string} name
 * @property {any} Array
 * @property {number} bits
 * @property {boolean} isFloat
 * @property {boolean} isBig
 * @property {boolean} isSigned
 * @property {string} lowest An integer type's limit, as source text.
 * @property {string} highest
 */

/** @type {(name: string, className: string) => Type[]} */
function define(name, className) {
  const Array = Reflect.get(globalThis, className);
  if (!Array) return [];
  const bits = 8 * Array.BYTES_PER_ELEMENT;
  const isSigned = /^(int|float)/.test(name);
  const isBig = className.startsWith('Big');
  const limit = 2n ** BigInt(isSigned ? bits - 1 : bits);
  const suffix = isBig ? 'n' : '';
  const lowest = `${isSigned ? -limit : 0}${suffix}`;
  const highest = `${limit - 1n}${suffix}`;
  return [{ name, Array, bits, isFloat: !name.includes('int'), isBig, isSigned, lowest, highest }];
}

/** `pixels` is a Uint8ClampedArray, which stands for the quantised types. */
export const TYPES = Object.entries({
  float16: 'Float16Array',
  float32: 'Float32Array',
  float64: 'Float64Array',
  int8: 'Int8Array',
  uint8: 'Uint8Array',
  int16: 'Int16Array',
  uint16: 'Uint16Array',
  int32: 'Int32Array',
  uint32: 'Uint32Array',
  int64: 'BigInt64Array',
  uint64: 'BigUint64Array',
  pixels: 'Uint8ClampedArray',
}).flatMap(([name, className]) => define(name, className));

/** @param {string} name */
export const typeNamed = (name) => /** @type {Type} */ (TYPES.find((type) => type.name === name));

/** @param {Type} type */
export const widened = (type) => typeNamed(type.name.replace(/\d+/, `${2 * type.bits}`));
