// With none of `axis`, `keepDims` and `out`, a reduction gives a number. Otherwise it gives a tensor.
/** @import { OpRow } from '../compile/op.js' */
/** @import { Options } from '../operands/options.js' */
/** @import { ArgReduce, Dot, Extreme, Mean, Norm, Product, Total, Variance } from '../types.js' */
import { reduceFlat } from '../run/flat.js';
import { callOp } from '../run/invoke.js';
import { givesIndex } from '../compile/dtype-rules.js';
import { defineOp, isOneOf } from '../compile/op.js';
import { PLAIN, Settings, along } from '../compile/settings.js';
import { Traced } from '../compile/trace.js';
import { MAX, MIN } from '../generated/codes.js';
import * as ops from '../generated/engine.js';
import { show } from '../basics/messages.js';
import { isScalar } from '../basics/scalars.js';
import { isArrayLike, readFlag, readOptions, readType } from '../operands/options.js';
import { readInteger, readIntegers } from '../basics/shapes.js';
import { publish } from './define.js';

const OPTIONS = ['axis', 'keepDims', 'skipNaN', 'out'];
const WITH_DTYPE = [...OPTIONS, 'dtype'];
const WITH_DDOF = [...OPTIONS, 'ddof'];

/** @type {(name: string, ddof: unknown) => number} */
function readDdof(name, ddof = 0) {
  if (typeof ddof === 'number' && ddof >= 0 && ddof < Infinity) return ddof;
  const Failure = typeof ddof === 'number' ? RangeError : TypeError;
  throw new Failure(`${name}: ddof must be a finite number from 0 up, not ${show(ddof)}`);
}

/**
 * A list of one axis gives that axis.
 * @type {(name: string, axis: unknown) => number | number[] | undefined}
 */
function readAxes(name, axis) {
  if (axis === undefined) return undefined;
  if (typeof axis !== 'object') return readInteger(name, 'axis', axis);
  return Array.isArray(axis) && axis.length === 1
    ? readInteger(name, 'axis', axis[0])
    : readIntegers(name, 'axis', axis);
}

/** @type {(name: string, options: Options, keys: string[]) => Settings} */
function readSettings(name, options, keys) {
  const { axis, skipNaN } = options;
  const axes = readAxes(name, axis);
  const keepDims = readFlag(name, 'keepDims', options.keepDims, false);
  const dtype = keys === WITH_DTYPE ? options.dtype : undefined;
  const ddof = keys === WITH_DDOF ? options.ddof : undefined;
  if (skipNaN === undefined && dtype === undefined && ddof === undefined) {
    if (typeof axes === 'number') return along(axes, keepDims);
    if (axes === undefined && !keepDims) return PLAIN;
  }
  const settings = new Settings();
  settings.axes = typeof axes === 'number' ? [axes] : axes;
  settings.keepDims = keepDims;
  settings.skipNaN = readFlag(name, 'skipNaN', skipNaN, false);
  if (dtype !== undefined) settings.type = readType(name, dtype);
  settings.ddof = readDdof(name, ddof);
  return settings;
}

/**
 * @template Signature
 * @param {string} name
 * @param {OpRow} row
 * @returns {Signature}
 */
function reduction(name, row, keys = OPTIONS) {
  const op = defineOp(name, row);
  const isIndex = givesIndex(op);
  const isExtreme = isOneOf(op, MIN, MAX);
  const gives = isIndex ? 'index' : isExtreme ? 'element' : 'total';
  const mayBeFlat = keys !== WITH_DDOF;
  return publish(name, (x, /** @type {unknown} */ given) => {
    const flat = mayBeFlat && given === undefined ? reduceFlat(op, x, undefined, gives) : undefined;
    if (flat !== undefined) return flat;
    if (isExtreme && (isScalar(given) || isArrayLike(given) || given instanceof Traced)) {
      throw new TypeError(
        `${name}: reduces one array, and takes options such as { axis } or { out }; to compare two operands, use ${name}imum`,
      );
    }
    const options = readOptions(name, given, keys);
    const settings = readSettings(name, options, keys);
    if (isIndex && settings.axes && settings.axes.length !== 1) {
      throw new RangeError(`${name}: takes one axis, or none for the row-major index`);
    }
    return callOp(op, [x], settings, options.out);
  });
}

/**
 * The sum. Its error grows with log n on any axis. Integers under 64 bits give an exact float64.
 * @type {Total}
 */
export const sum = reduction('sum', ops.SUM, WITH_DTYPE);

/**
 * The product. It overflows or underflows only if the answer does, and finite terms with a zero among
 * them give zero. Integers under 64 bits give float64.
 * @type {Product}
 */
export const prod = reduction('prod', ops.PROD);

/**
 * The sum of the squares, as accurate as `sum`.
 * @type {Total}
 */
export const sumSquares = reduction('sumSquares', ops.SUM_SQUARES, WITH_DTYPE);

/**
 * The mean: float64 for integers, and NaN for an empty slice.
 * @type {Mean}
 */
export const mean = reduction('mean', ops.MEAN, WITH_DTYPE);

/**
 * The L2 norm, `sqrt(sumSquares(x))`. It overflows or underflows only if the answer does.
 * @type {Norm}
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
  const flat = given === undefined ? reduceFlat(dotOp, a, b, 'total') : undefined;
  if (flat !== undefined) return flat;
  const options = readOptions('dot', given, WITH_DTYPE);
  return callOp(dotOp, [a, b], readSettings('dot', options, WITH_DTYPE), options.out);
});

/**
 * The squared deviations from the mean, summed and divided by `n - ddof`; NaN if that isn't positive.
 * It stays accurate when the mean is large, and equal finite values give 0.
 * @type {Variance}
 */
export const variance = reduction('variance', ops.VARIANCE, WITH_DDOF);

/**
 * The standard deviation: the square root of `variance`, taken before any float16 rounding.
 * @type {Variance}
 */
export const std = reduction('std', ops.STD, WITH_DDOF);
