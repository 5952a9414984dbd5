/** @import { Type } from '../basics/dtypes.js' */
import { typeNamed } from '../basics/dtypes.js';
import { show, tagOf } from '../basics/messages.js';
import { looksLikeTensor, notADtype } from './operand.js';

/** @typedef {Record<string, unknown>} Options */

/** @type {Options} */
const DEFAULTS = Object.freeze({});

/** @param {unknown} value */
const isList = (value) => ArrayBuffer.isView(value) || Array.isArray(value);

/**
 * Whether the value is an operand, given that it might be options.
 * @param {unknown} value
 */
export const isArrayLike = (value) => isList(value) || looksLikeTensor(value);

/** @type {(name: string, options: unknown, keys: readonly string[], key?: string) => TypeError} */
function refusal(name, options, keys, key) {
  if (isArrayLike(options)) {
    return new TypeError(
      `${name}: an array is where the options belong; to write into it, pass { out }`,
    );
  }
  return new TypeError(
    key === undefined
      ? `${name}: options must be an object, not ${show(options)}`
      : `${name}: unknown option ${show(key)}; it takes ${keys.join(', ')}`,
  );
}

/**
 * A Promise, an ArrayBuffer or a Map lists no keys, so it would pass for empty options. Its tag gives
 * it away, whichever realm made it.
 * @type {(name: string, options: object, keys: readonly string[]) => void}
 */
function refuseBuiltIn(name, options, keys) {
  if (looksLikeTensor(options)) throw refusal(name, options, keys);
  if (tagOf(options) !== 'Object' && !keys.some((key) => key in options)) {
    throw new TypeError(`${name}: expected an operand or options, not ${show(options)}`);
  }
}

/**
 * On so few keys, `includes` would take longer to call than this takes to run.
 * @type {(keys: readonly string[], key: string) => boolean}
 */
function isAmong(keys, key) {
  for (let index = 0; index < keys.length; index++) if (keys[index] === key) return true;
  return false;
}

/** @type {(name: string, options: unknown, keys: readonly string[]) => Options} */
export function readOptions(name, options, keys) {
  if (options === undefined) return DEFAULTS;
  if (typeof options !== 'object' || options === null || isList(options)) {
    throw refusal(name, options, keys);
  }
  let isEmpty = true;
  for (const key in options) {
    if (!isAmong(keys, key)) throw refusal(name, options, keys, key);
    isEmpty = false;
  }
  if (isEmpty) refuseBuiltIn(name, options, keys);
  return /** @type {Options} */ (options);
}

/** @type {(name: string, key: string, value: unknown, fallback: boolean) => boolean} */
export function readFlag(name, key, value, fallback) {
  if (value === undefined) return fallback;
  if (typeof value === 'boolean') return value;
  throw new TypeError(`${name}: ${key} must be true or false, not ${show(value)}`);
}

/** @type {(name: string, dtype: unknown) => Type} */
export function readType(name, dtype) {
  const type = typeNamed(dtype);
  if (!type) throw notADtype(name, dtype);
  return type;
}
