// Views share their source's data, and keep its dtype and quantisation.
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Reshape, Slice, Tensor, Transpose, Unstack, Windows } from '../types.js' */
import { refuseTraced } from '../compile/trace.js';
import { showShape } from '../basics/messages.js';
import { LW_MAX_RANK } from '../generated/engine.js';
import { readArray } from '../operands/operand.js';
import { readOptions } from '../operands/options.js';
import {
  axisBits,
  countOf,
  isRowMajor,
  readInteger,
  readIntegers,
  resolveAxis,
  rowMajorStrides,
} from '../basics/shapes.js';
import { lengthOf } from '../basics/typed-arrays.js';

/** @type {(name: string, x: unknown) => ArrayOperand} */
function readSource(name, x) {
  refuseTraced(name, x);
  return readArray(name, x);
}

/**
 * Has `stride` and `offset` only where they say something.
 * @type {(source: ArrayOperand, shape: number[], stride: number[], offset: number) => Tensor}
 */
function viewOf({ data, type, scale, zeroPoint }, shape, stride, offset) {
  const fills = offset === 0 && countOf(shape) === lengthOf(data) && isRowMajor(shape, stride);
  return {
    data,
    shape,
    dtype: type.name,
    ...(!fills && { stride, offset }),
    ...(scale > 0 && { scale, zeroPoint }),
  };
}

/**
 * The strides that visit the source's elements in the same order, if there are any. Each new axis, from
 * the last, takes its share of a run of source axes whose elements are evenly spaced.
 * @type {(source: ArrayOperand, shape: number[]) => number[] | undefined}
 */
function stridesFor(source, shape) {
  const stride = rowMajorStrides(shape);
  if (isRowMajor(source.shape, source.stride)) return stride;
  let from = source.shape.length;
  let run = 1;
  let step = 1;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    while (run % shape[axis] !== 0) {
      if (source.shape[--from] === 1) continue;
      if (run === 1) step = source.stride[from];
      if (source.stride[from] !== step * run) return undefined;
      run *= source.shape[from];
    }
    stride[axis] = step;
    step *= shape[axis];
    run /= shape[axis];
  }
  return stride;
}

/** @type {(name: string, x: unknown, lengths: unknown) => Tensor} */
function withShape(name, x, lengths) {
  const wanted = readIntegers(name, 'shape', lengths);
  const source = readSource(name, x);
  const count = countOf(source.shape);
  const free = wanted.indexOf(-1);
  const shape = wanted.map((length, axis) =>
    axis === free ? Math.abs(count / countOf(wanted)) : length,
  );
  if (shape.some((length) => !Number.isInteger(length) || length < 0) || countOf(shape) !== count) {
    throw new RangeError(`${name}: ${showShape(source.shape)} can't become ${showShape(wanted)}`);
  }
  const stride = stridesFor(source, shape);
  if (!stride) {
    throw new RangeError(
      `${name}: no strides give this view shape ${showShape(shape)}; cast it to its own dtype to copy it`,
    );
  }
  return viewOf(source, shape, stride, source.offset);
}

/**
 * A row-major tensor over `data`, which the shape must fill exactly. One length may be -1 for "the rest".
 *
 * @example lw.tensor(pixels, [height, width, 4])
 */
export const tensor = /** @type {Reshape} */ ((data, shape) => withShape('tensor', data, shape));

/**
 * The same elements in another shape, in which one length may be -1 for "the rest". It never copies,
 * so it throws a RangeError where no strides can express the result, as in flattening a transpose.
 */
export const reshape = /** @type {Reshape} */ ((x, shape) => withShape('reshape', x, shape));

/** A view whose axis i is axis `axes[i]` of `x`. Without `axes`, their order is reversed. */
export const transpose = /** @type {Transpose} */ (
  (x, axes) => {
    const given = axes === undefined ? undefined : readIntegers('transpose', 'axes', axes);
    const source = readSource('transpose', x);
    const { shape, stride } = source;
    if (axisBits('transpose', given, shape) !== (1 << shape.length) - 1) {
      throw new RangeError(`transpose: axes must name every axis of shape ${showShape(shape)}`);
    }
    const order = (given ?? shape.map((_, axis) => -1 - axis)).map((axis) =>
      resolveAxis('transpose', axis, shape),
    );
    const permute = (/** @type {number[]} */ list) => order.map((axis) => list[axis]);
    return viewOf(source, permute(shape), permute(stride), source.offset);
  }
);

/** A view of `x[start:end:step]` along one axis, by Python's rules. */
export const slice = /** @type {Slice} */ (
  (x, axis, start, end, step = 1) => {
    const source = readSource('slice', x);
    const along = resolveAxis('slice', readInteger('slice', 'axis', axis), source.shape);
    if (readInteger('slice', 'step', step) === 0) throw new RangeError("slice: step can't be 0");
    const length = source.shape[along];
    const [least, most] = step > 0 ? [0, length] : [-1, length - 1];

    /** @type {(what: string, bound: unknown, fallback: number) => number} */
    function resolve(what, bound, fallback) {
      if (bound === undefined || bound === null) return fallback;
      const index =
        bound === Infinity || bound === -Infinity ? bound : readInteger('slice', what, bound);
      return Math.min(Math.max(index < 0 ? index + length : index, least), most);
    }

    const from = resolve('start', start, step > 0 ? least : most);
    const to = resolve('end', end, step > 0 ? most : least);
    const shape = source.shape.slice();
    const stride = source.stride.slice();
    shape[along] = Math.max(Math.ceil((to - from) / step), 0);
    const offset = source.offset + (countOf(shape) ? from * stride[along] : 0);
    if (shape[along] > 1 && stride[along]) stride[along] *= step;
    return viewOf(source, shape, stride, offset);
  }
);

/**
 * One view for each index of an axis, the first by default, without that axis. They don't overlap, so
 * they may be the inputs and outputs of one call.
 *
 * @example const [r, g, b, a] = lw.unstack(lw.tensor(pixels, [-1, 4]), 1);
 */
export const unstack = /** @type {Unstack} */ (
  (x, axis = 0) => {
    const source = readSource('unstack', x);
    const { shape, stride, offset } = source;
    const along = resolveAxis('unstack', readInteger('unstack', 'axis', axis), shape);
    const step = countOf(shape) && stride[along];
    const others = (/** @type {number[]} */ list) => list.filter((_, at) => at !== along);
    return Array.from({ length: shape[along] }, (_, index) =>
      viewOf(source, others(shape), others(stride), offset + index * step),
    );
  }
);

/** @type {(what: string, value: unknown) => number} */
function readWindowLength(what, value) {
  const length = readInteger('windows', what, value);
  if (length < 1) throw new RangeError(`windows: ${what} must be at least 1, not ${length}`);
  return length;
}

/**
 * A view of the windows of `size` elements along an axis. That axis counts the windows that fit,
 * possibly none, and a new last axis runs along each.
 *
 * @example const movingAverage = lw.mean(lw.windows(prices, 20), { axis: -1 });
 */
export const windows = /** @type {Windows} */ (
  (x, size, options) => {
    const { axis = -1, step = 1 } = readOptions('windows', options, ['step', 'axis']);
    const source = readSource('windows', x);
    const along = resolveAxis('windows', readInteger('windows', 'axis', axis), source.shape);
    const shape = [...source.shape, readWindowLength('size', size)];
    const stride = [...source.stride, source.stride[along]];
    const hop = readWindowLength('step', step);
    if (shape.length > LW_MAX_RANK) {
      throw new RangeError(`windows: it adds an axis, but the highest rank is ${LW_MAX_RANK}`);
    }
    shape[along] = Math.max(Math.floor((shape[along] - size) / hop) + 1, 0);
    if (shape[along] > 1) stride[along] *= hop;
    return viewOf(source, shape, stride, source.offset);
  }
);

/**
 * A view that repeats `x` to fill a shape, by NumPy's rules, with strides of 0. `cast` it for a copy.
 *
 * @example const tiled = lw.cast(lw.broadcastTo(row, [100, row.length]), 'float32');
 */
export const broadcastTo = /** @type {Reshape} */ (
  (x, lengths) => {
    const shape = readIntegers('broadcastTo', 'shape', lengths);
    const source = readSource('broadcastTo', x);
    const added = shape.length - source.shape.length;
    const fits = source.shape.every(
      (length, axis) => length === 1 || length === shape[axis + added],
    );
    if (added < 0 || !fits || shape.some((length) => length < 0)) {
      throw new RangeError(
        `broadcastTo: ${showShape(source.shape)} doesn't broadcast to ${showShape(shape)}`,
      );
    }
    const stride = shape.map((length, axis) =>
      length === source.shape[axis - added] ? source.stride[axis - added] : 0,
    );
    return viewOf(source, shape, stride, source.offset);
  }
);
