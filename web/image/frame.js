/** @import { Arena } from 'lanewise' */
/** @import { Frame } from './grade.js' */
import * as lw from '../lanewise.js';
import { contextOf } from '../page/dom.js';

const LONGEST_SIDE = 1600;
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
 * Puts a picture, scaled down if it is large, in the memory that the previous one had.
 * @param {ImageBitmap | HTMLCanvasElement} picture
 * @returns {Frame}
 */
export function frameOf(picture) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const width = Math.max(Math.round(picture.width * scale), 1);
  const height = Math.max(Math.round(picture.height * scale), 1);
  const context = contextOf(Object.assign(document.createElement('canvas'), { width, height }));
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);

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
