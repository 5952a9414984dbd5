// Reads what a caller passed, once, into a checked record.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Placement } from './placements.js' */
/** @import { TypedArray } from '../types.js' */
import {
  FLOAT16,
  TYPES,
  UINT16,
  UINT8,
  typeAliased,
  typeNamed,
  typeOfClass,
} from '../basics/dtypes.js';
import { show, showShape } from '../basics/messages.js';
import { placements } from './placements.js';
import { isScalar } from '../basics/scalars.js';
import { countOf, readInteger, readIntegers, rowMajorStrides } from '../basics/shapes.js';
import { classNameOf, isDetached, lengthOf } from '../basics/typed-arrays.js';

/** What a result is returned as. The highest kind among the operands decides. */
export const SCALAR = 0;
export const ARRAY = 1;
export const TENSOR = 2;

/**
 * @typedef {object} ArrayOperand
 * @property {number} kind
 * @property {TypedArray} data
 * @property {string} className Of `data`.
 * @property {Type} type
 * @property {number[]} shape
 * @property {number[]} stride
 * @property {number} offset
 * @property {number} first The lowest index of `data` that it uses.
 * @property {number} end One past the highest.
 * @property {number} scale 0 unless it is quantised.
 * @property {number} zeroPoint
 * @property {Placement | undefined} placement If an arena made `data`.
 */

/**
 * @typedef {object} UntypedOperand A number, a bigint or a plain array of them.
 * @property {number} kind
 * @property {undefined} data
 * @property {(number | bigint)[] | Float64Array} values A copy, which is packed if it is long and all numbers.
 * @property {boolean} isBig One of them is a bigint.
 * @property {number[]} shape
 */

/** @typedef {ArrayOperand | UntypedOperand} Operand */

/** Up to this length, allocating a typed array costs more than converting a plain one. */
export const SHORT_LIST = 512;

const UNIT_STRIDE = [1];
/** @type {number[]} */
const NO_AXES = [];

/** @type {(data: TypedArray, className: string, type: Type, length: number, shape: number[], placement?: Placement) => ArrayOperand} */
function operandOver(data, className, type, length, shape, placement) {
  return {
    kind: ARRAY,
    data,
    className,
    type,
    shape,
    stride: UNIT_STRIDE,
    offset: 0,
    first: 0,
    end: length,
    scale: 0,
    zeroPoint: 0,
    placement,
  };
}

/** @type {(name: string, data: TypedArray, className: string) => ArrayOperand} */
export function wholeArray(name, data, className) {
  const length = lengthOf(data);
  if (length === 0 && isDetached(data)) {
    throw new TypeError(`${name}: a ${className} is detached, or its buffer has shrunk`);
  }
  return operandOver(data, className, /** @type {Type} */ (typeOfClass(className)), length, [
    length,
  ]);
}

/** @type {(name: string, scale: unknown, zeroPoint: unknown, type: Type, into: { scale: number, zeroPoint: number }) => void} */
export function readQuantization(name, scale, zeroPoint = 0, type, into) {
  if (type.size !== 1) {
    throw new TypeError(`${name}: only int8 and uint8 can have a scale, not ${type.name}`);
  }
  if (typeof scale !== 'number') {
    throw new TypeError(`${name}: scale must be a number, not ${show(scale)}`);
  }
  const rounded = Math.fround(scale);
  if (!(rounded > 0 && rounded < Infinity)) {
    throw new RangeError(`${name}: scale must be positive and finite in float32, not ${scale}`);
  }
  const zero = readInteger(name, 'zeroPoint', zeroPoint);
  if (zero < type.lowest || zero > type.highest) {
    throw new RangeError(`${name}: ${type.name} can't hold a zeroPoint of ${zero}`);
  }
  into.scale = rounded;
  into.zeroPoint = zero;
}

/** @type {(name: string, dtype: unknown) => TypeError} */
export function notADtype(name, dtype) {
  const names = TYPES.map((type) => type.name).join(', ');
  return new TypeError(`${name}: ${show(dtype)} is not a dtype; use one of ${names}`);
}

/** @type {(name: string, operand: ArrayOperand, dtype: unknown) => void} */
function applyDtype(name, operand, dtype) {
  const declared = typeNamed(dtype) ?? typeAliased(dtype);
  if (!declared) throw notADtype(name, dtype);
  if (declared !== operand.type && !(declared === FLOAT16 && operand.type === UINT16)) {
    throw new TypeError(
      `${name}: dtype ${show(dtype)} contradicts data of class ${operand.className}`,
    );
  }
  operand.type = declared;
}

/**
 * Lays `shape` over the whole array, and checks that it stays inside.
 * @type {(name: string, operand: ArrayOperand, shape: number[], stride?: number[], offset?: number) => void}
 */
export function applyLayout(name, operand, shape, stride, offset) {
  const available = operand.end;
  const count = countOf(shape);
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] < 0)
      throw new RangeError(`${name}: shape ${showShape(shape)} has a negative length`);
  }
  if (stride && stride.length !== shape.length) {
    throw new RangeError(
      `${name}: stride ${showShape(stride)} doesn't match shape ${showShape(shape)}`,
    );
  }
  if (!stride && offset === undefined && count !== available) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} has ${count} elements, but data has ${available}`,
    );
  }
  operand.shape = shape;
  operand.stride = stride ?? rowMajorStrides(shape);
  operand.offset = offset ?? 0;
  let first = operand.offset;
  let last = first;
  for (let axis = 0; axis < shape.length; axis++) {
    const reach = operand.stride[axis] * (shape[axis] - 1);
    if (reach < 0) first += reach;
    else last += reach;
  }
  if (count > 0 ? first < 0 || last >= available : operand.offset < 0) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} with stride ${showShape(operand.stride)} and offset ` +
        `${operand.offset} leaves data of length ${available}`,
    );
  }
  operand.first = count > 0 ? first : 0;
  operand.end = count > 0 ? last + 1 : 0;
}

/** @type {(name: string, tensor: Record<string, unknown>) => ArrayOperand} */
function readTensor(name, tensor) {
  const { data, stride: given, offset, scale, zeroPoint } = tensor;
  // On a transformers.js tensor it is a method, and the data is row-major.
  const stride = typeof given === 'function' ? undefined : given;
  const known = placements.get(/** @type {object} */ (data))?.operand;
  const className = known ? known.className : classNameOf(data);
  if (!className) {
    throw new TypeError(`${name}: a tensor's data must be a typed array, not ${show(data)}`);
  }
  if (stride === undefined && tensor.strides !== undefined) {
    throw new TypeError(
      `${name}: give stride, in elements; the unit of strides differs by library`,
    );
  }
  const dtype = tensor.dtype ?? tensor.type;
  const shape = readIntegers(name, 'shape', tensor.shape ?? tensor.dims);
  const steps = stride === undefined ? undefined : readIntegers(name, 'stride', stride);
  const start = offset === undefined ? undefined : readInteger(name, 'offset', offset);

  const operand = known
    ? operandOver(known.data, className, known.type, known.end, shape, known.placement)
    : wholeArray(name, /** @type {TypedArray} */ (data), className);
  operand.kind = TENSOR;
  if (dtype !== undefined && dtype !== operand.type.name) applyDtype(name, operand, dtype);
  applyLayout(name, operand, shape, steps, start);
  if (scale !== undefined || zeroPoint !== undefined) {
    readQuantization(name, scale, zeroPoint, operand.type, operand);
  }
  return operand;
}

/** @type {(value: unknown) => value is Record<string, unknown>} */
export const mayBeTensor = (value) =>
  typeof value === 'object' &&
  value !== null &&
  !ArrayBuffer.isView(value) &&
  !Array.isArray(value);

/** @type {(name: string, value: unknown) => number | bigint} */
export function listEntry(name, value) {
  if (isScalar(value)) return value;
  throw new TypeError(
    `${name}: a plain array must hold only numbers or bigints, not ${show(value)}`,
  );
}

/**
 * Undefined unless every entry is a number.
 * @type {(list: unknown[], length: number) => Float64Array | undefined}
 */
function packNumbers(list, length) {
  // An array of holes may be longer than any memory.
  if (typeof list[length - 1] !== 'number') return undefined;
  const numbers = new Float64Array(length);
  for (let index = 0; index < length; index++) {
    const entry = list[index];
    if (typeof entry !== 'number') return undefined;
    numbers[index] = entry;
  }
  return numbers;
}

/** @type {(name: string, list: unknown[]) => UntypedOperand} */
function readList(name, list) {
  const { length } = list;
  const packed = length > SHORT_LIST ? packNumbers(list, length) : undefined;
  const entries = [];
  let isBig = false;
  for (let index = 0; !packed && index < length; index++) {
    const entry = listEntry(name, list[index]);
    isBig ||= typeof entry === 'bigint';
    entries.push(entry);
  }
  return { kind: ARRAY, data: undefined, values: packed ?? entries, isBig, shape: [length] };
}

/** @type {(value: unknown) => value is Record<string, unknown>} */
export const looksLikeTensor = (value) =>
  typeof value === 'object' && value !== null && 'data' in value;

/**
 * A typed array or a tensor.
 * @type {(name: string, value: unknown, expected?: string) => ArrayOperand}
 */
export function readArray(name, value, expected = 'a typed array or a tensor') {
  if (ArrayBuffer.isView(value)) {
    const known = placements.get(value);
    if (known) return known.operand;
    const className = classNameOf(value);
    if (className) return wholeArray(name, /** @type {TypedArray} */ (value), className);
  } else if (looksLikeTensor(value)) {
    return readTensor(name, value);
  }
  throw new TypeError(`${name}: expected ${expected}, not ${show(value)}`);
}

/** @type {(value: unknown) => value is number | bigint | unknown[]} */
export const isUntyped = (value) => isScalar(value) || Array.isArray(value);

/** @type {(name: string, value: number | bigint | unknown[]) => UntypedOperand} */
export function readUntyped(name, value) {
  if (!isScalar(value)) return readList(name, value);
  const isBig = typeof value === 'bigint';
  return { kind: SCALAR, data: undefined, values: [value], isBig, shape: NO_AXES };
}

/** @type {(name: string, value: unknown) => Operand} */
export function readOperand(name, value) {
  if (isUntyped(value)) return readUntyped(name, value);
  return readArray(name, value, 'a typed array, a tensor, a number or an array of numbers');
}

/**
 * Whether it is pixels that count as float32 where floats are taken.
 * @param {ArrayOperand} operand
 */
export const isClamped = (operand) =>
  operand.type === UINT8 && operand.className === 'Uint8ClampedArray' && !operand.scale;
