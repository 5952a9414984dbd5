// Which of a call's arrays share memory. The engine checks again, by the same rule, in
// src/check/overlap.c: exact for slices of one tensor with equal strides, and else erring towards overlap.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
import { countOf, sameShape } from '../basics/shapes.js';
import { bufferOf, byteOffsetOf } from '../basics/typed-arrays.js';
import { LW_MAX_RANK } from '../generated/engine.js';
import { machines } from '../operands/placements.js';

/**
 * @typedef {object} Span The bytes that an array operand uses.
 * @property {ArrayBufferLike} buffer
 * @property {Machine | undefined} machine Whose memory the buffer is.
 * @property {number} start
 * @property {number} origin Of its element (0, 0, ...).
 * @property {number} end
 */

/** @typedef {{ type: Type, shape: number[], stride: number[] }} Layout */

/** @typedef {(Span | undefined)[]} Spans Of the engine's inputs, then its outputs. */

/** @type {(array: ArrayOperand) => Span} */
export function spanOf({ data, type, first, offset, end, placement }) {
  const buffer = placement ? placement.machine.buffer : bufferOf(data);
  const base = placement ? placement.address : byteOffsetOf(data);
  return {
    buffer,
    machine: placement ? placement.machine : machines.get(buffer),
    start: base + first * type.size,
    origin: base + (end ? offset : 0) * type.size,
    end: base + end * type.size,
  };
}

/** @param {Span} span */
export const bytesOf = ({ buffer, start, end }) => new Uint8Array(buffer, start, end - start);

/** @type {(a: number, b: number) => number} */
const commonDivisor = (a, b) => (b ? commonDivisor(b, a % b) : a);

/**
 * The greatest common divisor of `divisor` and the view's strides in bytes.
 * @type {(view: Layout, divisor: number) => number}
 */
function divisorOf({ type, shape, stride }, divisor) {
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] > 1) divisor = commonDivisor(Math.abs(stride[axis]) * type.size, divisor);
  }
  return divisor;
}

/**
 * Whether moves, each a length in bytes and the most times that it may be taken, may add up to
 * `distance`, less at most `slack`. In slices of one tensor the shorter moves cover less than two of a
 * longer one, which leaves at most two counts of it to try.
 * @type {(moves: number[][], distance: number, slack: number) => boolean}
 */
function mayCover(moves, distance, slack) {
  if (moves.length === 0) return distance <= slack;
  const [[bytes, most], ...shorter] = moves;
  const rest = shorter.reduce((reach, move) => reach + move[0] * move[1], slack);
  const taken = Math.min(Math.floor(distance / bytes), most);
  const left = distance - taken * bytes;
  return (
    distance <= rest + bytes * most &&
    (rest >= 2 * bytes ||
      mayCover(shorter, left, slack) ||
      (taken > 0 && mayCover(shorter, left + bytes, slack)))
  );
}

/**
 * Whether two views whose spans cross may share a byte. It would be some strides after the first byte of
 * `a`, and some before the last of `b`, which are `distance` apart.
 * @type {(a: Layout, b: Layout, distance: number) => boolean}
 */
export function mayShare(a, b, distance) {
  const withinElements = a.type.size + b.type.size - 2;
  if (distance % divisorOf(a, divisorOf(b, 0)) > withinElements) return false;
  /** @type {Map<number, number>} */
  const moves = new Map();
  for (const { type, shape, stride } of [a, b]) {
    shape.forEach((length, axis) => {
      const bytes = Math.abs(stride[axis]) * type.size;
      if (bytes && length > 1) moves.set(bytes, (moves.get(bytes) ?? 0) + length - 1);
    });
  }
  const longestFirst = [...moves].sort((x, y) => y[0] - x[0]);
  return moves.size > LW_MAX_RANK || mayCover(longestFirst, distance, withinElements);
}

/** @type {(a: Span, b: Span) => boolean} */
export const cross = (a, b) =>
  a.buffer === b.buffer && Math.max(a.start, b.start) < Math.min(a.end, b.end);

/** @type {(a: Layout, aSpan: Span, b: Layout, bSpan: Span) => boolean} */
export const overlap = (a, aSpan, b, bSpan) =>
  cross(aSpan, bSpan) && mayShare(a, b, bSpan.end - 1 - aSpan.start);

/** @param {ArrayOperand} array */
export const hasGaps = ({ first, end, shape }) => end - first > countOf(shape);

/** @type {(a: Layout, b: Layout) => boolean} */
export const lieAlike = (a, b) =>
  a.type.size === b.type.size && sameShape(a.shape, b.shape) && sameShape(a.stride, b.stride);

/**
 * Whether two of the engine's operands, the second an output, may start at the same address.
 * @type {(compiled: Compiled, index: number, outIndex: number) => boolean}
 */
export function canRunInPlace({ inputs, results, views }, index, outIndex) {
  return (
    index < inputs.length &&
    results[outIndex - inputs.length].allowsInPlace &&
    lieAlike(views[index], views[outIndex])
  );
}

/**
 * Whether an output would overwrite input `index` before it is read.
 * @type {(compiled: Compiled, spans: Spans, index: number, input: Span) => boolean}
 */
export function isClobbered(compiled, spans, index, input) {
  for (let outIndex = compiled.inputs.length; outIndex < spans.length; outIndex++) {
    const out = spans[outIndex];
    if (!out || !cross(input, out)) continue;
    if (input.origin === out.origin && canRunInPlace(compiled, index, outIndex)) continue;
    const { views } = compiled;
    if (mayShare(views[outIndex], views[index], input.end - 1 - out.start)) return true;
  }
  return false;
}

/** @type {(compiled: Compiled, spans: Spans) => void} */
export function checkOutputsApart({ name, inputs, views }, spans) {
  for (let index = inputs.length + 1; index < spans.length; index++) {
    for (let other = inputs.length; other < index; other++) {
      const a = spans[index];
      const b = spans[other];
      if (a && b && overlap(views[index], a, views[other], b)) {
        throw new RangeError(`${name}: the members of out overlap`);
      }
    }
  }
}
