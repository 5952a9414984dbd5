// Runs one call of an algorithm. It has no plan: its driver reads and writes blocks of the arrays, wherever
// they are. See src/algorithms/job and bindings/wasm/jobs.
/** @import { Driver, Machine } from '../machine/machine.js' */
/** @import { Module } from '../machine/modules.js' */
/** @import { Stream } from '../machine/transfer.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Placement } from '../operands/placements.js' */
/** @import { Span } from './overlap.js' */
import { tagOf } from '../basics/messages.js';
import { UINT8 } from '../basics/dtypes.js';
import { copyInto, lengthOf } from '../basics/typed-arrays.js';
import {
  HEAP,
  JOB_ANSWER,
  JOB_MEMORY,
  JOB_ROOM,
  JOB_VIEWS,
  LW_ERROR_RANGE,
  LW_ERROR_WORKSPACE,
  VIEW_BYTES,
} from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { machineWithRoom, roomFor } from '../machine/create.js';
import { FIRST_COPY, padCopy } from '../machine/machine.js';
import { holdModules } from '../machine/modules.js';
import { setStreaming } from '../machine/transfer.js';
import { checkStillThere } from './arrays.js';
import { bytesOf, hasGaps, lieAlike, overlap, spanOf } from './overlap.js';
import { machineOfLargest } from './place.js';
import { writeHost, writeLayout, writeQuantization } from './request.js';
import { temporaryFor } from './temporary.js';

/**
 * @typedef {object} Job
 * @property {string} name The function's, for messages.
 * @property {readonly Module[]} modules The last is its driver.
 * @property {boolean} allowsInPlace The output may be exactly the first input.
 */

/** @typedef {(driver: Driver, machine: Machine) => number} Start Calls an export, and returns its status. */

/** An array up to this size is copied whole, while there is room. Five always fit. */
const COPY_BYTES = 31 * 1024;

/** Keeps a job's memory from the page offset of large arrays, as FIRST_COPY does. */
const MEMORY_OFFSET = 2048;

/** @type {(name: string, modules: readonly Module[], allowsInPlace?: boolean) => Job} */
export function defineJob(name, modules, allowsInPlace = false) {
  holdModules(modules);
  return { name, modules, allowsInPlace };
}

/**
 * Replaces each input that an output would overwrite too soon by a copy.
 * @type {(job: Job, arrays: ArrayOperand[], spans: Span[], inputCount: number) => void}
 */
function separate({ name, allowsInPlace }, arrays, spans, inputCount) {
  for (let outIndex = inputCount; outIndex < arrays.length; outIndex++) {
    const out = spans[outIndex];
    for (let index = 0; index < outIndex; index++) {
      const array = arrays[index];
      const span = spans[index];
      if (!overlap(arrays[outIndex], out, array, span)) continue;
      if (index >= inputCount) throw new RangeError(`${name}: the members of out overlap`);
      const isInPlace = span.origin === out.origin && lieAlike(array, arrays[outIndex]);
      if (isInPlace && allowsInPlace && index === 0) continue;
      const { buffer, view, origin, fill } = temporaryFor(array, span);
      fill();
      arrays[index] = view;
      spans[index] = { buffer, machine: undefined, start: 0, origin, end: buffer.byteLength };
    }
  }
}

/**
 * Whether the span is all of the array's data, which can then be copied with no new view.
 * @type {(array: ArrayOperand, span: Span) => boolean}
 */
const isWhole = ({ data, type, className }, { start, end }) =>
  className === type.className && end - start === lengthOf(data) * type.size;

/**
 * Where the running job writes each output that is to be copied back, or else 0.
 * @type {number[]}
 */
const copies = [];

/** @type {(machine: Machine, index: number, array: ArrayOperand, address: number, host: number, isShared: boolean) => void} */
function writeView({ data, words }, index, array, address, host, isShared) {
  const at = JOB_VIEWS + index * VIEW_BYTES;
  writeHost(data, at, host, isShared);
  writeLayout(words, at, array, address);
  writeQuantization(data, at, array.scale, array.zeroPoint);
}

/**
 * Writes the job's views, and copies short inputs in. Returns the arrays that are to be streamed, if any.
 * @type {(machine: Machine, arrays: ArrayOperand[], spans: Span[], inputCount: number) => Stream[] | undefined}
 */
function bind(machine, arrays, spans, inputCount) {
  /** @type {Stream[] | undefined} */
  let streams;
  let free = FIRST_COPY;
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    const span = spans[index];
    let address = span.origin;
    let host = 0;
    let isShared = false;
    copies[index] = 0;
    if (span.machine !== machine) {
      const isGappedOutput = index >= inputCount && hasGaps(array);
      const bytes = span.end - span.start;
      if (bytes > Math.min(COPY_BYTES, HEAP - free) || isGappedOutput) {
        isShared = isGappedOutput && tagOf(span.buffer) === 'SharedArrayBuffer';
        host = (streams ??= []).push({
          data: new DataView(span.buffer),
          isShared,
          fill: undefined,
        });
      } else {
        const { type } = array;
        if (index >= inputCount) copies[index] = free;
        else if (isWhole(array, span))
          copyInto(machine.views[type.code], array.data, free >> type.shift);
        else machine.bytes.set(bytesOf(span), free);
        address += free - span.start;
        free += padCopy(bytes);
      }
    }
    writeView(machine, index, array, address, host, isShared);
  }
  return streams;
}

/** @type {(machine: Machine, array: ArrayOperand, span: Span, address: number) => void} */
function copyOut(machine, array, span, address) {
  if (isWhole(array, span))
    copyInto(array.data, machine.recentView(array.type, address, array.end));
  else copyInto(bytesOf(span), machine.recentView(UINT8, address, span.end - span.start));
}

/**
 * Starts the job whose views are written, and returns its status.
 * @type {(job: Job, machine: Machine, start: Start) => number}
 */
function launch(job, machine, start) {
  machine.use(runtime().backend);
  const memory = machine.tables.end + MEMORY_OFFSET;
  machine.words[JOB_MEMORY >> 2] = memory;
  machine.words[JOB_ROOM >> 2] = machine.workspaceEnd - memory;
  return start(machine.driver(job.modules), machine);
}

/** @type {(machine: Machine, status: number) => number} */
function answerIn(machine, status) {
  const answer = machine.data.getFloat64(JOB_ANSWER, true);
  return status === LW_ERROR_RANGE ? -1 - answer : answer;
}

/**
 * Tries the job in one machine, and returns its status.
 * @type {(job: Job, machine: Machine, arrays: ArrayOperand[], spans: Span[], inputCount: number, start: Start) => number}
 */
function attempt(job, machine, arrays, spans, inputCount, start) {
  const streams = bind(machine, arrays, spans, inputCount);
  if (streams) setStreaming({ machine, streams });
  try {
    const status = launch(job, machine, start);
    for (let index = inputCount; !status && index < arrays.length; index++) {
      if (copies[index]) copyOut(machine, arrays[index], spans[index], copies[index]);
    }
    return status;
  } finally {
    if (streams) setStreaming(undefined);
  }
}

/** @type {(job: Job, arrays: ArrayOperand[], inputCount: number, start: Start, tableBytes: number) => number} */
function placeAndRun(job, arrays, inputCount, start, tableBytes) {
  checkStillThere(job.name, arrays);
  /** @type {Span[]} */
  const spans = new Array(arrays.length);
  for (let index = 0; index < arrays.length; index++) spans[index] = spanOf(arrays[index]);
  separate(job, arrays, spans, inputCount);
  let machine = machineOfLargest(spans);
  if (tableBytes > machine.room.tableBytes) {
    machine = machineWithRoom(job.name, roomFor(0, tableBytes, MEMORY_OFFSET));
  }
  for (;;) {
    const status = attempt(job, machine, arrays, spans, inputCount, start);
    const answer = answerIn(machine, status);
    if (status !== LW_ERROR_WORKSPACE) return answer;
    machine = machineWithRoom(job.name, roomFor(0, tableBytes, MEMORY_OFFSET + answer));
  }
}

/** @type {(array: ArrayOperand, index: number) => number} For an arena's array. */
const addressOf = ({ placement, type }, index) =>
  /** @type {Placement} */ (placement).address + index * type.size;

/**
 * Writes the views, if every array is in the machine's arena and no output's span crosses another.
 * @type {(machine: Machine, arrays: ArrayOperand[], inputCount: number) => boolean}
 */
function bindWhereTheyLie(machine, arrays, inputCount) {
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    if (array.placement?.machine !== machine || !array.end) return false;
    for (let at = index < inputCount ? 0 : index; at--;) {
      const other = arrays[at];
      const startsBefore = addressOf(other, other.first) < addressOf(array, array.end);
      if (startsBefore && addressOf(array, array.first) < addressOf(other, other.end)) return false;
    }
    writeView(machine, index, array, addressOf(array, array.offset), 0, false);
  }
  return true;
}

/**
 * Runs a job on checked arrays, the inputs and then the outputs, and may change that list. The driver must
 * write every element of the outputs, or none. `start` runs again if the job needs a machine with more room.
 * Returns the job's answer, or -1 less the position of an element that is out of range.
 * @type {(job: Job, arrays: ArrayOperand[], inputCount: number, start: Start, tableBytes?: number) => number}
 */
export function runJob(job, arrays, inputCount, start, tableBytes = 0) {
  const machine = arrays[0].placement?.machine;
  const hasRoom = machine && tableBytes <= machine.room.tableBytes;
  if (hasRoom && bindWhereTheyLie(machine, arrays, inputCount)) {
    const status = launch(job, machine, start);
    if (status !== LW_ERROR_WORKSPACE) return answerIn(machine, status);
  }
  return placeAndRun(job, arrays, inputCount, start, tableBytes);
}
