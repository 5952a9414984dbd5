/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Job } from '../run/job.js' */
/** @import { Concat, Stack } from '../types.js' */
import { show, showShape } from '../basics/messages.js';
import { isRowMajor, readInteger, resolveAxis } from '../basics/shapes.js';
import { copyInto, lengthOf } from '../basics/typed-arrays.js';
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
  withLayout,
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
  const operands = [];
  for (let at = 0; at < list.length; at++) operands.push(readInput(name, list[at]));
  if (operands.length === 0) throw new RangeError(`${name}: the list is empty`);
  const lead = operands.find(({ data }) => data) ?? operands.find((one) => !one.data && one.isBig);
  const first = asArray(name, lead ?? operands[0], typeImpliedBy(out));
  const parts = operands.map((operand) => asArray(name, operand, valueTypeOf(first)));
  for (const part of parts) {
    const { type, scale, zeroPoint } = part;
    if (type !== first.type || scale !== first.scale || zeroPoint !== first.zeroPoint) {
      throw new TypeError(
        `${name}: can't mix ${storageOf(first)} and ${storageOf(part)}; convert one with cast`,
      );
    }
  }
  return { parts, first };
}

/** @type {(parts: ArrayOperand[], axis: number) => number[]} */
function joinedShape(parts, axis) {
  const shape = parts[0].shape.slice();
  for (let at = 1; at < parts.length; at++) shape[axis] += parts[at].shape[axis];
  return shape;
}

/**
 * Whether the output is the parts' bytes, end to end.
 * @type {(parts: ArrayOperand[], axis: number, output: ArrayOperand) => boolean}
 */
function joinsRuns(parts, axis, { type, shape, stride }) {
  for (let at = 0; at < axis; at++) if (shape[at] !== 1) return false;
  for (const part of parts) if (!isRowMajor(part.shape, part.stride)) return false;
  return type === parts[0].type && isRowMajor(shape, stride);
}

/** @type {(parts: ArrayOperand[], output: ArrayOperand) => void} */
function copyRuns(parts, output) {
  let at = 0;
  for (const part of parts) {
    const length = part.end - part.first;
    if (part.className === output.className && length === lengthOf(part.data)) {
      copyInto(output.data, part.data, output.first + at);
    } else {
      bytesOf(spanOf(output)).set(bytesOf(spanOf(part)), at * part.type.size);
    }
    at += length;
  }
}

/** @type {(job: Job, parts: ArrayOperand[], axis: number, output: ArrayOperand) => void} */
function copyParts(job, parts, axis, output) {
  const { name } = job;
  const { shape, stride } = output;
  checkStillThere(name, parts);
  checkStillThere(name, [output]);
  const target = spanOf(output);
  if (parts.length > 1 && parts.some((part) => overlap(output, target, part, spanOf(part)))) {
    // An earlier part could overwrite a later one.
    const whole = movedOutput(name, undefined, shape, parts[0]);
    copyParts(job, parts, axis, whole);
    copyParts(job, [whole], axis, output);
  } else if (joinsRuns(parts, axis, output)) {
    copyRuns(parts, output);
  } else if (output.end) {
    for (let first = 0, { offset } = output; first < parts.length; first += MOST_JOINED) {
      const some = parts.slice(first, first + MOST_JOINED);
      const count = some.length;
      const place = withLayout(output, shape, stride);
      if (count < parts.length) {
        applyLayout(name, place, joinedShape(some, axis), stride, Math.max(offset, 0));
      }
      some.push(place);
      runJob(job, some, count, (driver) => driver.join(count, axis));
      offset += place.shape[axis] * stride[axis];
    }
  }
}

/** @type {(name: string, model: number[], shape: number[], axis: number, isFree: boolean) => void} */
function checkJoins(name, model, shape, axis, isFree) {
  let fits = shape.length === model.length;
  for (let at = 0; fits && at < shape.length; at++) {
    fits = shape[at] === model[at] || (isFree && at === axis);
  }
  if (!fits) {
    throw new RangeError(
      `${name}: shapes ${showShape(model)} and ${showShape(shape)} don't join along axis ${axis}`,
    );
  }
}

/** @type {(list: number[], index: number, value: number) => number[]} */
function inserted(list, index, value) {
  const longer = new Array(list.length + 1);
  for (let at = 0; at < list.length; at++) longer[at < index ? at : at + 1] = list[at];
  longer[index] = value;
  return longer;
}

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
    const axes = addsAxis ? inserted(model, 0, parts.length) : model;
    const axis = resolveAxis(name, readInteger(name, 'axis', given), axes);
    for (const { shape } of parts) checkJoins(name, model, shape, axis, !addsAxis);
    const pieces = parts.map((part) =>
      addsAxis ? withLayout(part, inserted(model, axis, 1), inserted(part.stride, axis, 0)) : part,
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
