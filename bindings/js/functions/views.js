// Views share their source's data, and keep its dtype and quantisation.
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Reshape, Slice, Tensor, Transpose } from '../types.js' */
import { refuseTraced } from '../compile/trace.js';
import { showShape } from '../basics/messages.js';
import { readArray } from '../operands/operand.js';
import {
  axisBits,
  countOf,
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

/** @type {(shape: number[], stride: number[]) => boolean} */
function isRowMajor(shape, stride) {
  const expected = rowMajorStrides(shape);
  return (
    countOf(shape) === 0 ||
    shape.every((length, axis) => length === 1 || stride[axis] === expected[axis])
  );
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

/** @type {(name: string, x: unknown, lengths: unknown) => Tensor} */
function withShape(name, x, lengths) {
  const wanted = readIntegers(name, 'shape', lengths);
  const source = readSource(name, x);
  const count = countOf(source.shape);
  const free = name === 'reshape' ? wanted.indexOf(-1) : -1;
  const shape = wanted.map((length, axis) =>
    axis === free ? Math.abs(count / countOf(wanted)) : length,
  );
  if (shape.some((length) => !Number.isInteger(length) || length < 0) || countOf(shape) !== count) {
    throw new RangeError(`${name}: ${showShape(source.shape)} can't become ${showShape(wanted)}`);
  }
  if (!isRowMajor(source.shape, source.stride)) {
    throw new RangeError(`${name}: the view is not row-major; cast it to its own dtype to copy it`);
  }
  return viewOf(source, shape, rowMajorStrides(shape), source.offset);
}

/**
 * A row-major tensor over `data`, which the shape must fill exactly.
 *
 * @example lw.tensor(pixels, [height, width, 4])
 */
export const tensor = /** @type {Reshape} */ ((data, shape) => withShape('tensor', data, shape));

/**
 * The same elements in another shape, in which one length may be -1 for "the rest". It never copies,
 * so `x` must be row-major.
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
