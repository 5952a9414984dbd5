import { show } from '../basics/messages.js';
import { looksLikeTensor } from './operand.js';

/** @typedef {Record<string, unknown>} Options */

/** @type {Options} */
const DEFAULTS = Object.freeze({});

/**
 * Whether the value is an operand, given that it might be options.
 * @param {unknown} value
 */
export const isArrayLike = (value) =>
  ArrayBuffer.isView(value) || Array.isArray(value) || looksLikeTensor(value);

/** @type {(name: string, options: unknown, keys: readonly string[]) => Options} */
export function readOptions(name, options, keys) {
  if (options === undefined) return DEFAULTS;
  if (isArrayLike(options)) {
    throw new TypeError(
      `${name}: an array is where the options belong; to write into it, pass { out }`,
    );
  }
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`${name}: options must be an object, not ${show(options)}`);
  }
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new TypeError(`${name}: unknown option ${show(key)}; it takes ${keys.join(', ')}`);
    }
  }
  return /** @type {Options} */ (options);
}

/** @type {(name: string, key: string, value: unknown, fallback: boolean) => boolean} */
export function readFlag(name, key, value, fallback) {
  if (value === undefined) return fallback;
  if (typeof value === 'boolean') return value;
  throw new TypeError(`${name}: ${key} must be true or false, not ${show(value)}`);
}
