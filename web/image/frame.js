/** @import { Arena } from 'lanewise' */
/** @import { Frame } from './grade.js' */
import * as lw from '../lanewise.js';
import { LONGEST_SIDE } from './picture.js';

const BYTES_PER_PIXEL = 12;

/** @type {Arena | undefined} */
let arena;

/**
 * From -1 to 1 over the length, squared and halved, so that the two axes add up to 1 in a corner.
 * @param {number} length
 */
const falloffAlong = (length) =>
  Float32Array.from({ length }, (_, index) => ((2 * index + 1) / length - 1) ** 2 / 2);

/**
 * Puts a picture in the memory that the previous one had.
 * @param {ImageData} pixels
 * @returns {Frame}
 */
export function frameOf({ data, width, height }) {
  arena ??= lw.arena(BYTES_PER_PIXEL * LONGEST_SIDE ** 2);
  arena.reset();
  const count = width * height;
  const graded = arena.from(data);
  const falloff = arena.alloc('float32', count);
  lw.add(lw.tensor(falloffAlong(height), [height, 1]), falloffAlong(width), { out: falloff });
  return {
    source: lw.tensor(arena.from(data), [count, 4]),
    falloff: lw.tensor(falloff, [count, 1]),
    graded: lw.tensor(graded, [count, 4]),
    image: new ImageData(graded, width, height),
  };
}
