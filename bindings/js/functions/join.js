/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Job } from '../run/job.js' */
/** @import { Concat, Stack } from '../types.js' */
import { show, showShape } from '../basics/messages.js';
import { countOf, isRowMajor, readInteger, resolveAxis } from '../basics/shapes.js';
import { JOIN_MODULES, MOST_JOINED } from '../generated/engine.js';
import { TENSOR, applyLayout } from '../operands/operand.js';
import { readOptions } from '../operands/options.js';
import { checkStillThere } from '../run/arrays.js';
import {
  asArray,
  movedOutput,
  presentOutput,
  readInput,
  readOutArray,
  typeImpliedBy,
  valueTypeOf,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { bytesOf, overlap, spanOf } from '../run/overlap.js';
import { publish } from './define.js';

const OPTIONS = ['out', 'axis'];

/** @param {ArrayOperand} array */
const storageOf = ({ type, scale, zeroPoint }) =>
  scale ? `${type.name} with scale ${scale} and zeroPoint ${zeroPoint}` : type.name;

/**
 * Numbers and plain arrays take the dtype of the `first` array, or else of `out`.
 * @type {(name: string, list: unknown, out: ArrayOperand | undefined) => { parts: ArrayOperand[], first: ArrayOperand }}
 */
function readParts(name, list, out) {
  if (!Array.isArray(list)) {
    throw new TypeError(`${name}: expected an array of operands, not ${show(list)}`);
  }
  const operands = Array.from(list, (value) => readInput(name, value));
  if (operands.length === 0) throw new RangeError(`${name}: the list is empty`);
  const lead = operands.find(({ data }) => data) ?? operands.find((one) => !one.data && one.isBig);
  const first = asArray(name, lead ?? operands[0], typeImpliedBy(out));
  const parts = operands.map((operand) => asArray(name, operand, valueTypeOf(first)));
  const other = parts.find(
    ({ type, scale, zeroPoint }) =>
      type !== first.type || scale !== first.scale || zeroPoint !== first.zeroPoint,
  );
  if (other) {
    throw new TypeError(
      `${name}: can't mix ${storageOf(first)} and ${storageOf(other)}; convert one with cast`,
    );
  }
  return { parts, first };
}

/** @type {(parts: ArrayOperand[], axis: number) => number[]} */
function joinedShape(parts, axis) {
  const shape = parts[0].shape.slice();
  shape[axis] = parts.reduce((total, part) => total + part.shape[axis], 0);
  return shape;
}

/** @type {(job: Job, parts: ArrayOperand[], axis: number, output: ArrayOperand) => void} */
function copyParts(job, parts, axis, output) {
  const { name } = job;
  const { shape, stride } = output;
  const arrays = [...parts, output];
  checkStillThere(name, arrays);
  const target = spanOf(output);
  const spans = parts.map(spanOf);
  const overlaps = (/** @type {ArrayOperand} */ part, /** @type {number} */ index) =>
    overlap(output, target, part, spans[index]);
  if (parts.length > 1 && parts.some(overlaps)) {
    // An earlier part could overwrite a later one.
    const whole = movedOutput(name, undefined, shape, parts[0]);
    copyParts(job, parts, axis, whole);
    copyParts(job, [whole], axis, output);
  } else if (
    output.type === parts[0].type &&
    countOf(shape.slice(0, axis)) === 1 &&
    arrays.every((one) => isRowMajor(one.shape, one.stride))
  ) {
    // Runs that lie end to end need not pass through a machine.
    const bytes = bytesOf(target);
    let at = 0;
    for (const span of spans) {
      bytes.set(bytesOf(span), at);
      at += span.end - span.start;
    }
  } else if (target.start < target.end) {
    for (let first = 0, { offset } = output; first < parts.length; first += MOST_JOINED) {
      const some = parts.slice(first, first + MOST_JOINED);
      const place = { ...output };
      applyLayout(name, place, joinedShape(some, axis), stride, Math.max(offset, 0));
      runJob(job, [...some, place], some.length, (driver) => driver.join(some.length, axis));
      offset += place.shape[axis] * stride[axis];
    }
  }
}

/** @type {(list: number[], index: number, value: number) => number[]} */
const inserted = (list, index, value) => [...list.slice(0, index), value, ...list.slice(index)];

/**
 * @template Signature
 * @param {string} name
 * @param {boolean} addsAxis
 * @returns {Signature}
 */
function joining(name, addsAxis) {
  const job = defineJob(name, JOIN_MODULES);
  return publish(name, (list, options) => {
    const { out, axis: given = 0 } = readOptions(name, options, OPTIONS);
    const target = readOutArray(name, out);
    const { parts, first } = readParts(name, list, target);
    const model = parts[0].shape;
    const axes = addsAxis ? [parts.length, ...model] : model;
    const axis = resolveAxis(name, readInteger(name, 'axis', given), axes);
    for (const { shape } of parts) {
      const fits = shape.every((length, at) => length === model[at] || (at === axis && !addsAxis));
      if (!fits || shape.length !== model.length) {
        throw new RangeError(
          `${name}: shapes ${showShape(model)} and ${showShape(shape)} don't join along axis ${axis}`,
        );
      }
    }
    const pieces = parts.map((part) =>
      addsAxis
        ? { ...part, shape: inserted(part.shape, axis, 1), stride: inserted(part.stride, axis, 0) }
        : part,
    );
    const output = movedOutput(name, target, joinedShape(pieces, axis), first);
    copyParts(job, pieces, axis, output);
    return out ?? presentOutput(output, addsAxis || parts.some(({ kind }) => kind === TENSOR));
  });
}

/**
 * A copy of the arrays end to end along `axis`, the first by default. They share a dtype, quantisation and
 * all their other lengths.
 *
 * @example const rgba = lw.concat([rgb, alpha], { axis: -1 });
 * @type {Concat}
 */
export const concat = joining('concat', false);

/**
 * A copy of arrays of one shape, dtype and quantisation, along a new axis: by default the first.
 *
 * @example const stereo = lw.stack([left, right], { axis: 1 });
 * @type {Stack}
 */
export const stack = joining('stack', true);
