// Decides where the engine finds each array of a call: where it lies in an arena, copied whole, or
// streamed.
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Compiled } from '../compile/compile.js' */
import { createMachine } from '../functions/arena.js';
import { runtime } from '../machine/backends.js';
import { COPIES, COPIES_END } from '../machine/machine.js';
import { machines } from '../operands/placements.js';
import { countOf } from '../basics/shapes.js';
import { bufferOf, byteOffsetOf, lengthOf } from '../basics/typed-arrays.js';
import { scalarAddress } from './header.js';

/** Larger arrays are faster streamed, as their pieces stay in the cache. */
const MAX_COPY_BYTES = 64 * 1024;

/** Keeps copies from the page offset of large arrays, between which some CPUs copy slowly. */
const FIRST_COPY = COPIES + 2048;

/**
 * @typedef {object} Span The bytes that an operand uses.
 * @property {ArrayOperand} operand
 * @property {ArrayBufferLike} buffer
 * @property {Machine | undefined} machine Whose memory the buffer is.
 * @property {number} start
 * @property {number} origin Of its element (0, 0, ...).
 * @property {number} end
 */

/**
 * @typedef {object} Placed
 * @property {Compiled} compiled
 * @property {(ArrayOperand | undefined)[]} arrays The inputs, then the results. Scalars have none.
 * @property {Machine} machine
 * @property {number[]} addresses For a streamed array, its byte offset.
 * @property {Int32Array} scalars
 * @property {TypedArray[]} copiesIn Pairs of a destination and a source.
 * @property {TypedArray[]} copiesOut
 * @property {DataView[]} buffers Those that are streamed.
 * @property {number[]} streamed For each, the operand's index, or its complement if it is a shared output.
 * @property {import('./run.js').Plan | undefined} plan
 */

/** @type {(operand: ArrayOperand) => Span} */
function spanOf(operand) {
  const { data, type, first, offset, end, placement } = operand;
  const buffer = placement ? placement.machine.buffer : bufferOf(data);
  const base = placement ? placement.address : byteOffsetOf(data);
  return {
    operand,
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

/** @type {(input: Span, out: Span, result: Compiled['results'][0]) => boolean} */
function isInPlace({ operand, origin }, out, { shape, stride, type, allowsInPlace }) {
  if (!allowsInPlace || origin !== out.origin || operand.type.size !== type.size) return false;
  const missing = shape.length - operand.shape.length;
  for (let axis = 0; axis < shape.length; axis++) {
    const at = axis - missing;
    if (shape[axis] > 1 && !(operand.shape[at] > 1 && operand.stride[at] === stride[axis]))
      return false;
  }
  return true;
}

/**
 * Whether an output would overwrite the input before it is read.
 * @type {(compiled: Compiled, spans: (Span | undefined)[], input: Span) => boolean}
 */
function isClobbered({ inputs, results }, spans, input) {
  for (let index = 0; index < results.length; index++) {
    const out = spans[inputs.length + index];
    if (out && overlap(input, out) && !isInPlace(input, out, results[index])) return true;
  }
  return false;
}

/**
 * The span as an array that copies bit for bit to one of its dtype's class.
 * @param {Span} span
 */
function elementsOf({ operand, buffer, start }) {
  const { data, type, first, end, className } = operand;
  const isWhole = first === 0 && end === lengthOf(data) && className !== 'Float16Array';
  // A view of a resizable buffer may grow after a call is prepared.
  const { resizable, growable } = /** @type {{ resizable?: boolean, growable?: boolean }} */ (
    buffer
  );
  return isWhole && !resizable && !growable ? data : new type.Array(buffer, start, end - first);
}

/** @type {(spans: (Span | undefined)[]) => Machine} */
function machineOfLargest(spans) {
  let largest;
  for (const span of spans) {
    if (span?.machine && (!largest || span.end - span.start > largest.end - largest.start))
      largest = span;
  }
  return largest?.machine ?? runtime().home;
}

/** @type {(placed: Placed, index: number, span: Span, isSharedOutput: boolean) => void} */
function stream(placed, index, span, isSharedOutput) {
  placed.buffers.push(new DataView(span.buffer));
  placed.streamed.push(isSharedOutput ? ~index : index);
  placed.addresses[index] = span.origin;
}

/** @type {(placed: Placed, span: Span) => Span} */
function temporaryCopy(placed, span) {
  const source = elementsOf(span);
  const copy = new span.operand.type.Array(lengthOf(source));
  placed.copiesIn.push(copy, source);
  return {
    ...span,
    buffer: copy.buffer,
    start: 0,
    origin: span.origin - span.start,
    end: copy.byteLength,
  };
}

/** @param {ArrayBufferLike} buffer */
const isShared = (buffer) =>
  Object.prototype.toString.call(buffer) === '[object SharedArrayBuffer]';

/**
 * @param {Compiled} compiled
 * @param {(ArrayOperand | undefined)[]} arrays
 * @returns {Placed}
 */
export function place(compiled, arrays) {
  const { inputs, name, scalars, workspace } = compiled;
  const spans = arrays.map((operand) => operand && spanOf(operand));
  const machine = workspace ? createMachine(name, workspace) : machineOfLargest(spans);
  /** @type {Placed} */
  const placed = {
    compiled,
    arrays,
    machine,
    addresses: spans.map((_, index) => scalarAddress(spans.length, index)),
    scalars,
    copiesIn: [],
    copiesOut: [],
    buffers: [],
    streamed: [],
    plan: undefined,
  };
  let free = FIRST_COPY;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    if (!span) continue;
    const isOutput = index >= inputs.length;
    for (let other = inputs.length; other < index; other++) {
      const earlier = spans[other];
      if (earlier && overlap(earlier, span))
        throw new RangeError(`${name}: the members of out overlap`);
    }
    const clobbered = !isOutput && isClobbered(compiled, spans, span);
    const { type, first, end, shape } = span.operand;
    const bytes = span.end - span.start;
    if (bytes === 0 || (span.machine === machine && !clobbered)) {
      placed.addresses[index] = bytes && span.origin;
      continue;
    }

    // Copying an output whole also rewrites its gaps, which another thread might be using.
    const hasGaps = isOutput && end - first > countOf(shape);
    const isSharedOutput = hasGaps && isShared(span.buffer);
    if (bytes > MAX_COPY_BYTES || free + bytes > COPIES_END || isSharedOutput) {
      stream(placed, index, clobbered ? temporaryCopy(placed, span) : span, isSharedOutput);
      continue;
    }
    const copy = machine.view(type, free, end - first);
    const original = elementsOf(span);
    if (!isOutput || hasGaps) placed.copiesIn.push(copy, original);
    if (isOutput) placed.copiesOut.push(original, copy);
    placed.addresses[index] = free + span.origin - span.start;
    free += (bytes + 63) & ~63;
  }
  return placed;
}
