// Decides where the engine finds each array of a call: where it lies in an arena, copied whole, or
// streamed.
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { Stream } from '../machine/transfer.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Arrays } from './arrays.js' */
/** @import { Span, Spans } from './overlap.js' */
import { tagOf } from '../basics/messages.js';
import { lengthOf } from '../basics/typed-arrays.js';
import { HEAP } from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { machineWithRoom } from '../machine/create.js';
import { FIRST_COPY, padCopy } from '../machine/machine.js';
import { scalarAddress } from './numbers.js';
import { checkOutputsApart, hasGaps, isClobbered, spanOf } from './overlap.js';

/** Larger arrays are faster streamed, as their pieces stay in the cache. */
const MAX_COPY_BYTES = 64 * 1024;

/** @typedef {{ to: TypedArray, from: TypedArray, index: number, next: Copy | undefined }} Copy */

/**
 * @typedef {object} Placed
 * @property {Compiled} compiled
 * @property {Arrays} arrays
 * @property {Int32Array} numbers
 * @property {boolean} isLasting It may run again, after its arrays have grown.
 * @property {Machine} machine
 * @property {number[]} addresses For a streamed array, its byte offset.
 * @property {Copy | undefined} copiesIn
 * @property {Copy | undefined} copiesOut
 * @property {readonly Stream[]} streams
 * @property {number | string} planKey Tells its plan from every other in the machine.
 */

/** @type {readonly Stream[]} */
const NO_STREAMS = [];

/**
 * The span as an array that copies bit for bit to one of its dtype's class.
 * @type {(placed: Placed, array: ArrayOperand, span: Span) => TypedArray}
 */
function elementsOf({ isLasting }, { data, type, first, end, className }, span) {
  const isWhole = first === 0 && end === lengthOf(data) && className !== 'Float16Array';
  return isWhole && !isLasting ? data : new type.Array(span.buffer, span.start, end - first);
}

/** @param {Spans} spans */
function machineOfLargest(spans) {
  let largest;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    if (span?.machine && (!largest || span.end - span.start > largest.end - largest.start))
      largest = span;
  }
  return largest?.machine ?? runtime().home;
}

/** @type {(placed: Placed, index: number, buffer: ArrayBufferLike, origin: number, hasSharedGaps: boolean) => void} */
function stream(placed, index, buffer, origin, hasSharedGaps) {
  placed.streams = [...placed.streams, { index, data: new DataView(buffer), hasSharedGaps }];
  placed.addresses[index] = origin;
  placed.planKey += ` ${index}${hasSharedGaps ? 's' : ''}`;
}

/** @type {(placed: Placed, index: number, array: ArrayOperand, span: Span) => void} */
function streamTemporary(placed, index, array, span) {
  const to = new array.type.Array(array.end - array.first);
  placed.copiesIn = { to, from: elementsOf(placed, array, span), index: 0, next: placed.copiesIn };
  stream(placed, index, to.buffer, span.origin - span.start, false);
}

/** @type {(placed: Placed, index: number, array: ArrayOperand, span: Span, address: number) => void} */
function copyWhole(placed, index, array, span, address) {
  const { machine } = placed;
  const { type, first, offset, end } = array;
  const elements = elementsOf(placed, array, span);
  const isOutput = index >= placed.compiled.inputs.length;
  // An output's gaps are copied in, so that copying it back leaves them as they were.
  if (!isOutput || hasGaps(array)) {
    const to = machine.views[type.code];
    placed.copiesIn = { to, from: elements, index: address >> type.shift, next: placed.copiesIn };
  }
  if (isOutput) {
    const from = machine.recentView(type, address, end - first);
    placed.copiesOut = { to: elements, from, index: 0, next: placed.copiesOut };
  }
  placed.addresses[index] = address + (offset - first) * type.size;
}

/** @type {(compiled: Compiled, arrays: Arrays, numbers: Int32Array, isLasting: boolean) => Placed} */
export function place(compiled, arrays, numbers, isLasting) {
  const { name, inputs, needs } = compiled;
  const spans = arrays.map((array) => array && spanOf(array));
  checkOutputsApart(compiled, spans);
  const machine = needs ? machineWithRoom(name, needs) : machineOfLargest(spans);
  /** @type {Placed} */
  const placed = {
    compiled,
    arrays,
    numbers,
    isLasting,
    machine,
    addresses: new Array(arrays.length),
    copiesIn: undefined,
    copiesOut: undefined,
    streams: NO_STREAMS,
    planKey: isLasting ? ~compiled.serial : compiled.serial,
  };

  let free = FIRST_COPY;
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    const span = spans[index];
    if (!array || !span || array.end === 0) {
      placed.addresses[index] = scalarAddress(index);
      continue;
    }
    const isOutput = index >= inputs.length;
    if (span.machine === machine && (isOutput || !isClobbered(compiled, spans, index, span))) {
      placed.addresses[index] = span.origin;
      continue;
    }
    const bytes = (array.end - array.first) * array.type.size;
    // Copying an output whole also rewrites its gaps, which another thread might be using.
    const hasSharedGaps = isOutput && hasGaps(array) && tagOf(span.buffer) === 'SharedArrayBuffer';
    if (bytes <= MAX_COPY_BYTES && free + bytes <= HEAP && !hasSharedGaps) {
      copyWhole(placed, index, array, span, free);
      free += padCopy(bytes);
      continue;
    }
    if (!isOutput && isClobbered(compiled, spans, index, span)) {
      streamTemporary(placed, index, array, span);
    } else {
      stream(placed, index, span.buffer, span.origin, hasSharedGaps);
    }
  }
  return placed;
}
