// What each result of a call looks like, and whether `out` can take it.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Value } from './program.js' */
/** @import { Step } from './trace.js' */
import { FLOAT16, FLOAT32, INT64 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { ARRAY, SCALAR, TENSOR, isClamped, wholeArray } from '../operands/operand.js';
import { countOf, overlapsItself, rowMajorStrides, sameShape } from '../basics/shapes.js';
import { classNamed } from '../basics/typed-arrays.js';
import { givesIndex, readsPixelsAsFloats } from './dtype-rules.js';
import { isReduction } from './op.js';

/**
 * @typedef {object} Result
 * @property {number} kind How it is returned when there is no `out`.
 * @property {Type} type As stored.
 * @property {string} className
 * @property {number[]} shape
 * @property {number[]} stride
 * @property {number} scale
 * @property {number} zeroPoint
 * @property {boolean} isIndex
 * @property {boolean} allowsInPlace
 */

/** @type {(value: Value, step: Step | undefined) => number[]} */
function shapeOf({ shape, axes = 0 }, step) {
  if (!step) return shape;
  const { k, keepDims } = step.settings;
  const along = (/** @type {number} */ axis) => (axes >> axis) & 1;
  if (k !== undefined) {
    const length = countOf(shape.filter((_, axis) => along(axis)));
    if (k < 0 || k > length)
      throw new RangeError(`${step.label}: k is ${k}, outside 0 to ${length}`);
    return shape.map((length, axis) => (along(axis) ? k : length));
  }
  if (!isReduction(step.op)) return shape;
  return keepDims
    ? shape.map((length, axis) => (along(axis) ? 1 : length))
    : shape.filter((_, axis) => !along(axis));
}

/** @type {(label: string, value: Value, type: Type, mayBeEmpty: boolean) => void} */
function checkIndexType(label, { shape, axes = 0 }, type, mayBeEmpty) {
  const length = countOf(shape.filter((_, axis) => (axes >> axis) & 1));
  if (length === 0 && !mayBeEmpty) {
    throw new RangeError(
      `${label}: shape ${showShape(shape)} has empty slices, which have no index`,
    );
  }
  if (length - 1 > type.highest) {
    throw new RangeError(
      `${label}: ${type.name} is too narrow for indices into ${length} elements; pass a wider out`,
    );
  }
}

/**
 * Takes on `out`'s type, layout and quantisation, if it can hold the result.
 * @type {(label: string, result: Result, out: ArrayOperand, roundsPixels: boolean) => void}
 */
function adoptOut(label, result, out, roundsPixels) {
  const quantises = result.type === FLOAT32 && (out.scale > 0 || (roundsPixels && isClamped(out)));
  const sameScale =
    !out.scale || (out.scale === result.scale && out.zeroPoint === result.zeroPoint);
  const fits = result.isIndex ? !out.type.isFloat : out.type === result.type;
  if (!quantises && !(fits && sameScale)) {
    const given = out.scale
      ? `quantised with scale ${out.scale} and zeroPoint ${out.zeroPoint}`
      : out.type.name;
    const wanted = result.isIndex ? 'an integer' : result.type.name;
    throw new TypeError(
      `${label}: the result is ${wanted}, but out is ${given}; convert it with cast`,
    );
  }
  if (
    out.kind === ARRAY ? out.end !== countOf(result.shape) : !sameShape(out.shape, result.shape)
  ) {
    throw new RangeError(
      `${label}: the result has shape ${showShape(result.shape)}, but out has ${showShape(out.shape)}`,
    );
  }
  if (overlapsItself(out.shape, out.stride)) {
    throw new RangeError(
      `${label}: out's stride ${showShape(out.stride)} makes its elements overlap`,
    );
  }
  result.type = out.type;
  if (out.kind === TENSOR) result.stride = out.stride;
  if (quantises) [result.scale, result.zeroPoint] = [out.scale || 1, out.zeroPoint];
}

/** @type {(name: string, value: Value & { type: Type }, out: ArrayOperand | undefined) => Result} */
export function describeResult(name, value, out) {
  const step = 'op' in value.expression ? value.expression : undefined;
  const { axes, keepDims, scale = 0, zeroPoint = 0, type: storage } = step?.settings ?? {};
  const reduces = step !== undefined && isReduction(step.op);
  const isIndex = step !== undefined && givesIndex(step);
  const kind = reduces ? (axes || keepDims ? TENSOR : SCALAR) : value.kind;
  const type = isIndex && kind === SCALAR ? INT64 : (storage ?? value.type);
  const shape = shapeOf(value, step);
  /** @type {Result} */
  const result = {
    kind,
    type,
    className: type === FLOAT16 && value.isNativeHalf ? 'Float16Array' : type.Array.name,
    shape,
    stride: rowMajorStrides(shape),
    scale,
    zeroPoint,
    isIndex,
    allowsInPlace: !reduces && step?.op.form !== 'topk',
  };
  const label = step?.label ?? name;
  if (out) adoptOut(label, result, out, !step || readsPixelsAsFloats(step.op));
  if (isIndex) checkIndexType(label, value, result.type, !reduces);
  return result;
}

/** @type {(name: string, result: Result) => ArrayOperand} */
export function allocate(name, { className, type, shape }) {
  try {
    const operand = wholeArray(name, new (classNamed(className))(countOf(shape)), className);
    operand.type = type;
    return operand;
  } catch (cause) {
    throw new RangeError(
      `${name}: no memory for a ${type.name} result of shape ${showShape(shape)}`,
      { cause },
    );
  }
}

/**
 * What the caller gets for a result in a new array.
 * @type {(result: Result, operand: ArrayOperand) => unknown}
 */
export function present({ kind, type, shape, scale, zeroPoint }, { data }) {
  if (kind === ARRAY) return data;
  const tensor = { data, shape: shape.slice(), dtype: type.name };
  return scale ? { ...tensor, scale, zeroPoint } : tensor;
}
