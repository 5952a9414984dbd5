// How values appear in error messages.
import { classNameOf } from './typed-arrays.js';

/** @param {readonly number[]} shape */
export const showShape = (shape) => `[${shape.join(', ')}]`;

/**
 * Such as 'Promise' for a built-in object, and 'Object' for most others.
 * @param {object} value
 */
export const tagOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/**
 * Runs none of the value's own code.
 * @param {unknown} value
 */
export function show(value) {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : (classNameOf(value) ?? 'an object');
}
