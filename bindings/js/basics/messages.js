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
 * Never converts the value to a string, which would run its own code.
 * @param {unknown} value
 */
export function show(value) {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'an array';
  const tag = classNameOf(value) ?? tagOf(value);
  if (tag === 'Promise') return 'a Promise (await it first)';
  return tag === 'Object' ? 'an object' : tag;
}
