/** @import { TypedArray } from 'lanewise' */
import * as lw from '../lanewise.js';

/** The most that an arena skips to align an array. */
const PADDING_BYTES = 64;

/**
 * Copies of the arrays, in a new arena that just holds them.
 * @template {TypedArray} Data
 * @param {Data[]} arrays
 */
export function copyToArena(arrays) {
  const bytes = arrays.reduce((total, { byteLength }) => total + byteLength + PADDING_BYTES, 0);
  const arena = lw.arena(bytes);
  return arrays.map((array) => arena.from(array));
}
