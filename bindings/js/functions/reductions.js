// With none of `axis`, `keepDims` and `out`, a reduction gives a number. Otherwise it gives a tensor.
/** @import { OpRow, Settings } from '../compile/op.js' */
/** @import { Options } from '../operands/options.js' */
/** @import { ArgReduce, Dot, Extreme, Mean, Total, Variance } from '../types.js' */
import { reduceFlat } from '../run/flat.js';
import { callOp } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { refuseTraced } from '../compile/trace.js';
import * as ops from '../generated/ops.js';
import { show } from '../basics/messages.js';
import { readFlag, readOptions } from '../operands/options.js';
import { readInteger, readIntegers } from '../basics/shapes.js';
import { publish } from './define.js';

const OPTIONS = ['axis', 'keepDims', 'skipNaN', 'out'];
const VARIANCE_OPTIONS = [...OPTIONS, 'ddof'];

/** @type {(name: string, options: Options) => Settings} */
function readSettings(name, { axis, keepDims, skipNaN }) {
  let axes;
  if (typeof axis === 'object') axes = readIntegers(name, 'axis', axis);
  else if (axis !== undefined) axes = [readInteger(name, 'axis', axis)];
  return {
    axes,
    keepDims: readFlag(name, 'keepDims', keepDims, false),
    skipNaN: readFlag(name, 'skipNaN', skipNaN, false),
  };
}

/**
 * @template Signature
 * @param {string} name
 * @param {OpRow} row
 * @returns {Signature}
 */
function reduction(name, row) {
  const op = defineOp(name, row);
  const givesIndex = row === ops.ARGMIN || row === ops.ARGMAX;
  return publish(name, (x, given) => {
    const flat = given === undefined ? reduceFlat(op, x, undefined, givesIndex) : undefined;
    if (flat !== undefined) return flat;
    const options = readOptions(name, given, OPTIONS);
    const settings = readSettings(name, options);
    if (givesIndex && settings.axes && settings.axes.length !== 1) {
      throw new RangeError(`${name}: takes one axis, or none for the row-major index`);
    }
    return callOp(op, [x], settings, options.out);
  });
}

/**
 * The sum. Its error grows with log n on any axis. Integers under 64 bits give an exact float64.
 * @type {Total}
 */
export const sum = reduction('sum', ops.SUM);

/**
 * The product. Integers under 64 bits give float64.
 * @type {Total}
 */
export const prod = reduction('prod', ops.PROD);

/**
 * The sum of the squares, as accurate as `sum`.
 * @type {Total}
 */
export const sumSquares = reduction('sumSquares', ops.SUM_SQUARES);

/**
 * The mean: float64 for integers, and NaN for an empty slice.
 * @type {Mean}
 */
export const mean = reduction('mean', ops.MEAN);

/**
 * The L2 norm, `sqrt(sumSquares(x))`. It overflows where the squares do.
 * @type {Mean}
 */
export const norm = reduction('norm', ops.NORM);

/**
 * The least element: NaN if any is, unless `skipNaN` is set, and -0 before +0.
 * @type {Extreme}
 */
export const min = reduction('min', ops.MIN);

/**
 * The greatest element: NaN if any is, unless `skipNaN` is set, and +0 before -0.
 * @type {Extreme}
 */
export const max = reduction('max', ops.MAX);

/**
 * The index of the least element along one axis, or in row-major order. The first of equals wins, and
 * the first NaN beats all. `out` may be any integer type that is wide enough.
 * @type {ArgReduce}
 */
export const argmin = reduction('argmin', ops.ARGMIN);

/**
 * The index of the greatest element along one axis, or in row-major order. The first of equals wins,
 * and the first NaN beats all. `out` may be any integer type that is wide enough.
 * @type {ArgReduce}
 */
export const argmax = reduction('argmax', ops.ARGMAX);

const dotOp = defineOp('dot', ops.DOT);

/**
 * The sum of the broadcast product, with no temporary. Above rank 1 it needs `axis`.
 * @type {Dot}
 */
export const dot = publish('dot', (a, b, given) => {
  const flat = given === undefined ? reduceFlat(dotOp, a, b, false) : undefined;
  if (flat !== undefined) return flat;
  const options = readOptions('dot', given, OPTIONS);
  return callOp(dotOp, [a, b], readSettings('dot', options), options.out);
});

const varianceOp = defineOp('variance', ops.VARIANCE);

/**
 * The squared deviations from the mean, summed and divided by `n - ddof`; NaN if that isn't positive.
 * It stays accurate when the mean is large.
 * @type {Variance}
 */
export const variance = publish('variance', (x, given) => {
  refuseTraced('variance', x);
  const options = readOptions('variance', given, VARIANCE_OPTIONS);
  const { ddof = 0 } = options;
  if (typeof ddof !== 'number' || !(ddof >= 0 && ddof < Infinity)) {
    const Failure = typeof ddof === 'number' ? RangeError : TypeError;
    throw new Failure(`variance: ddof must be a finite number from 0 up, not ${show(ddof)}`);
  }
  return callOp(varianceOp, [x], { ...readSettings('variance', options), ddof }, options.out);
});
