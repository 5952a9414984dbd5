// The copies that the engine asks for while it streams ordinary arrays. See bindings/wasm/stage.c.
/** @import { Machine } from './machine.js' */
import { UINT8 } from '../basics/dtypes.js';
import { copyInto } from '../basics/typed-arrays.js';

/**
 * @typedef {object} Stream Memory that stays where it is, and is copied a piece at a time.
 * @property {DataView} data A whole buffer.
 * @property {boolean} isShared Another thread may be writing between an output's elements.
 * @property {(() => void) | undefined} fill Brings a temporary up to date.
 */

/**
 * @typedef {object} Streaming
 * @property {Machine} machine
 * @property {readonly Stream[]} streams The engine calls the first host 1, and so on.
 */

/** Below this, a loop beats making a view to copy from. */
const SHORT_RUN_BYTES = 96;

/** @type {Streaming | undefined} */
let current;

/** @param {Streaming | undefined} streaming */
export function setStreaming(streaming) {
  current = streaming;
}

/** @type {(to: DataView, toOffset: number, toStride: number, from: DataView, fromOffset: number, fromStride: number, bytes: number, count: number) => void} */
export function copyShortRuns(to, toOffset, toStride, from, fromOffset, fromStride, bytes, count) {
  for (let run = 0; run < count; run++, toOffset += toStride, fromOffset += fromStride) {
    let at = 0;
    for (; at + 4 <= bytes; at += 4)
      to.setInt32(toOffset + at, from.getInt32(fromOffset + at, true), true);
    for (; at < bytes; at++) to.setInt8(toOffset + at, from.getInt8(fromOffset + at));
  }
}

/**
 * Copies `count` runs of `bytes`, which are `stride` apart in the array and `pitch` apart in the window.
 * @type {(host: number, toHost: number, offset: number, stride: number, window: number, pitch: number, bytes: number, count: number) => void}
 */
export function transfer(host, toHost, offset, stride, window, pitch, bytes, count) {
  const { machine, streams } = /** @type {Streaming} */ (current);
  const array = streams[host - 1].data;
  window >>>= 0;
  if (bytes < SHORT_RUN_BYTES) {
    if (toHost) copyShortRuns(array, offset, stride, machine.data, window, pitch, bytes, count);
    else copyShortRuns(machine.data, window, pitch, array, offset, stride, bytes, count);
    return;
  }
  const { buffer } = array;
  for (let run = 0; run < count; run++, offset += stride, window += pitch) {
    const part = new Uint8Array(buffer, offset, bytes);
    if (toHost) copyInto(part, machine.recentView(UINT8, window, bytes));
    else machine.bytes.set(part, window);
  }
}
