// The functions that pick entries, by index or by mask.
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Job } from '../run/job.js' */
/** @import { Compress, Nonzero, Take } from '../types.js' */
import { UINT8 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { countOf, readInteger, resolveAxis, sameShape } from '../basics/shapes.js';
import { bufferOf, byteOffsetOf, classNamed } from '../basics/typed-arrays.js';
import { INDEX_MODULES } from '../generated/engine.js';
import { TENSOR, wholeArray } from '../operands/operand.js';
import { readFlag, readOptions } from '../operands/options.js';
import { checkStillThere } from '../run/arrays.js';
import { checkInRange, readIndices } from '../run/indices.js';
import {
  asArray,
  indexOutput,
  indexType,
  movedOutput,
  presentOutput,
  readInput,
  readOutArray,
  typeImpliedBy,
  valueTypeOf,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { OUT_ONLY, publish } from './define.js';

const TAKE_OPTIONS = ['out', 'axis', 'clamp'];
const COMPRESS_OPTIONS = ['out', 'axis'];

const takeJob = defineJob('take', INDEX_MODULES);
const nonzeroJob = defineJob('nonzero', INDEX_MODULES);
const compressJob = defineJob('compress', INDEX_MODULES);

/** @type {(shape: number[], axis: number, lengths: number[]) => number[]} */
function replaceAxis(shape, axis, lengths) {
  const result = new Array(shape.length + lengths.length - 1);
  for (let at = 0; at < axis; at++) result[at] = shape[at];
  for (let at = 0; at < lengths.length; at++) result[axis + at] = lengths[at];
  for (let at = axis + 1; at < shape.length; at++) result[at + lengths.length - 1] = shape[at];
  return result;
}

/**
 * The entries of `x` at `indices` along `axis`, the first by default. The shape of `indices` replaces that
 * axis. A negative index counts from the end, and one out of range is a RangeError, unless `clamp` is set.
 *
 * @example const rgba = lw.take(palette, bytes);
 * @type {Take}
 */
export const take = publish('take', (x, indices, options) => {
  const { out, axis: given = 0, clamp } = readOptions('take', options, TAKE_OPTIONS);
  const target = readOutArray('take', out);
  const table = asArray('take', readInput('take', x), typeImpliedBy(target));
  const picks = readIndices('take', 'indices', indices);
  const axis = resolveAxis('take', readInteger('take', 'axis', given), table.shape);
  const clamps = readFlag('take', 'clamp', clamp, false);
  const shape = replaceAxis(table.shape, axis, picks.shape);
  const output = movedOutput('take', target, shape, table);
  const answer = runJob(takeJob, [table, picks, output], 2, (driver) => driver.take(axis, +clamps));
  checkInRange('take', 'index', picks, answer, table.shape[axis]);
  return out ?? presentOutput(output, table.kind === TENSOR || picks.kind === TENSOR);
});

/** @type {(job: Job, mask: ArrayOperand) => number} */
const countNonzero = (job, mask) => runJob(job, [mask], 1, (driver) => driver.countNonzero());

/** @type {(name: string, out: unknown) => ArrayOperand | undefined} */
function readRoomyOut(name, out) {
  const array = readOutArray(name, out);
  if (array?.kind === TENSOR)
    throw new TypeError(`${name}: out must be a typed array, not a tensor`);
  return array;
}

/** @type {(name: string, out: ArrayOperand | undefined, count: number) => ArrayOperand | undefined} */
function startOf(name, out, count) {
  if (!out) return out;
  checkStillThere(name, [out]);
  const { data, className, end, placement } = out;
  if (end < count) {
    throw new RangeError(`${name}: the result has ${count} elements, but out has ${end}`);
  }
  // `subarray` would run a subclass's constructor.
  const Class = className === out.type.className ? out.type.Array : classNamed(className);
  const view = placement
    ? new Class(placement.machine.buffer, placement.address, count)
    : new Class(bufferOf(data), byteOffsetOf(data), count);
  const start = wholeArray(name, view, className);
  start.placement = placement;
  return start;
}

/**
 * The row-major indices of the elements that aren't 0. NaN isn't. `out` is a typed array with room for
 * them, and the result is then a view of the part that they fill.
 *
 * @example const peaks = lw.nonzero(lw.greater(scores, 0.5));
 * @type {Nonzero}
 */
export const nonzero = publish('nonzero', (mask, options) => {
  const { out } = readOptions('nonzero', options, OUT_ONLY);
  const input = asArray('nonzero', readInput('nonzero', mask));
  const room = readRoomyOut('nonzero', out);
  const largest = countOf(input.shape) - 1;
  indexType('nonzero', room, largest); // Counting may take long.
  const count = countNonzero(nonzeroJob, input);
  const output = indexOutput('nonzero', startOf('nonzero', room, count), [count], largest);
  runJob(nonzeroJob, [input, output], 1, (driver) => driver.nonzero());
  return output.data;
});

/**
 * The entries of `x` along `axis`, the first by default, whose element of the uint8 `mask` isn't 0. `out` is
 * a typed array with room for them, and the result is then a view of the part that they fill.
 *
 * @example const near = lw.compress(lw.less(distances, 5), points);
 * @type {Compress}
 */
export const compress = publish('compress', (mask, x, options) => {
  const { out, axis: given = 0 } = readOptions('compress', options, COMPRESS_OPTIONS);
  const keeps = asArray('compress', readInput('compress', mask), UINT8);
  const room = readRoomyOut('compress', out);
  const input = asArray('compress', readInput('compress', x), typeImpliedBy(room));
  const axis = resolveAxis('compress', readInteger('compress', 'axis', given), input.shape);
  const type = valueTypeOf(keeps);
  if (type !== UINT8) {
    throw new TypeError(`compress: the mask must be uint8, not ${type.name}; convert it with cast`);
  }
  if (!sameShape(keeps.shape, [input.shape[axis]])) {
    throw new RangeError(
      `compress: a mask of shape ${showShape(keeps.shape)} doesn't match axis ${axis} of ${showShape(input.shape)}`,
    );
  }
  /** @param {number} count */
  function outputFor(count) {
    const shape = replaceAxis(input.shape, axis, [count]);
    const start = startOf('compress', room, countOf(shape));
    // A typed array has no other way to stand for raw float16 bits.
    if (start?.className === input.className) start.type = input.type;
    return movedOutput('compress', start, shape, input);
  }
  if (room && room.type !== input.type) outputFor(0); // It may be refused, and counting may take long.
  const output = outputFor(countNonzero(compressJob, keeps));
  runJob(compressJob, [keeps, input, output], 2, (driver) => driver.compress(axis));
  return presentOutput(
    output.scale === input.scale ? output : { ...output, scale: input.scale },
    keeps.kind === TENSOR || input.kind === TENSOR,
  );
});
