// The built-in getters work on arrays from any realm, and a subclass can't make them lie.
/** @import { ArrayClass } from './dtypes.js' */
/** @import { TypedArray } from '../types.js' */

const prototype = Object.getPrototypeOf(Uint8Array.prototype);

/** @param {PropertyKey} key */
const getter = (key) =>
  /** @type {() => never} */ (Object.getOwnPropertyDescriptor(prototype, key)?.get);

const getClassName = getter(Symbol.toStringTag);
const getLength = getter('length');
const getBuffer = getter('buffer');
const getByteOffset = getter('byteOffset');
const { at, set } = prototype;

/**
 * Such as 'Float32Array', or undefined for anything but a typed array.
 * @type {(value: unknown) => string | undefined}
 */
export const classNameOf = (value) => getClassName.call(value);

/** @type {(array: TypedArray) => number} */
export const lengthOf = (array) => getLength.call(array);

/** @type {(array: TypedArray) => ArrayBufferLike} */
export const bufferOf = (array) => getBuffer.call(array);

/** @type {(array: TypedArray) => number} */
export const byteOffsetOf = (array) => getByteOffset.call(array);

/** @type {(to: TypedArray, from: TypedArray, index?: number) => void} */
export const copyInto = (to, from, index) => set.call(to, from, index);

/**
 * Whether the buffer is detached, or has shrunk past a view of fixed length.
 * @param {TypedArray} array
 */
export function isDetached(array) {
  if (lengthOf(array) > 0) return false;
  try {
    at.call(array, 0);
    return false;
  } catch {
    return true;
  }
}

/**
 * The built-in class of that name.
 * @param {string} className
 * @returns {ArrayClass}
 */
export const classNamed = (className) => Reflect.get(globalThis, className);
