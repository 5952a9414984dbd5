// A copy of an input that an output would overwrite before it is read.
/** @import { Layout, Span } from './overlap.js' */
import { copyInto } from '../basics/typed-arrays.js';
import { copyShortRuns } from '../machine/transfer.js';

/**
 * @template View
 * @typedef {object} Temporary
 * @property {ArrayBuffer} buffer
 * @property {View} view
 * @property {number} origin The byte offset of its element (0, 0, ...).
 * @property {() => void} fill Copies the input as it is now.
 */

/**
 * It holds the input's elements, or its span where that is no larger, as when they repeat.
 * @type {<View extends Layout>(view: View, span: Span) => Temporary<View>}
 */
export function temporaryFor(view, span) {
  const { type, shape, stride } = view;
  const closestFirst = [...shape.keys()]
    .filter((axis) => shape[axis] > 1 && stride[axis])
    .sort((a, b) => Math.abs(stride[a]) - Math.abs(stride[b]));
  const packed = shape.map(() => 0);
  let count = 1;
  for (const axis of closestFirst) {
    packed[axis] = count;
    count *= shape[axis];
  }
  const spanBytes = span.end - span.start;
  const buffer = new ArrayBuffer(Math.min(count * type.size, spanBytes));
  if (buffer.byteLength === spanBytes) {
    const copy = new Uint8Array(buffer);
    const source = new Uint8Array(span.buffer, span.start, spanBytes);
    return { buffer, view, origin: span.origin - span.start, fill: () => copyInto(copy, source) };
  }

  const to = new DataView(buffer);
  const from = new DataView(span.buffer);
  // Adjacent elements go as one run. A span with gaps has another axis besides.
  const runLength = stride[closestFirst[0]] === 1 ? shape[closestFirst.splice(0, 1)[0]] : 1;
  /** @type {(level: number, toOffset: number, fromOffset: number) => void} */
  function pack(level, toOffset, fromOffset) {
    const axis = closestFirst[level];
    const toStep = packed[axis] * type.size;
    const fromStep = stride[axis] * type.size;
    if (level === 0) {
      copyShortRuns(
        to,
        toOffset,
        toStep,
        from,
        fromOffset,
        fromStep,
        runLength * type.size,
        shape[axis],
      );
      return;
    }
    for (let index = 0; index < shape[axis]; index++) {
      pack(level - 1, toOffset + index * toStep, fromOffset + index * fromStep);
    }
  }
  const fill = () => pack(closestFirst.length - 1, 0, span.origin);
  return { buffer, view: { ...view, stride: packed }, origin: 0, fill };
}
