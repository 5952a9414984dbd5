// The arrays of a job: its inputs with their dtypes, and outputs of the shapes that its function works out.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
import { FLOAT16, FLOAT32, FLOAT64, INT32, INT64 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { halfToNumber } from '../basics/scalars.js';
import { MAX_ELEMENTS, countOf, rowMajorStrides } from '../basics/shapes.js';
import { checkOutLayout, wrongOutType } from '../compile/results.js';
import { refuseTraced } from '../compile/trace.js';
import { LW_MAX_RANK } from '../generated/engine.js';
import { ARRAY, TENSOR, isClamped, readArray, readOperand } from '../operands/operand.js';
import { allocate, present } from './arrays.js';
import { newListArray } from './numbers.js';

/** @type {(name: string, shape: number[]) => void} */
function checkShape(name, shape) {
  if (shape.length > LW_MAX_RANK || countOf(shape) > MAX_ELEMENTS) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} is past the limit of ${LW_MAX_RANK} axes and ${MAX_ELEMENTS} elements`,
    );
  }
}

/** @type {(name: string, value: unknown) => Operand} */
export function readInput(name, value) {
  refuseTraced(name, value);
  const operand = readOperand(name, value);
  checkShape(name, operand.shape);
  return operand;
}

/**
 * A number or a plain array takes `type`, or else float64, or int64 if it has a bigint.
 * @type {(name: string, operand: Operand, type?: Type) => ArrayOperand}
 */
export function asArray(name, operand, type) {
  if (operand.data) return operand;
  const { kind, shape, values, isBig } = operand;
  const view = { type: type ?? (isBig ? INT64 : FLOAT64) };
  const array = newListArray({ label: name, view, reading: undefined }, values);
  return { ...array, kind, shape, stride: rowMajorStrides(shape) };
}

/**
 * The dtype that an array counts as.
 * @param {ArrayOperand} array
 */
export const valueTypeOf = (array) => (array.scale ? FLOAT32 : array.type);

/**
 * Makes a Uint8ClampedArray count as float32.
 * @type {(array: ArrayOperand) => ArrayOperand}
 */
export const pixelsAsFloats = (array) => (isClamped(array) ? { ...array, scale: 1 } : array);

/**
 * What numbers and plain arrays take if no input has a dtype.
 * @param {ArrayOperand | undefined} out
 */
export const typeImpliedBy = (out) => out && valueTypeOf(pixelsAsFloats(out));

/** @type {(name: string, out: unknown) => ArrayOperand | undefined} */
export const readOutArray = (name, out) =>
  out === undefined ? out : readArray(name, out, 'a typed array or a tensor as out');

/**
 * The same elements in another layout. A spread would take several times as long.
 * @type {(array: ArrayOperand, shape: number[], stride: number[]) => ArrayOperand}
 */
export const withLayout = (array, shape, stride) => ({
  kind: array.kind,
  data: array.data,
  className: array.className,
  type: array.type,
  shape,
  stride,
  offset: array.offset,
  first: array.first,
  end: array.end,
  scale: array.scale,
  zeroPoint: array.zeroPoint,
  placement: array.placement,
});

/**
 * `out` in that shape, or a new array.
 * @type {(name: string, out: ArrayOperand | undefined, shape: number[], type: Type, className: string) => ArrayOperand}
 */
function outputOf(name, out, shape, type, className) {
  checkShape(name, shape);
  if (out) checkOutLayout(name, shape, out);
  if (out && (out.kind === TENSOR || shape.length === 1)) return out;
  return withLayout(out ?? allocate(name, type, className, shape), shape, rowMajorStrides(shape));
}

/**
 * For values that are computed in `type`. A new float16 one is stored as `like` is.
 * @type {(name: string, out: ArrayOperand | undefined, shape: number[], type: Type, like?: ArrayOperand) => ArrayOperand}
 */
export function computedOutput(name, out, shape, type, like) {
  if (out && type === FLOAT32) out = pixelsAsFloats(out);
  if (out && valueTypeOf(out) !== type) throw wrongOutType(name, type.name, out);
  const className = type === FLOAT16 && like?.type === type ? like.className : type.className;
  return outputOf(name, out, shape, type, className);
}

/**
 * For elements of `source` that are only moved. They keep their class and quantisation, but `out` may
 * quantise float32.
 * @type {(name: string, out: ArrayOperand | undefined, shape: number[], source: ArrayOperand) => ArrayOperand}
 */
export function movedOutput(name, out, shape, { type, className, scale, zeroPoint }) {
  if (type === FLOAT32) return computedOutput(name, out, shape, type);
  if (
    out &&
    (out.type !== type || (out.scale && (out.scale !== scale || out.zeroPoint !== zeroPoint)))
  ) {
    throw wrongOutType(
      name,
      scale ? `${type.name} with scale ${scale} and zeroPoint ${zeroPoint}` : type.name,
      out,
    );
  }
  const output = outputOf(name, out, shape, type, className);
  return scale ? { ...output, scale, zeroPoint } : output;
}

/**
 * The dtype of indices or counts up to `largest`.
 * @type {(name: string, out: ArrayOperand | undefined, largest: number) => Type}
 */
export function indexType(name, out, largest) {
  if (out && valueTypeOf(out).isFloat) throw wrongOutType(name, 'an integer', out);
  const type = out?.type ?? INT32;
  if (largest > type.highest) {
    throw new RangeError(
      `${name}: ${type.name} is too narrow for results up to ${largest}; pass a wider out`,
    );
  }
  return type;
}

/** @type {(name: string, out: ArrayOperand | undefined, shape: number[], largest: number) => ArrayOperand} */
export function indexOutput(name, out, shape, largest) {
  const type = indexType(name, out, largest);
  return outputOf(name, out, shape, type, type.className);
}

/**
 * What the caller gets for a new output: a typed array where that says it all, and else a tensor.
 * @type {(output: ArrayOperand, hasTensor: boolean) => unknown}
 */
export function presentOutput(output, hasTensor) {
  const { shape, scale, type, className } = output;
  const isRawHalf = type === FLOAT16 && className === type.className;
  const isTensor = hasTensor || scale > 0 || isRawHalf || shape.length !== 1;
  return present({ kind: isTensor ? TENSOR : ARRAY, shape }, output);
}

/**
 * The same, for a result that is one number.
 * @param {ArrayOperand} output
 */
export const presentNumber = ({ data, type, className }) =>
  type === FLOAT16 && className === type.className ? halfToNumber(Number(data[0])) : data[0];
