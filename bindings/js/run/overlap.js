// Which of a call's arrays share memory.
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
import { countOf, sameShape } from '../basics/shapes.js';
import { bufferOf, byteOffsetOf } from '../basics/typed-arrays.js';
import { machines } from '../operands/placements.js';

/**
 * @typedef {object} Span The bytes that an array operand uses.
 * @property {ArrayBufferLike} buffer
 * @property {Machine | undefined} machine Whose memory the buffer is.
 * @property {number} start
 * @property {number} origin Of its element (0, 0, ...).
 * @property {number} end
 */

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

/** @type {(a: Span, b: Span) => boolean} */
const overlap = (a, b) =>
  a.buffer === b.buffer && Math.max(a.start, b.start) < Math.min(a.end, b.end);

/** @param {ArrayOperand} array */
export const hasGaps = ({ first, end, shape }) => end - first > countOf(shape);

/**
 * Whether two of the engine's operands, the second an output, may start at the same address.
 * @type {(compiled: Compiled, index: number, outIndex: number) => boolean}
 */
export function canRunInPlace({ inputs, results, views }, index, outIndex) {
  const input = views[index];
  const output = views[outIndex];
  return (
    index < inputs.length &&
    results[outIndex - inputs.length].allowsInPlace &&
    input.type.size === output.type.size &&
    sameShape(input.shape, output.shape) &&
    sameShape(input.stride, output.stride)
  );
}

/**
 * Whether an output would overwrite input `index` before it is read.
 * @type {(compiled: Compiled, spans: Spans, index: number, input: Span) => boolean}
 */
export function isClobbered(compiled, spans, index, input) {
  for (let outIndex = compiled.inputs.length; outIndex < spans.length; outIndex++) {
    const out = spans[outIndex];
    if (!out || !overlap(input, out)) continue;
    if (input.origin !== out.origin || !canRunInPlace(compiled, index, outIndex)) return true;
  }
  return false;
}

/** @type {(compiled: Compiled, spans: Spans) => void} */
export function checkOutputsApart({ name, inputs }, spans) {
  for (let index = inputs.length + 1; index < spans.length; index++) {
    for (let other = inputs.length; other < index; other++) {
      const a = spans[index];
      const b = spans[other];
      if (a && b && overlap(a, b)) throw new RangeError(`${name}: the members of out overlap`);
    }
  }
}
