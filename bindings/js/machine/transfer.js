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

/** This many scattered runs stay in the cache from one of their words to the next. */
const CACHED_RUNS = 256;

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

/** @typedef {Int32Array | Uint8Array} Elements */

/** @type {WeakMap<DataView, Elements[]>} */
const viewsBySize = new WeakMap();

/** @type {(data: DataView, size: number) => Elements} */
function elementsOf(data, size) {
  const views = viewsBySize.get(data) ?? [];
  const Class = size === 4 ? Int32Array : Uint8Array;
  if (views.length === 0) viewsBySize.set(data, views);
  const buffer = /** @type {ArrayBuffer} */ (data.buffer);
  return (views[size] ??= new Class(buffer, 0, Math.floor(data.byteLength / size)));
}

/**
 * A loop this tight lets many cache misses overlap.
 * @type {(target: Elements, at: number, pitch: number, source: Elements, start: number, step: number, positions: Elements, first: number, end: number) => void}
 */
function gatherElements(target, at, pitch, source, start, step, positions, first, end) {
  for (; first < end; first++, at += pitch) target[at] = source[start + step * positions[first]];
}

/**
 * See `host_gather` in src/algorithms/index/index.h. Short runs go one word or byte of each at a time.
 * @type {(fromHost: number, from: number, stride: number, list: number, count: number, bytes: number, toHost: number, to: number) => void}
 */
export function gather(fromHost, from, stride, list, count, bytes, toHost, to) {
  const { machine, streams } = /** @type {Streaming} */ (current);
  const isLong = bytes >= SHORT_RUN_BYTES;
  const size = isLong || (from | stride | bytes | to) & 3 ? 1 : 4;
  const source = elementsOf(streams[fromHost - 1].data, size);
  const target = elementsOf(toHost ? streams[toHost - 1].data : machine.data, size);
  const positions = elementsOf(machine.data, 4);
  const first = list >>> 2;
  const end = first + count;
  if (isLong) {
    const { buffer } = source;
    for (let run = first; run < end; run++, to += bytes) {
      target.set(new Uint8Array(buffer, from + stride * positions[run], bytes), to);
    }
    return;
  }
  const pitch = bytes / size;
  for (let run = first; run < end; run += CACHED_RUNS, to += CACHED_RUNS * bytes) {
    const stop = Math.min(run + CACHED_RUNS, end);
    for (let part = 0; part < pitch; part++) {
      const start = from / size + part;
      gatherElements(
        target,
        to / size + part,
        pitch,
        source,
        start,
        stride / size,
        positions,
        run,
        stop,
      );
    }
  }
}
