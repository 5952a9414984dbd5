// The functions that put elements in order, or pick them by it.
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Argsort, Median, Quantile, Sort, Topk } from '../types.js' */
import { FLOAT16, FLOAT64, INT32 } from '../basics/dtypes.js';
import { show, showShape } from '../basics/messages.js';
import { axisBits, hasAxis, readInteger, resolveAxis } from '../basics/shapes.js';
import { SORT_MODULES, TOPK_MODULES } from '../generated/engine.js';
import { TENSOR, readArray } from '../operands/operand.js';
import { isArrayLike, readFlag, readOptions } from '../operands/options.js';
import {
  asArray,
  computedOutput,
  indexOutput,
  movedOutput,
  presentNumber,
  presentOutput,
  readInput,
  readOutArray,
  typeImpliedBy,
  valueTypeOf,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { publish } from './define.js';

const SORT_OPTIONS = ['out', 'axis', 'descending'];
const QUANTILE_OPTIONS = ['axis', 'keepDims', 'skipNaN', 'out'];
const TOPK_OPTIONS = ['out', 'axis', 'largest', 'skipNaN'];
const TOPK_RESULTS = ['values', 'indices'];

/**
 * @template Signature
 * @param {'sort' | 'argsort'} name
 * @returns {Signature}
 */
function sorting(name) {
  const movesElements = name === 'sort';
  const job = defineJob(name, SORT_MODULES, movesElements);
  return publish(name, (x, options) => {
    const { out, axis = -1, descending } = readOptions(name, options, SORT_OPTIONS);
    const isDescending = readFlag(name, 'descending', descending, false);
    const operand = readInput(name, x);
    const given = readOutArray(name, out);
    const input = asArray(name, operand, movesElements ? typeImpliedBy(given) : undefined);
    const { shape } = input;
    const along = resolveAxis(name, readInteger(name, 'axis', axis), shape);
    const output = movesElements
      ? movedOutput(name, given, shape, input)
      : indexOutput(name, given, shape, shape[along] - 1);
    runJob(job, [input, output], 1, (driver) => driver.sort(along, +isDescending, +!movesElements));
    return out ?? presentOutput(output, input.kind === TENSOR);
  });
}

/**
 * The elements in order along `axis`, the last by default. -0 is below +0, and NaN is last in both
 * directions. Pass `x` as `out` to sort in place.
 *
 * @example lw.sort(Float32Array.of(3, 1, 2), { descending: true }); // 3, 2, 1
 * @type {Sort}
 */
export const sort = sorting('sort');

/**
 * The indices that sort along `axis`, the last by default. Equal values stay in index order, in both
 * directions.
 *
 * @example const ranked = lw.take(boxes, lw.argsort(scores, { descending: true }));
 * @type {Argsort}
 */
export const argsort = sorting('argsort');

/**
 * Holds each call's lone `q`, as a new array would cost as much as a short call does.
 * @type {ArrayOperand | undefined}
 */
let loneFraction;

/** @type {(name: string, fraction: number | bigint) => number} */
function checkFraction(name, fraction) {
  if (typeof fraction === 'number' && fraction >= 0 && fraction <= 1) return fraction;
  const Failure = typeof fraction === 'number' ? RangeError : TypeError;
  throw new Failure(`${name}: q must be a number from 0 to 1, not ${show(fraction)}`);
}

/**
 * A float64 copy, so that what is checked is what is used.
 * @type {(name: string, q: unknown) => ArrayOperand}
 */
function readFractions(name, q) {
  if (typeof q === 'number') {
    loneFraction ??= computedOutput(name, undefined, [], FLOAT64);
    loneFraction.data[0] = checkFraction(name, q);
    return loneFraction;
  }
  const { data, type, shape, stride, offset, scale } = asArray(name, readInput(name, q));
  if (scale || type === FLOAT16) {
    throw new TypeError(`${name}: q can't be float16 or quantised; convert it with cast`);
  }
  if (shape.length > 1) {
    throw new RangeError(`${name}: q must have rank 0 or 1, not shape ${showShape(shape)}`);
  }
  const fractions = computedOutput(name, undefined, shape, FLOAT64);
  for (let index = 0; index < fractions.end; index++) {
    fractions.data[index] = checkFraction(name, data[offset + index * (stride[0] ?? 0)]);
  }
  return fractions;
}

/** @type {(name: string) => (x: unknown, q: unknown, options: unknown) => unknown} */
function interpolating(name) {
  const job = defineJob(name, SORT_MODULES);
  return (x, q, options) => {
    const { axis, keepDims, skipNaN, out } = readOptions(name, options, QUANTILE_OPTIONS);
    const keepsAxes = readFlag(name, 'keepDims', keepDims, false);
    const skipsNaN = readFlag(name, 'skipNaN', skipNaN, false);
    const operand = readInput(name, x);
    const given = readOutArray(name, out);
    const fractions = readFractions(name, q);
    const implied = typeImpliedBy(given);
    const input = asArray(name, operand, implied?.isFloat ? implied : undefined);
    const listed = axis === undefined ? axis : [readInteger(name, 'axis', axis)];
    const axes = axisBits(name, listed, input.shape);
    const shape = fractions.shape.slice();
    input.shape.forEach((length, at) => {
      if (!hasAxis(axes, at)) shape.push(length);
      else if (keepsAxes) shape.push(1);
    });
    const type = valueTypeOf(input);
    const output = computedOutput(name, given, shape, type.isFloat ? type : FLOAT64, input);
    runJob(job, [input, fractions, output], 2, (driver) => driver.quantile(axes, +skipsNaN));
    const isTensor = listed || keepsAxes || typeof q !== 'number';
    return out ?? (isTensor ? presentOutput(output, true) : presentNumber(output));
  };
}

/**
 * The value that a fraction `q` of the elements lie below, interpolated linearly between the two nearest.
 * An array of `q` adds a first axis. NaN gives NaN, unless `skipNaN` is set. Integers give float64.
 *
 * @example const [black, white] = lw.quantile(pixels, [0.01, 0.99]).data;
 * @type {Quantile}
 */
export const quantile = publish('quantile', interpolating('quantile'));

const middleOf = interpolating('median');

/**
 * The middle element, or halfway between the middle two: `quantile` at 0.5.
 *
 * @example const smooth = lw.median(lw.windows(signal, 5), { axis: -1 });
 * @type {Median}
 */
export const median = publish('median', (x, options) => middleOf(x, 0.5, options));

const topkJob = defineJob('topk', TOPK_MODULES);

/** @type {(out: unknown) => ArrayOperand[]} */
function readTopkOut(out) {
  if (isArrayLike(out)) {
    throw new TypeError('topk: it has two results, so out must be { values, indices }');
  }
  const { values, indices } = readOptions("topk's out", out, TOPK_RESULTS);
  const expected = 'a typed array or a tensor as out';
  return [readArray('topk', values, expected), readArray('topk', indices, expected)];
}

/**
 * The `k` largest elements along `axis`, the last by default, or the smallest if `largest` is false.
 * They come best first, with ties by lower index. NaN is before all, or after all with `skipNaN`.
 * @type {Topk}
 */
export const topk = publish('topk', (x, k, options) => {
  const { out, axis = -1, largest, skipNaN } = readOptions('topk', options, TOPK_OPTIONS);
  const givenAxis = readInteger('topk', 'axis', axis);
  const count = readInteger('topk', 'k', k);
  const smallest = !readFlag('topk', 'largest', largest, true);
  const skipsNaN = readFlag('topk', 'skipNaN', skipNaN, false);
  const operand = readInput('topk', x);
  const outs = out === undefined ? [] : readTopkOut(out);
  const input = asArray('topk', operand, outs[0] && valueTypeOf(outs[0]));
  const along = resolveAxis('topk', givenAxis, input.shape);
  const length = input.shape[along];
  if (count < 0 || count > length) {
    throw new RangeError(`topk: k is ${count}, outside 0 to ${length}`);
  }
  const indexType = outs[1] ? valueTypeOf(outs[1]) : INT32;
  if (!indexType.isFloat && length - 1 > indexType.highest) {
    throw new RangeError(
      `topk: ${indexType.name} is too narrow for indices into ${length} elements; pass a wider out`,
    );
  }
  const shape = input.shape.slice();
  shape[along] = count;
  const values = computedOutput('topk', outs[0], shape, valueTypeOf(input), input);
  const indices = indexOutput('topk', outs[1], shape, 0);
  runJob(topkJob, [input, values, indices], 1, (driver) =>
    driver.topk(along, +smallest, +skipsNaN),
  );
  const hasTensor = input.kind === TENSOR;
  return (
    out ?? { values: presentOutput(values, hasTensor), indices: presentOutput(indices, hasTensor) }
  );
});
