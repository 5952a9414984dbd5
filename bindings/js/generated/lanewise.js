// Generated from bindings/js by `npm run build:js`. Do not edit.
import { scalar } from './scalar.js';
import { simd } from './simd.js';

/** @import { DType, TypedArray } from './types.js' */

/**
 * @typedef {object} Type What the binding knows of a dtype.
 * @property {DType} name
 * @property {number} code Its `lw_dtype`.
 * @property {number} size In bytes.
 * @property {ArrayClass} Array Holds its elements; for float16, as raw bits.
 * @property {boolean} isFloat
 * @property {boolean} isBig Its elements are bigints.
 * @property {number | bigint} lowest
 * @property {number | bigint} highest
 */

/**
 * @typedef {{
 *   new (length: number): TypedArray,
 *   new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray,
 *   BYTES_PER_ELEMENT: number,
 * }} ArrayClass
 */

/**
 * In the order of their codes.
 * @type {Type[]}
 */
const TYPES = [];

/** @type {(name: DType, Class: unknown, lowest?: number | bigint, highest?: number | bigint) => Type} */
function define(name, Class, lowest = -Infinity, highest = Infinity) {
  const Array = /** @type {ArrayClass} */ (Class);
  const size = Array.BYTES_PER_ELEMENT;
  const isFloat = highest === Infinity;
  const isBig = typeof highest === 'bigint';
  const type = { name, code: TYPES.length + 1, size, Array, isFloat, isBig, lowest, highest };
  TYPES.push(type);
  return type;
}

const FLOAT16 = define('float16', Uint16Array);
const FLOAT32 = define('float32', Float32Array);
const FLOAT64 = define('float64', Float64Array);
define('int8', Int8Array, -128, 127);
const UINT8 = define('uint8', Uint8Array, 0, 255);
const INT16 = define('int16', Int16Array, -32768, 32767);
const UINT16 = define('uint16', Uint16Array, 0, 65535);
const INT32 = define('int32', Int32Array, -2147483648, 2 ** 31 - 1);
define('uint32', Uint32Array, 0, 2 ** 32 - 1);
const INT64 = define('int64', BigInt64Array, -(2n ** 63n), 2n ** 63n - 1n);
const UINT64 = define('uint64', BigUint64Array, 0n, 2n ** 64n - 1n);

const byName = new Map(TYPES.map((type) => [/** @type {unknown} */ (type.name), type]));

/** The names that scijs's ndarray gives to some dtypes. */
const aliases = new Map([
  [/** @type {unknown} */ ('uint8_clamped'), UINT8],
  ['buffer', UINT8],
  ['bigint64', INT64],
  ['biguint64', UINT64],
]);

/** @type {Map<string | undefined, Type>} */
const byClassName = new Map([
  ...TYPES.map((type) => /** @type {const} */ ([type.Array.name, type])),
  ['Float16Array', FLOAT16],
  ['Uint8ClampedArray', UINT8],
]);

/** @param {unknown} name */
const typeNamed = (name) => byName.get(name);

/** @param {unknown} name */
const typeAliased = (name) => aliases.get(name);

/** @param {string | undefined} className */
const typeOfClass = (className) => byClassName.get(className);

/**
 * The integer type of twice (1) or half (-1) the width, if there is one.
 * @param {Type} type
 * @param {1 | -1} direction
 */
function resized(type, direction) {
  const other = TYPES[type.code - 1 + 2 * direction];
  return type.isFloat || !other || other.isFloat ? undefined : other;
}

// The built-in getters work on arrays from any realm, and a subclass can't make them lie.
/** @import { ArrayClass } from './dtypes.js' */
/** @import { TypedArray } from './types.js' */

const prototype = Object.getPrototypeOf(Uint8Array.prototype);

/** @param {PropertyKey} key */
const getter = (key) =>
  /** @type {() => never} */ (Object.getOwnPropertyDescriptor(prototype, key)?.get);

const getClassName = getter(Symbol.toStringTag);
const getLength = getter('length');
const getBuffer = getter('buffer');
const getByteOffset = getter('byteOffset');
const { at, set } = prototype;

/**
 * Such as 'Float32Array', or undefined for anything but a typed array.
 * @type {(value: unknown) => string | undefined}
 */
const classNameOf = (value) => getClassName.call(value);

/** @type {(array: TypedArray) => number} */
const lengthOf = (array) => getLength.call(array);

/** @type {(array: TypedArray) => ArrayBufferLike} */
const bufferOf = (array) => getBuffer.call(array);

/** @type {(array: TypedArray) => number} */
const byteOffsetOf = (array) => getByteOffset.call(array);

/** @type {(to: TypedArray, from: TypedArray, index?: number) => void} */
const copyInto = (to, from, index) => set.call(to, from, index);

/**
 * Whether the buffer is detached, or has shrunk past a view of fixed length.
 * @param {TypedArray} array
 */
function isDetached(array) {
  if (lengthOf(array) > 0) return false;
  try {
    at.call(array, 0);
    return false;
  } catch {
    return true;
  }
}

/**
 * The built-in class of that name.
 * @param {string} className
 * @returns {ArrayClass}
 */
const classNamed = (className) => Reflect.get(globalThis, className);

// How values appear in error messages.

/** @param {readonly number[]} shape */
const showShape = (shape) => `[${shape.join(', ')}]`;

/**
 * Runs none of the value's own code.
 * @param {unknown} value
 */
function show(value) {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : (classNameOf(value) ?? 'an object');
}

// Which arrays live in arenas.
/** @import { Repeat } from '../call/repeat.js' */
/** @import { ArrayOperand } from '../operand.js' */
/** @import { Machine } from './machine.js' */

/**
 * @typedef {object} Placement Where an arena's array is.
 * @property {Machine} machine
 * @property {number} address
 * @property {ArrayOperand} operand The whole array, which can't change.
 * @property {Repeat[]} repeats The last calls that led with it.
 */

/**
 * Each arena's machine, by its buffer. The entry is all that keeps the machine alive.
 * @type {WeakMap<object, Machine>}
 */
const machines = new WeakMap();

/**
 * The arrays that arenas have handed out. One look-up here costs less than an array's getters do.
 * @type {WeakMap<object, Placement>}
 */
const placements = new WeakMap();

// Numbers and bigints, as elements of a dtype.
/** @import { Type } from './dtypes.js' */

/** @type {(value: unknown) => value is number | bigint} */
const isScalar = (value) => typeof value === 'number' || typeof value === 'bigint';

/** @param {number} bits */
function halfToNumber(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const finite = exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24;
  const magnitude = exponent < 31 ? finite : fraction ? NaN : Infinity;
  return bits >> 15 ? -magnitude : magnitude;
}

/** @param {number} value */
function numberToHalf(value) {
  if (Number.isNaN(value)) return 0x7e00;
  const magnitude = Math.min(Math.abs(value), 65536);
  let exponent = -14;
  while (magnitude >= 2 ** (exponent + 1)) exponent++;
  // Adding 2^52 rounds to even. The significand's leading bit adds one to the exponent field.
  const significand = magnitude * 2 ** (10 - exponent) + 2 ** 52 - 2 ** 52;
  return (value < 0 || Object.is(value, -0) ? 0x8000 : 0) + ((exponent + 14) << 10) + significand;
}

/**
 * Rounds to odd, so that rounding again to a narrower float is still correct.
 * @param {bigint} value
 */
function toOddNumber(value) {
  const excess = BigInt(Math.max(value.toString(2).length - 50, 0));
  const kept = value >> excess;
  return Number((kept << excess === value ? kept : kept | 1n) << excess);
}

/**
 * What to store in an array of `type`.
 * @type {(name: string, value: number | bigint, type: Type) => number | bigint}
 */
function toElement(name, value, type) {
  if (type.isFloat) {
    const real = typeof value === 'number' || type === FLOAT64 ? Number(value) : toOddNumber(value);
    return type === FLOAT16 ? numberToHalf(real) : real;
  }
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole || value < type.lowest || value > type.highest) {
    throw new RangeError(`${name}: ${type.name} can't hold ${show(value)} exactly`);
  }
  return type.isBig ? BigInt(value) : Number(value);
}

const MAX_RANK = 8;

/** One call works on at most this many elements, which is about a minute's work. */
const MAX_ELEMENTS = 2 ** 36;

/** @param {readonly number[]} shape */
function countOf(shape) {
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis];
  return count;
}

/** @param {readonly number[]} shape */
function rowMajorStrides(shape) {
  const stride = new Array(shape.length);
  for (let axis = shape.length - 1, step = 1; axis >= 0; axis--) {
    stride[axis] = step;
    step *= shape[axis];
  }
  return stride;
}

/** @type {(a: readonly number[], b: readonly number[]) => boolean} */
function sameShape(a, b) {
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

/** @type {(name: string, a: number[], b: number[]) => number[]} */
function broadcast(name, a, b) {
  const [long, short] = a.length < b.length ? [b, a] : [a, b];
  return long.map((length, axis) => {
    const other = short[axis - long.length + short.length] ?? 1;
    if (length !== other && length !== 1 && other !== 1) {
      throw new RangeError(`${name}: shapes ${showShape(a)} and ${showShape(b)} don't broadcast`);
    }
    return length === 1 ? other : length;
  });
}

/** @type {(name: string, what: string, value: unknown) => number} */
function readInteger(name, what, value) {
  if (Number.isSafeInteger(value)) return /** @type {number} */ (value) + 0; // Clears the sign of -0.
  const Failure = typeof value === 'number' ? RangeError : TypeError;
  throw new Failure(`${name}: ${what} must be an integer, not ${show(value)}`);
}

/**
 * A copy of a shape, strides or axes.
 * @type {(name: string, what: string, list: unknown) => number[]}
 */
function readIntegers(name, what, list) {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && 'length' in list)) {
    throw new TypeError(`${name}: ${what} must be an array of integers, not ${show(list)}`);
  }
  const entries = /** @type {ArrayLike<unknown>} */ (list);
  const rank = entries.length;
  if (rank > MAX_RANK) {
    throw new RangeError(
      `${name}: ${what} has ${rank} entries, but the highest rank is ${MAX_RANK}`,
    );
  }
  const integers = new Array(rank);
  for (let axis = 0; axis < rank; axis++) integers[axis] = readInteger(name, what, entries[axis]);
  return integers;
}

/**
 * Counts a negative axis from the end.
 * @type {(name: string, axis: number, shape: readonly number[]) => number}
 */
function resolveAxis(name, axis, shape) {
  if (axis < -shape.length || axis >= shape.length) {
    throw new RangeError(`${name}: axis ${axis} is out of range for shape ${showShape(shape)}`);
  }
  return axis < 0 ? axis + shape.length : axis;
}

/**
 * The axes as bits; all of them if none are given.
 * @type {(name: string, axes: number[] | undefined, shape: readonly number[]) => number}
 */
function axisBits(name, axes, shape) {
  let bits = axes ? 0 : (1 << shape.length) - 1;
  for (const axis of axes ?? []) {
    const bit = 1 << resolveAxis(name, axis, shape);
    if (bits & bit) throw new RangeError(`${name}: axis ${axis} is given twice`);
    bits |= bit;
  }
  return bits;
}

/**
 * Whether two indices may share an element: each stride must pass the span of the smaller ones.
 * @type {(shape: readonly number[], stride: readonly number[]) => boolean}
 */
function overlapsItself(shape, stride) {
  const axes = shape.map((length, axis) => ({ length, step: Math.abs(stride[axis]) }));
  let span = 0;
  for (const { length, step } of axes.sort((a, b) => a.step - b.step)) {
    if (length > 1 && step <= span) return countOf(shape) > 0;
    span += step * (length - 1);
  }
  return false;
}

// Reads what a caller passed, once, into a checked record.
/** @import { Type } from './dtypes.js' */
/** @import { Placement } from './runtime/placements.js' */
/** @import { TypedArray } from './types.js' */

/** What a result is returned as. The highest kind among the operands decides. */
const SCALAR = 0;
const ARRAY = 1;
const TENSOR = 2;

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
 * @property {(number | bigint)[]} values
 * @property {number[]} shape
 */

/** @typedef {ArrayOperand | UntypedOperand} Operand */

const UNIT_STRIDE = [1];
/** @type {number[]} */
const NO_AXES = [];

/** @type {(data: TypedArray, className: string, type: Type, length: number, placement?: Placement) => ArrayOperand} */
function operandOver(data, className, type, length, placement) {
  return {
    kind: ARRAY,
    data,
    className,
    type,
    shape: [length],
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
function wholeArray(name, data, className) {
  const length = lengthOf(data);
  if (length === 0 && isDetached(data)) {
    throw new TypeError(`${name}: a ${className} is detached, or its buffer has shrunk`);
  }
  return operandOver(data, className, /** @type {Type} */ (typeOfClass(className)), length);
}

/** @type {(name: string, scale: unknown, zeroPoint: unknown, type: Type) => [number, number]} */
function readQuantization(name, scale, zeroPoint = 0, type) {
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
  return [rounded, zero];
}

/** @type {(name: string, operand: ArrayOperand, dtype: unknown) => void} */
function applyDtype(name, operand, dtype) {
  const declared = typeNamed(dtype) ?? typeAliased(dtype);
  if (!declared) throw new TypeError(`${name}: ${show(dtype)} is not a dtype`);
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
function applyLayout(name, operand, shape, stride, offset) {
  const available = operand.end;
  const count = countOf(shape);
  for (const length of shape) {
    if (length < 0)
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
  const { data, stride, offset, scale, zeroPoint } = tensor;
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
    ? operandOver(known.data, className, known.type, known.end, known.placement)
    : wholeArray(name, /** @type {TypedArray} */ (data), className);
  operand.kind = TENSOR;
  if (dtype !== undefined && dtype !== operand.type.name) applyDtype(name, operand, dtype);
  applyLayout(name, operand, shape, steps, start);
  if (scale !== undefined || zeroPoint !== undefined) {
    [operand.scale, operand.zeroPoint] = readQuantization(name, scale, zeroPoint, operand.type);
  }
  return operand;
}

/** @type {(name: string, value: unknown) => number | bigint} */
function listEntry(name, value) {
  if (isScalar(value)) return value;
  throw new TypeError(
    `${name}: a plain array must hold only numbers or bigints, not ${show(value)}`,
  );
}

/** @type {(name: string, list: unknown[]) => UntypedOperand} */
function readList(name, list) {
  const values = [];
  for (let index = 0, length = list.length; index < length; index++)
    values.push(listEntry(name, list[index]));
  return { kind: ARRAY, data: undefined, values, shape: [values.length] };
}

/** @type {(value: unknown) => value is Record<string, unknown>} */
const looksLikeTensor = (value) =>
  typeof value === 'object' && value !== null && 'data' in value;

/**
 * A typed array or a tensor.
 * @type {(name: string, value: unknown, expected?: string) => ArrayOperand}
 */
function readArray(name, value, expected = 'a typed array or a tensor') {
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

/** @type {(name: string, value: unknown) => Operand} */
function readOperand(name, value) {
  if (isScalar(value)) return { kind: SCALAR, data: undefined, values: [value], shape: NO_AXES };
  if (Array.isArray(value)) return readList(name, value);
  return readArray(name, value, 'a typed array, a tensor, a number or an array of numbers');
}

/**
 * Whether it is pixels that count as float32 where floats are taken.
 * @param {ArrayOperand} operand
 */
const isClamped = (operand) =>
  operand.type === UINT8 && operand.className === 'Uint8ClampedArray' && !operand.scale;

// The copies that the engine asks for while it streams ordinary arrays. See bindings/wasm/stage.c.
/** @import { Machine } from './machine.js' */

/**
 * @typedef {object} Streaming
 * @property {Machine} machine
 * @property {DataView[]} buffers Each streamed array's whole buffer, by the engine's name for it less one.
 */

/** Below this, a loop beats making a view to copy from. */
const SHORT_RUN_BYTES = 96;

/** @type {Streaming | undefined} */
let current;

/** @param {Streaming | undefined} streaming */
function setStreaming(streaming) {
  current = streaming;
}

/** @type {(to: DataView, toOffset: number, toStride: number, from: DataView, fromOffset: number, fromStride: number, bytes: number, count: number) => void} */
function copyShortRuns(to, toOffset, toStride, from, fromOffset, fromStride, bytes, count) {
  for (let run = 0; run < count; run++, toOffset += toStride, fromOffset += fromStride) {
    let at = 0;
    for (; at + 4 <= bytes; at += 4)
      to.setInt32(toOffset + at, from.getInt32(fromOffset + at, true), true);
    for (; at < bytes; at++) to.setInt8(toOffset + at, from.getInt8(fromOffset + at));
  }
}

/**
 * Copies `count` runs of `bytes`, which are `stride` apart in the array and `pitch` apart in the window.
 * @type {(host: number, toHost: number, offset: number, stride: number, window: number, pitch: number, bytes: number, count: number) => void}
 */
function transfer(host, toHost, offset, stride, window, pitch, bytes, count) {
  const { machine, buffers } = /** @type {Streaming} */ (current);
  const array = buffers[host - 1];
  if (bytes < SHORT_RUN_BYTES) {
    if (toHost) copyShortRuns(array, offset, stride, machine.data, window, pitch, bytes, count);
    else copyShortRuns(machine.data, window, pitch, array, offset, stride, bytes, count);
    return;
  }
  const { buffer } = array;
  for (let run = 0; run < count; run++, offset += stride, window += pitch) {
    const part = new Uint8Array(buffer, offset, bytes);
    if (toHost) copyInto(part, machine.recentView(UINT8, window, bytes));
    else machine.bytes.set(part, window);
  }
}

// A machine is one linear memory that never grows, with the module of the current back end on it.
/** @import { Type } from '../dtypes.js' */
/** @import { TypedArray } from '../types.js' */

const KIB = 1024;
const PAGE_BYTES = 64 * KIB;

// The layout of every machine. The module's stack and constants come first.
/** A call's operand addresses and scalars, 8 bytes each. */
const HEADER = 128 * KIB;
/** A call's description: see call/request.js. */
const DESCRIPTION = HEADER + 32 * KIB;
const PLAN = DESCRIPTION + 256 * KIB;
const SCRATCH = PLAN + 512 * KIB;
/** Large ordinary arrays stream through here. */
const WINDOWS = SCRATCH + 1024 * KIB;
/** Small ones are copied here whole. */
const COPIES = WINDOWS + 512 * KIB;
const COPIES_END = COPIES + 160 * KIB;
/** An arena's arrays. */
const HEAP = COPIES_END;
/** A page short of 4 GiB, so that the end of any array has an address. */
const MAX_HEAP_BYTES = 2 ** 32 - PAGE_BYTES - HEAP;

/**
 * @typedef {object} Exports See bindings/wasm/exports.c.
 * @property {(...regions: number[]) => void} configure
 * @property {(index: number) => number} backendName
 * @property {(index: number) => void} useBackend
 * @property {(op: number, dtype: number, count: number, out: number, a: number, b: number, c: number, uniform: number) => number} flat
 * @property {(op: number, dtype: number, count: number, out: number, a: number, b: number) => number} reduceFlat
 * @property {() => number} planProgram
 * @property {(axes: number, skipNaN: boolean, ddof: number) => number} planVariance
 * @property {(axis: number) => number} planSoftmax
 * @property {(axis: number, smallest: boolean, workspace: number, size: number) => number} planTopk
 * @property {() => void} runProgram
 * @property {() => void} runBatches
 */

/**
 * @typedef {object} Backend
 * @property {string} name
 * @property {() => WebAssembly.Module} module
 * @property {number} index Among its module's back ends.
 */

class Machine {
  /** @type {WebAssembly.Memory} */
  #memory;
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {{ view: TypedArray, type: Type, address: number, length: number } | undefined} */
  #recent;

  /**
   * @param {Backend} backend
   * @param {number} heapBytes
   */
  constructor(backend, heapBytes) {
    const pages = Math.ceil((HEAP + heapBytes) / PAGE_BYTES);
    this.#memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.buffer = this.#memory.buffer;
    /** What lies before the heap, as each dtype by its code less one. */
    this.views = TYPES.map((type) => this.view(type, 0, HEAP / type.size));
    this.bytes = new Uint8Array(this.buffer, 0, HEAP);
    this.words = new Uint32Array(this.buffer, 0, HEAP / 4);
    this.data = new DataView(this.buffer, 0, HEAP);
    /**
     * The plan that is in memory now.
     * @type {object | undefined}
     */
    this.plan = undefined;
    this.backend = backend;
    this.exports = this.#instantiate(backend.module());
    this.exports.useBackend(backend.index);
  }

  /** @param {WebAssembly.Module} module */
  #instantiate(module) {
    const imports = { env: { memory: this.#memory }, host: { transfer } };
    const instance = new WebAssembly.Instance(module, imports);
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    exports.configure(HEADER, DESCRIPTION, PLAN, SCRATCH, WINDOWS, COPIES);
    this.#module = module;
    return exports;
  }

  /**
   * Another module takes over the same memory, so arenas outlive a change of back end.
   * @param {Backend} backend
   */
  use(backend) {
    if (backend === this.backend) return;
    const module = backend.module();
    if (module !== this.#module) this.exports = this.#instantiate(module);
    this.exports.useBackend(backend.index);
    this.backend = backend;
  }

  /** @type {(type: Type, address: number, length: number) => TypedArray} */
  view(type, address, length) {
    return new type.Array(this.buffer, address, length);
  }

  /**
   * As `view`, but asking twice running for the same one makes no garbage.
   * @type {(type: Type, address: number, length: number) => TypedArray}
   */
  recentView(type, address, length) {
    let recent = this.#recent;
    if (recent?.type !== type || recent.address !== address || recent.length !== length) {
      recent = this.#recent = { view: this.view(type, address, length), type, address, length };
    }
    return recent.view;
  }

  /** The names of the module's back ends, best first. */
  backendNames() {
    const names = [];
    for (let at; (at = this.exports.backendName(names.length));) {
      names.push(String.fromCharCode(...this.bytes.subarray(at, this.bytes.indexOf(0, at))));
    }
    return names;
  }
}

// What changes between runs of one plan. In a machine, each operand has 8 bytes for its address, and
// after all of those, 8 bytes for its value if it is a scalar.
/** @import { Type } from '../dtypes.js' */
/** @import { Machine } from '../runtime/machine.js' */
/** @import { Input } from './program.js' */

const SLOT_BYTES$1 = 8;
const slotWords = new Int32Array(2);
const slotViews = TYPES.map((type) => new type.Array(slotWords.buffer, 0, 1));

/** @type {(count: number, index: number) => number} */
const scalarAddress = (count, index) => HEADER + SLOT_BYTES$1 * (count + index);

/**
 * A number as an element of an input.
 * @type {(input: Input, value: number | bigint) => number | bigint}
 */
function elementFor({ label, type, unbounded }, value) {
  return unbounded !== undefined && (value === Infinity || value === -Infinity)
    ? unbounded
    : toElement(label, value, type);
}

/**
 * `scalars` has two words an input.
 * @type {(scalars: Int32Array, index: number, input: Input, value: number | bigint) => void}
 */
function setScalar(scalars, index, input, value) {
  slotViews[input.type.code - 1][0] = elementFor(input, value);
  scalars[2 * index] = slotWords[0];
  scalars[2 * index + 1] = slotWords[1];
}

/** @type {(machine: Machine, addresses: number[], scalars: Int32Array) => void} */
function writeHeader({ words }, addresses, scalars) {
  let at = HEADER / 4;
  for (let index = 0; index < addresses.length; index++) {
    words[at++] = addresses[index];
    words[at++] = addresses[index] / 2 ** 32;
  }
  for (let index = 0; index < scalars.length; index++) words[at++] = scalars[index];
}

/**
 * A result that the engine has written to its slot.
 * @type {(machine: Machine, address: number, type: Type) => number | bigint}
 */
function readScalar(machine, address, type) {
  const element = machine.views[type.code - 1][address / type.size];
  return type === FLOAT16 ? halfToNumber(Number(element)) : element;
}

// Generated by `npm run build:wasm`. Do not edit.
const ABS = /** @type {const} */ ([1, 'unary', 4094]);
const NEG = /** @type {const} */ ([2, 'unary', 4094]);
const SIGN = /** @type {const} */ ([3, 'unary', 4094]);
const SQUARE = /** @type {const} */ ([4, 'unary', 4094]);
const RELU = /** @type {const} */ ([5, 'unary', 4094]);
const IS_NAN = /** @type {const} */ ([6, 'test', 4094]);
const SQRT = /** @type {const} */ ([7, 'unary', 14]);
const RSQRT = /** @type {const} */ ([8, 'unary', 14]);
const RECIPROCAL = /** @type {const} */ ([9, 'unary', 14]);
const FLOOR = /** @type {const} */ ([10, 'unary', 14]);
const CEIL = /** @type {const} */ ([11, 'unary', 14]);
const TRUNC = /** @type {const} */ ([12, 'unary', 14]);
const ROUND_EVEN = /** @type {const} */ ([13, 'unary', 14]);
const EXP = /** @type {const} */ ([14, 'unary', 14]);
const LOG = /** @type {const} */ ([15, 'unary', 14]);
const SIN = /** @type {const} */ ([16, 'unary', 14]);
const COS = /** @type {const} */ ([17, 'unary', 14]);
const TANH = /** @type {const} */ ([18, 'unary', 14]);
const ERF = /** @type {const} */ ([19, 'unary', 14]);
const SIGMOID = /** @type {const} */ ([20, 'unary', 14]);
const GELU = /** @type {const} */ ([21, 'unary', 14]);
const HARDSWISH = /** @type {const} */ ([22, 'unary', 14]);
const ADD = /** @type {const} */ ([23, 'binary', 4094]);
const SUB = /** @type {const} */ ([24, 'binary', 4094]);
const MUL = /** @type {const} */ ([25, 'binary', 4094]);
const DIV = /** @type {const} */ ([26, 'binary', 4094]);
const MINIMUM = /** @type {const} */ ([27, 'binary', 4094]);
const MAXIMUM = /** @type {const} */ ([28, 'binary', 4094]);
const SQUARED_DIFFERENCE = /** @type {const} */ ([29, 'binary', 4094]);
const FLOOR_DIV = /** @type {const} */ ([30, 'binary', 4080]);
const FLOOR_MOD = /** @type {const} */ ([31, 'binary', 4080]);
const ADD_SAT = /** @type {const} */ ([32, 'binary', 4080]);
const SUB_SAT = /** @type {const} */ ([33, 'binary', 4080]);
const BITWISE_AND = /** @type {const} */ ([34, 'binary', 4080]);
const BITWISE_OR = /** @type {const} */ ([35, 'binary', 4080]);
const BITWISE_XOR = /** @type {const} */ ([36, 'binary', 4080]);
const SHIFT_LEFT = /** @type {const} */ ([37, 'binary', 4080]);
const SHIFT_RIGHT = /** @type {const} */ ([38, 'binary', 4080]);
const EQUAL = /** @type {const} */ ([39, 'compare', 4094]);
const NOT_EQUAL = /** @type {const} */ ([40, 'compare', 4094]);
const LESS = /** @type {const} */ ([41, 'compare', 4094]);
const LESS_EQUAL = /** @type {const} */ ([42, 'compare', 4094]);
const GREATER = /** @type {const} */ ([43, 'compare', 4094]);
const GREATER_EQUAL = /** @type {const} */ ([44, 'compare', 4094]);
const COPYSIGN = /** @type {const} */ ([45, 'binary', 14]);
const POW = /** @type {const} */ ([46, 'binary', 14]);
const PRELU = /** @type {const} */ ([47, 'binary', 14]);
const LEAKY_RELU = /** @type {const} */ ([48, 'binary', 14]);
const ELU = /** @type {const} */ ([49, 'binary', 14]);
const MUL_WIDE = /** @type {const} */ ([50, 'widen', 1008]);
const QMUL_WIDE = /** @type {const} */ ([51, 'widen', 320]);
const QMUL = /** @type {const} */ ([52, 'binary', 320]);
const QMUL_FLOOR = /** @type {const} */ ([53, 'binary', 320]);
const MULX = /** @type {const} */ ([54, 'binary', 12]);
const WHERE = /** @type {const} */ ([55, 'choose', 4094]);
const CLAMP = /** @type {const} */ ([56, 'ternary', 4094]);
const MUL_ADD = /** @type {const} */ ([57, 'ternary', 4094]);
const FMA = /** @type {const} */ ([58, 'ternary', 12]);
const FNMA = /** @type {const} */ ([59, 'ternary', 12]);
const MUL_WIDE_ADD = /** @type {const} */ ([60, 'accumulate', 1008]);
const MUL_WIDE_SUB = /** @type {const} */ ([61, 'accumulate', 1008]);
const QMUL_WIDE_ADD = /** @type {const} */ ([62, 'accumulate', 320]);
const QMUL_WIDE_SUB = /** @type {const} */ ([63, 'accumulate', 320]);
const SUM = /** @type {const} */ ([64, 'reduce', 4094]);
const MEAN = /** @type {const} */ ([65, 'reduce', 4094]);
const PROD = /** @type {const} */ ([66, 'reduce', 4094]);
const MIN = /** @type {const} */ ([67, 'reduce', 4094]);
const MAX = /** @type {const} */ ([68, 'reduce', 4094]);
const ARGMIN = /** @type {const} */ ([69, 'reduce', 4094]);
const ARGMAX = /** @type {const} */ ([70, 'reduce', 4094]);
const SUM_SQUARES = /** @type {const} */ ([71, 'reduce', 4094]);
const NORM = /** @type {const} */ ([72, 'reduce', 4094]);
const VARIANCE = /** @type {const} */ ([73, 'reduce', 4094]);
const DOT = /** @type {const} */ ([74, 'dot', 4094]);
const CAST = /** @type {const} */ ([75, 'cast', 4094]);

/** @import { Type } from '../dtypes.js' */

/**
 * @typedef {'unary' | 'binary' | 'ternary' | 'test' | 'compare' | 'choose' | 'widen' | 'accumulate'
 *   | 'cast' | 'quantized' | 'reduce' | 'dot' | 'softmax' | 'topk'} Form The first eight are those
 *   of src/ops.h. 'quantized' is a cast of float32 to or from a quantised tensor.
 */

/** @typedef {readonly [code: number, form: Form, dtypes: number]} OpRow */

/**
 * @typedef {object} Op
 * @property {string} name The function's, for messages.
 * @property {number} code
 * @property {Form} form
 * @property {number} dtypes A bit for each dtype's code.
 * @property {number} arity
 * @property {import('./cache.js').Cache} cache
 */

/** @type {Partial<Record<Form, number>>} */
const ARITIES = { binary: 2, compare: 2, widen: 2, dot: 2, ternary: 3, choose: 3, accumulate: 3 };

/** @type {(name: string, row: OpRow) => Op} */
function defineOp(name, [code, form, dtypes]) {
  return { name, code, form, dtypes, arity: ARITIES[form] ?? 1, cache: [] };
}

/** @type {(op: Op, type: Type) => boolean} */
const takes = (op, type) => (op.dtypes & (1 << type.code)) !== 0;

/** @param {Op} op */
const isReduction = (op) => op.form === 'reduce' || op.form === 'dot';

/** @param {Op} op */
const givesMask = (op) => op.form === 'test' || op.form === 'compare';

/**
 * What a call's options say, besides `out`.
 * @typedef {object} Settings
 * @property {boolean} [relu] Two operands past the op's arity are the bounds of a clamp instead.
 * @property {Type} [type] What a cast or a quantisation gives.
 * @property {number} [scale] Of a quantisation.
 * @property {number} [zeroPoint]
 * @property {number[]} [axes]
 * @property {boolean} [keepDims]
 * @property {boolean} [skipNaN]
 * @property {number} [ddof]
 * @property {number} [k]
 * @property {boolean} [smallest]
 */

// Which dtype a step computes in, and which it gives.
/** @import { Type } from '../dtypes.js' */
/** @import { ArrayOperand } from '../operand.js' */
/** @import { Op } from './op.js' */
/** @import { Step } from './trace.js' */

/** @type {(op: Op, ...rows: (readonly unknown[])[]) => boolean} */
const isOneOf = (op, ...rows) => rows.some(([code]) => code === op.code);

/** @param {Step} step */
const givesIndex = (step) => step.indices === true || isOneOf(step.op, ARGMIN, ARGMAX);

/**
 * Whether a Uint8ClampedArray counts as float32 here.
 * @param {Op} op
 */
const readsPixelsAsFloats = (op) =>
  takes(op, FLOAT32) &&
  !isReduction(op) &&
  op.form !== 'cast' &&
  op.form !== 'softmax' &&
  op.form !== 'topk';

/** @type {(op: Op, position: number) => boolean} */
const isMask = (op, position) => op.form === 'choose' && position === 0;

/** @type {(op: Op, position: number) => boolean} */
const isAccumulator = (op, position) => op.form === 'accumulate' && position === 2;

/**
 * The dtype that an operand must have when the step computes in `type`.
 * @type {(op: Op, position: number, type: Type) => Type}
 */
function operandType(op, position, type) {
  if (isMask(op, position)) return UINT8;
  return isAccumulator(op, position) ? /** @type {Type} */ (resized(type, 1)) : type;
}

/** @type {(step: Step, out: ArrayOperand | undefined) => Type | undefined} */
function impliedBy(step, out) {
  const { op } = step;
  if (op.form === 'quantized') return FLOAT32;
  if (!out || givesMask(op) || givesIndex(step) || op.form === 'cast') return undefined;
  if (out.scale || (isClamped(out) && readsPixelsAsFloats(op))) return FLOAT32;
  return op.form === 'widen' || op.form === 'accumulate' ? resized(out.type, -1) : out.type;
}

/**
 * @param {Step} step
 * @param {(Type | undefined)[]} types Of the operands; numbers and plain arrays have none.
 * @param {boolean} hasBigints
 * @param {ArrayOperand} [out]
 */
function computeType(step, types, hasBigints, out) {
  const { op, label } = step;
  const lent = types.map((type, position) => {
    if (!type || isMask(op, position)) return undefined;
    return isAccumulator(op, position) ? (resized(type, -1) ?? type) : type;
  });
  const type = lent.find(Boolean) ?? impliedBy(step, out) ?? (hasBigints ? INT64 : FLOAT64);
  const other = lent.find(
    (found, position) => found && found !== type && !isAccumulator(op, position),
  );
  if (other) {
    throw new TypeError(
      `${label}: can't mix ${type.name} and ${other.name}; convert one with cast`,
    );
  }
  if (!takes(op, type)) {
    const names = TYPES.filter((known) => takes(op, known)).map(({ name }) => name);
    throw new TypeError(
      `${label}: takes ${names.join(', ')}, not ${type.name}; convert it with cast`,
    );
  }
  types.forEach((given, position) => {
    const expected = operandType(op, position, type);
    if (given && given !== expected) {
      const role = isMask(op, position) ? 'the mask' : `the accumulator of ${type.name} operands`;
      throw new TypeError(
        `${label}: ${role} must be ${expected.name}, not ${given.name}; convert it with cast`,
      );
    }
  });
  return type;
}

/** @type {(step: Step, type: Type) => Type} */
function resultType(step, type) {
  const { op } = step;
  if (givesIndex(step)) return INT32;
  if (givesMask(op)) return UINT8;
  if (op.form === 'cast') return /** @type {Type} */ (step.settings.type);
  if (op.form === 'widen' || op.form === 'accumulate')
    return /** @type {Type} */ (resized(type, 1));
  if (!isReduction(op) || type.isFloat || isOneOf(op, MIN, MAX)) return type;
  return type.isBig && !isOneOf(op, MEAN, NORM, VARIANCE) ? type : FLOAT64;
}

// What each result of a call looks like, and whether `out` can take it.
/** @import { Type } from '../dtypes.js' */
/** @import { ArrayOperand } from '../operand.js' */
/** @import { Value } from './program.js' */
/** @import { Step } from './trace.js' */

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
function describeResult(name, value, out) {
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
function allocate(name, { className, type, shape }) {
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
function present({ kind, type, shape, scale, zeroPoint }, { data }) {
  if (kind === ARRAY) return data;
  const tensor = { data, shape: shape.slice(), dtype: type.name };
  return scale ? { ...tensor, scale, zeroPoint } : tensor;
}

// The typed arrays that stand for a call's inputs and results.
/** @import { ArrayOperand, Operand } from '../operand.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Compiled } from './compile.js' */
/** @import { Input } from './program.js' */

/** @type {(input: Input, data: TypedArray, list: unknown[]) => void} */
function copyList(input, data, list) {
  for (let index = 0; index < data.length; index++) {
    data[index] = elementFor(input, listEntry(input.label, list[index]));
  }
}

/** @type {(input: Input, list: unknown[]) => ArrayOperand} */
function listAsArray(input, list) {
  const { Array } = input.type;
  const data = new Array(list.length);
  copyList(input, data, list);
  return { ...wholeArray(input.label, data, Array.name), type: input.type };
}

/**
 * The arrays of the engine's inputs and results, made where the caller gave none.
 * @type {(compiled: Compiled, operands: Operand[], outs: ArrayOperand[] | undefined) => (ArrayOperand | undefined)[]}
 */
function arraysFor({ name, inputs, results }, operands, outs) {
  const arrays = inputs.map((input) => {
    const operand = 'index' in input.source ? operands[input.source.index] : undefined;
    if (!operand || operand.data) return operand;
    return operand.kind === SCALAR ? undefined : listAsArray(input, operand.values);
  });
  for (let index = 0; index < results.length; index++) {
    const result = results[index];
    arrays.push(outs?.[index] ?? (result.kind === SCALAR ? undefined : allocate(name, result)));
  }
  return arrays;
}

/**
 * A getter of a later argument may have changed an earlier array, and time may have, for a prepared call.
 * @type {(name: string, arrays: (ArrayOperand | undefined)[]) => void}
 */
function checkStillThere(name, arrays) {
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    if (array && !array.placement && lengthOf(array.data) < array.end) {
      throw new TypeError(`${name}: a ${array.className} has been detached, or has shrunk`);
    }
  }
}

// Remembers the last few ways in which a function was called, so that a repeat is neither checked nor
// planned again. A key lists, as numbers, all that compiling depends on.
/** @import { Operand } from '../operand.js' */
/** @import { Compiled } from './compile.js' */
/** @import { Settings } from './op.js' */

/** @typedef {{ key: number[], compiled: Compiled }[]} Cache Most recently used first. */

const MAX_ENTRIES = 16;

/** @type {(key: number[], operand: Operand) => void} */
function addOperand(key, operand) {
  const { shape } = operand;
  if (!operand.data) {
    key.push(
      -1 - operand.kind,
      shape[0] ?? 0,
      Number(operand.values.some((value) => typeof value === 'bigint')),
    );
    return;
  }
  // Classes that share a dtype have names of different lengths.
  key.push(
    operand.kind + 4 * (operand.type.code + 16 * (operand.className.length + 32 * shape.length)),
  );
  if (operand.type.size === 1) key.push(operand.scale, operand.zeroPoint);
  for (let axis = 0; axis < shape.length; axis++) key.push(shape[axis], operand.stride[axis]);
}

/** @type {(settings: Settings | undefined, operands: Operand[], inputCount: number) => number[]} */
function keyOf(settings, operands, inputCount) {
  const key = [inputCount];
  if (settings) {
    const { relu, keepDims, skipNaN, smallest, axes } = settings;
    const flags = (relu ? 1 : 0) | (keepDims ? 2 : 0) | (skipNaN ? 4 : 0) | (smallest ? 8 : 0);
    key.push(flags + 16 * (settings.type?.code ?? 0), axes ? axes.length : -1);
    key.push(settings.k ?? settings.ddof ?? settings.scale ?? 0, settings.zeroPoint ?? 0);
    if (axes) for (const axis of axes) key.push(axis);
  }
  for (const operand of operands) addOperand(key, operand);
  return key;
}

/** @type {(cache: Cache, key: number[]) => Compiled | undefined} */
function lookUp(cache, key) {
  for (let index = 0; index < cache.length; index++) {
    const entry = cache[index];
    if (sameShape(entry.key, key)) {
      for (; index > 0; index--) cache[index] = cache[index - 1];
      cache[0] = entry;
      return entry.compiled;
    }
  }
  return undefined;
}

/** @type {(cache: Cache, key: number[], compiled: Compiled) => Compiled} */
function remember(cache, key, compiled) {
  if (cache.unshift({ key, compiled }) > MAX_ENTRIES) cache.pop();
  return compiled;
}

// Gives expressions their dtypes and shapes for one set of operands, and writes them as the engine's steps.
/** @import { Type } from '../dtypes.js' */
/** @import { ArrayOperand, Operand } from '../operand.js' */
/** @import { Expression, Step } from './trace.js' */

/** LW_MAX_INPUTS, which is also the name of the first step's value. */
const MAX_INPUTS = 1024;
const STEP_FIELDS = 7;

/**
 * @typedef {object} Input One of the engine's inputs.
 * @property {Expression} source An operand, a constant, or steps on nothing but numbers.
 * @property {Type} type
 * @property {string} label
 * @property {number | bigint} [unbounded] What stands for an infinite bound of an integer clamp.
 */

/**
 * @typedef {object} Value
 * @property {Expression} expression
 * @property {number} kind
 * @property {number[]} shape Before any reduction.
 * @property {Type} [type] Numbers and plain arrays have none.
 * @property {number} [name] The engine's, once it has a type.
 * @property {boolean} [isBig] It has no type, and holds bigints.
 * @property {boolean} [isQuantized] It has a scale.
 * @property {boolean} [isPixels] It is a Uint8ClampedArray.
 * @property {boolean} [isNativeHalf] It is stored as a Float16Array.
 * @property {number} [axes] The bits of those that it reduces, or works along.
 */

class Program {
  /** @type {Input[]} */
  inputs = [];
  /**
   * STEP_FIELDS numbers a step, in the order of `lw_step`.
   * @type {number[]}
   */
  steps = [];
  /** @type {Map<Expression, Value>} */
  #values = new Map();
  /** @type {Map<string, number>} */
  #operandInputs = new Map();
  #operands;
  #evaluate;

  /**
   * @param {Operand[]} operands
   * @param {(expression: Expression) => number | bigint} evaluate For expressions of numbers alone.
   */
  constructor(operands, evaluate) {
    this.#operands = operands;
    this.#evaluate = evaluate;
  }

  /** @type {(op: number, operands: number[], type?: Type, axes?: number, skipNaN?: boolean) => number} */
  #addStep(op, [a, b = 0, c = 0], type, axes = 0, skipNaN = false) {
    const length = this.steps.push(op, a, b, c, type?.code ?? 0, axes, Number(skipNaN));
    return MAX_INPUTS + length / STEP_FIELDS - 1;
  }

  /** @param {Input} input */
  #addInput(input) {
    const { source, type, unbounded } = input;
    const key = 'index' in source ? `${source.index} ${type.name} ${unbounded}` : '';
    const known = this.#operandInputs.get(key);
    if (known !== undefined) return known;
    if (this.inputs.length === MAX_INPUTS) {
      throw new RangeError(
        `${input.label}: a fused function has at most ${MAX_INPUTS} operands and constants`,
      );
    }
    if (key) this.#operandInputs.set(key, this.inputs.length);
    return this.inputs.push(input) - 1;
  }

  /** @type {(expression: { index: number }) => Value} */
  #operandValue(expression) {
    const operand = this.#operands[expression.index];
    const { kind, shape } = operand;
    if (!operand.data) {
      return {
        expression,
        kind,
        shape,
        isBig: operand.values.some((value) => typeof value === 'bigint'),
      };
    }
    return {
      expression,
      kind,
      shape,
      type: operand.scale ? FLOAT32 : operand.type,
      name: this.#addInput({ source: expression, type: operand.type, label: '' }),
      isQuantized: operand.scale > 0,
      isPixels: isClamped(operand),
      isNativeHalf: operand.className === 'Float16Array',
    };
  }

  /**
   * A step on numbers alone gives a number, which takes its dtype where it is used, as it does between
   * separate calls.
   * @type {(expression: Expression) => Value}
   */
  #valueOf(expression) {
    let value = this.#values.get(expression);
    if (value) return value;
    if ('index' in expression) {
      value = this.#operandValue(expression);
    } else if (
      'op' in expression &&
      expression.operands.some((one) => this.#valueOf(one).kind !== SCALAR)
    ) {
      value = this.#stepValue(expression, undefined);
    } else {
      value = {
        expression,
        kind: SCALAR,
        shape: [],
        isBig: typeof this.#evaluate(expression) === 'bigint',
      };
    }
    this.#values.set(expression, value);
    return value;
  }

  /**
   * The engine's name for an operand of a step that computes in `type`.
   * @type {(step: Step, position: number, value: Value, type: Type) => number}
   */
  #nameOf({ op, label }, position, value, type) {
    const wanted = operandType(op, position, type);
    if (value.name !== undefined) {
      return value.type === wanted ? value.name : this.#addStep(CAST[0], [value.name], wanted);
    }
    const bound = position - (isOneOf(op, CLAMP) ? 1 : op.arity);
    const unbounded =
      bound < 0 || wanted.isFloat ? undefined : bound ? wanted.highest : wanted.lowest;
    return this.#addInput({ source: value.expression, type: wanted, label, unbounded });
  }

  /** @type {(step: Step, out: ArrayOperand | undefined) => Value} */
  #stepValue(step, out) {
    const { op, label, settings } = step;
    const values = step.operands.map((operand) => this.#valueOf(operand));
    const types = values.map((value, position) =>
      value.isPixels && readsPixelsAsFloats(op) && !isMask(op, position) ? FLOAT32 : value.type,
    );
    const dequantizes = op.form === 'quantized' && !settings.type;
    if (dequantizes && !values[0].isQuantized && !values[0].isPixels) {
      throw new TypeError(
        `${label}: expected a tensor with a scale, not plain ${types[0]?.name ?? 'numbers'}`,
      );
    }
    const hasBigints = values.some((value, position) => value.isBig && !isMask(op, position));
    const type = computeType(step, types, hasBigints, out);
    const shape = values.map((value) => value.shape).reduce((a, b) => broadcast(label, a, b));
    if (op.form === 'dot' && shape.length > 1 && !settings.axes) {
      throw new TypeError(
        `${label}: shape ${showShape(shape)} is above rank 1, so it needs an axis`,
      );
    }
    const axes =
      isReduction(op) || settings.axes ? axisBits(label, settings.axes, shape) : undefined;

    const names = values.map((value, position) => this.#nameOf(step, position, value, type));
    const result = resultType(step, type);
    let name = this.#addStep(op.code, names.slice(0, op.arity), result, axes, settings.skipNaN);
    if (settings.relu) name = this.#addStep(RELU[0], [name]);
    if (names.length > op.arity) name = this.#addStep(CLAMP[0], [name, ...names.slice(op.arity)]);

    // Raw float16 bits need a tensor to say what they are.
    const isNativeHalf =
      op.form !== 'cast' && values.find((value) => value.type === FLOAT16)?.isNativeHalf;
    const widest = Math.max(...values.map((value) => value.kind));
    const isRawHalf = widest === ARRAY && result === FLOAT16 && !isNativeHalf;
    const kind = isRawHalf || op.form === 'quantized' ? TENSOR : widest;
    return { expression: step, kind, shape, type: result, name, isNativeHalf, axes };
  }

  /**
   * @param {Expression} expression
   * @param {ArrayOperand} [out]
   * @returns {Value & { type: Type, name: number }}
   */
  result(expression, out) {
    const known = this.#values.get(expression);
    const value =
      'op' in expression && !known?.type
        ? this.#stepValue(expression, out)
        : this.#valueOf(expression);
    if (value.kind !== SCALAR) this.#values.set(expression, value);
    const type =
      value.type ?? (out?.scale ? FLOAT32 : out?.type) ?? (value.isBig ? INT64 : FLOAT64);
    return {
      ...value,
      type,
      name: value.name ?? this.#addInput({ source: expression, type, label: 'fuse' }),
    };
  }
}

// Checks a call and works out all that doesn't depend on where its arrays are, or what its numbers are.
/** @import { ArrayOperand, Operand } from '../operand.js' */
/** @import { Input } from './program.js' */
/** @import { Result } from './results.js' */
/** @import { Expression, Step } from './trace.js' */

/** Of `topk`. See src/heap.h. */
const BYTES_PER_CANDIDATE = 24;
const MAX_K_IN_SCRATCH = 32768;

/**
 * @typedef {object} Compiled
 * @property {string} name
 * @property {Input[]} inputs
 * @property {Result[]} results
 * @property {number[]} program The end of its description for the engine.
 * @property {Step | undefined} passes The step, if it takes several passes over batches of slices.
 * @property {number} workspace The bytes that it needs in a machine of its own, if any.
 * @property {number} axes
 * @property {Int32Array} scalars The values of the inputs that are scalars, for the next run.
 * @property {boolean} takesScalars Some of them are not constants.
 * @property {import('./run.js').Plan[]} plans
 */

/**
 * @param {string} name
 * @param {Expression[]} expressions
 * @param {Operand[]} operands
 * @param {ArrayOperand[] | undefined} outs
 * @param {(expression: Expression) => number | bigint} evaluate
 * @returns {Compiled}
 */
function compile(name, expressions, operands, outs, evaluate) {
  const program = new Program(operands, evaluate);
  const values = expressions.map((expression, index) => program.result(expression, outs?.[index]));
  const { shape } = values[0];
  const axes = values.find((value) => value.axes !== undefined)?.axes ?? 0;
  for (const value of values) {
    const label = 'op' in value.expression ? value.expression.label : name;
    if (!sameShape(value.shape, shape)) {
      throw new RangeError(
        `${label}: results must share one shape, not ${showShape(shape)} and ${showShape(value.shape)}`,
      );
    }
    if ((value.axes ?? axes) !== axes)
      throw new RangeError(`${label}: reductions must share their axes`);
  }
  const results = values.map((value, index) => describeResult(name, value, outs?.[index]));
  if (countOf(shape) > MAX_ELEMENTS) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} has more than the limit of 2^36 elements`,
    );
  }

  const [first] = expressions;
  const hasPasses =
    'op' in first && (['softmax', 'topk'].includes(first.op.form) || isOneOf(first.op, VARIANCE));
  const k = ('op' in first && first.settings.k) || 0;
  const { inputs, steps } = program;
  const isScalar = (/** @type {Input} */ { source }) =>
    !('index' in source) || operands[source.index].kind === SCALAR;
  const scalars = new Int32Array(inputs.some(isScalar) ? 2 * inputs.length : 0);
  inputs.forEach((input, index) => {
    if ('constant' in input.source) setScalar(scalars, index, input, input.source.constant);
  });
  return {
    name,
    inputs,
    results,
    program: [
      steps.length / STEP_FIELDS,
      ...steps,
      values.length,
      ...values.map((value) => value.name),
    ],
    passes: hasPasses ? first : undefined,
    workspace: k > MAX_K_IN_SCRATCH ? k * BYTES_PER_CANDIDATE : 0,
    axes,
    scalars,
    takesScalars: inputs.some((input) => isScalar(input) && !('constant' in input.source)),
    plans: [],
  };
}

// How a module is spelled in JavaScript source. Its commonest bytes are one printable character each,
// and the rest are two. That gzips as well as the bytes do, where base64 costs two fifths more, and it
// needs no `atob`, which an AudioWorklet lacks.

/** @typedef {{ length: number, byRank: number[], text: string }} Embedded */

const FIRST_CHARACTER = 35;
/** The characters after these start a pair. */
const DIGITS = 90;

/** @param {Embedded} module */
function bytesOf({ length, byRank, text }) {
  const bytes = new Uint8Array(length);
  for (let index = 0, at = 0; index < length; index++) {
    let rank = text.charCodeAt(at++) - FIRST_CHARACTER;
    if (rank >= DIGITS)
      rank = (rank - DIGITS + 1) * DIGITS + text.charCodeAt(at++) - FIRST_CHARACTER;
    bytes[index] = byRank[rank];
  }
  return bytes;
}

/** @import { Machine } from './machine.js' */

/**
 * Some engines, iOS 16.4's among them, accept SIMD and then compute garbage.
 * @param {Machine} machine
 */
function computesKnownAnswer(machine) {
  const length = 67;
  return [FLOAT32, INT16].every((type) => {
    const [a, b, c, out] = [0, 1, 2, 3].map((index) =>
      machine.view(type, COPIES + 512 * index, length),
    );
    for (let index = 0; index < length; index++) {
      a[index] = index;
      b[index] = 3 - index;
      c[index] = 7 * index;
    }
    const [op] = MUL_ADD;
    machine.exports.flat(
      op,
      type.code,
      length,
      out.byteOffset,
      a.byteOffset,
      b.byteOffset,
      c.byteOffset,
      0,
    );
    return out.every(
      (/** @type {unknown} */ value, /** @type {number} */ index) =>
        value === index * (3 - index) + 7 * index,
    );
  });
}

// Compiles the modules on first use, and keeps the choice of back end.
/** @import { Backend } from './machine.js' */

const SCALAR_NAME = 'wasm';

// A module of one function, `i8x16.popcnt(i32x4.splat(0))`. Drafts of SIMD lacked that instruction.
const SIMD_PROBE = [
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 5, 1, 96, 0, 1, 123],
  ...[3, 2, 1, 0],
  ...[10, 10, 1, 8, 0, 65, 0, 253, 17, 253, 98, 11],
];

const hasSimd = () => WebAssembly.validate(Uint8Array.from(SIMD_PROBE));

/**
 * Best first. Empty until the first use.
 * @type {Backend[]}
 */
let available = [];

/**
 * The back end in use, and the machine for calls that touch no arena.
 * @type {{ backend: Backend, home: Machine } | undefined}
 */
let state;

function requireWebAssembly() {
  if (typeof WebAssembly === 'undefined') {
    throw new Error(
      'lanewise needs WebAssembly, which this runtime lacks or has turned off. ' +
        'Run it without --jitless, or outside a lockdown mode.',
    );
  }
}

/** @param {unknown} cause */
function refusal(cause) {
  return new Error(
    `lanewise could not start WebAssembly (${cause instanceof Error ? cause.message : cause}). ` +
      "A Content Security Policy must allow 'wasm-unsafe-eval'. If the host refuses to compile " +
      'synchronously, call `await init()` first; if it refuses to compile bytes, pass init() the ' +
      'WebAssembly.Module of lanewise/simd.wasm.',
    { cause },
  );
}

/**
 * The back ends that a module has, with a machine on the first. None if it computes wrongly.
 * @param {WebAssembly.Module} module
 */
function examine(module) {
  const machine = new Machine({ name: '', module: () => module, index: 0 }, 0);
  const names = computesKnownAnswer(machine) ? machine.backendNames() : [];
  return { machine, found: names.map((name, index) => ({ name, module: () => module, index })) };
}

/**
 * Adds to what is available, and uses the best of it unless a back end is in use already.
 * @type {(found: Backend[], machine?: Machine) => NonNullable<typeof state>}
 */
function offer(found, machine) {
  const added = found.filter(({ name }) => !available.some((known) => known.name === name));
  const isScalar = (/** @type {Backend} */ { name }) => Number(name === SCALAR_NAME);
  const all = [...available, ...added].sort((a, b) => isScalar(a) - isScalar(b));
  state ??= { backend: all[0], home: machine ?? new Machine(all[0], 0) };
  available = all;
  return state;
}

/** @type {(simdModule: WebAssembly.Module | undefined, scalarModule: () => WebAssembly.Module) => NonNullable<typeof state>} */
function offerBoth(simdModule, scalarModule) {
  const { machine, found = [] } = simdModule ? examine(simdModule) : {};
  return offer([...found, { name: SCALAR_NAME, module: scalarModule, index: 0 }], machine);
}

function start() {
  requireWebAssembly();
  /** @type {WebAssembly.Module | undefined} */
  let scalarModule;
  try {
    return offerBoth(
      hasSimd() ? new WebAssembly.Module(bytesOf(simd)) : undefined,
      () => (scalarModule ??= new WebAssembly.Module(bytesOf(scalar))),
    );
  } catch (cause) {
    throw refusal(cause);
  }
}

/** The back end in use, and the machine for calls that touch no arena. */
const runtime = () => state ?? start();

/**
 * Compiles ahead of the first call. It is needed only on hosts that refuse a synchronous compile.
 *
 * @param {object} [module] For hosts that refuse to compile bytes at all: the WebAssembly.Module of
 *   `lanewise/simd.wasm` or `lanewise/scalar.wasm`.
 * @returns {Promise<void>}
 */
async function init(module) {
  requireWebAssembly();
  if (module !== undefined) {
    const exports = module instanceof WebAssembly.Module ? WebAssembly.Module.exports(module) : [];
    if (!exports.some(({ name }) => name === 'useBackend')) {
      throw new TypeError(
        `init: expected the WebAssembly.Module of lanewise/simd.wasm or lanewise/scalar.wasm, not ${show(module)}`,
      );
    }
    const { machine, found } = examine(module);
    if (found.length === 0) {
      throw new Error(
        'init: this engine computes SIMD wrongly; pass the module of lanewise/scalar.wasm',
      );
    }
    offer(found, machine);
  } else if (!state) {
    try {
      const [simdModule, scalarModule] = await Promise.all([
        hasSimd() ? WebAssembly.compile(bytesOf(simd)) : undefined,
        WebAssembly.compile(bytesOf(scalar)),
      ]);
      offerBoth(simdModule, () => scalarModule);
    } catch (cause) {
      throw refusal(cause);
    }
  }
}

/**
 * The names of the back ends that this machine can run, best first. They may change between versions.
 * @returns {string[]}
 */
function backends() {
  runtime();
  return available.map(({ name }) => name);
}

/**
 * The name of the back end in use.
 * @returns {string}
 */
function backend() {
  return runtime().backend.name;
}

/**
 * Makes later calls use one of `backends()`. Arenas and fused functions made earlier keep working.
 * @param {string} name
 * @returns {void}
 */
function setBackend(name) {
  const current = runtime();
  const chosen = available.find((known) => known.name === name);
  if (!chosen) {
    throw new RangeError(`setBackend: ${show(name)} is not one of ${backends().join(', ')}`);
  }
  current.home.use(chosen);
  current.backend = chosen;
}

/** @import { ArrayClass } from '../dtypes.js' */
/** @import { Arena, TypedArray } from '../types.js' */

const ALIGNMENT = 64;

/** @type {(name: string, heapBytes: number) => Machine} */
function createMachine(name, heapBytes) {
  if (heapBytes > MAX_HEAP_BYTES) {
    throw new RangeError(`${name}: needs ${heapBytes} bytes, but the limit is ${MAX_HEAP_BYTES}`);
  }
  const { backend } = runtime();
  try {
    return new Machine(backend, heapBytes);
  } catch (cause) {
    throw new RangeError(
      `${name}: the runtime refused a WebAssembly memory of ${heapBytes} bytes. Ask for less, or keep ` +
        'fewer arenas alive: browsers allow about a hundred, so reuse one with reset().',
      { cause },
    );
  }
}

/** @type {(name: string, what: string, value: unknown) => number} */
function readSize(name, what, value) {
  const size = readInteger(name, what, value);
  if (size < 0) throw new RangeError(`${name}: ${what} can't be negative, but is ${size}`);
  return size;
}

/**
 * Memory that the kernels reach without a copy. Its arrays are real typed arrays that never detach,
 * and it is garbage-collected with the last of them. Don't post or transfer one (`slice()` it first),
 * and don't write through `.buffer` outside it.
 *
 * @example
 * const samples = lw.arena(64 << 20).alloc('float32', 1 << 20);
 *
 * @param {number} bytes Up to a little under 4 GiB. Each array may take up to 63 more, as padding.
 * @returns {Arena}
 */
function arena(bytes) {
  const capacity = readSize('arena', 'bytes', bytes);
  const machine = createMachine('arena', capacity);
  machines.set(machine.buffer, machine);
  let used = 0;
  let everUsed = 0;

  /** @type {(name: string, Class: ArrayClass, length: number) => TypedArray} */
  function place(name, Class, length) {
    const size = length * Class.BYTES_PER_ELEMENT;
    if (size > Math.max(capacity - used, 0)) {
      throw new RangeError(
        `${name}: needs ${size} bytes, but the arena has ${Math.max(capacity - used, 0)} of ${capacity} left`,
      );
    }
    const address = HEAP + used;
    const array = new Class(machine.buffer, address, length);
    const operand = wholeArray(name, array, Class.name);
    operand.placement = { machine, address, operand, repeats: [] };
    placements.set(array, operand.placement);
    used += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    return array;
  }

  return /** @type {Arena} */ ({
    /** @type {(dtype: unknown, length: unknown) => TypedArray} */
    alloc(dtype, length) {
      const type = typeNamed(dtype);
      if (!type) throw new TypeError(`alloc: ${show(dtype)} is not a dtype`);
      const start = used;
      const array = place('alloc', type.Array, readSize('alloc', 'length', length));
      // Fresh memory is zero already, and costs nothing until it is touched.
      const stale = Math.min(used, everUsed) - start;
      if (stale > 0) new Uint8Array(machine.buffer, HEAP + start, stale).fill(0);
      return array;
    },

    /** @type {(source: TypedArray) => TypedArray} */
    from(source) {
      const className = classNameOf(source);
      if (!className) throw new TypeError(`from: expected a typed array, not ${show(source)}`);
      const array = place('from', classNamed(className), wholeArray('from', source, className).end);
      copyInto(array, source);
      return array;
    },

    reset() {
      everUsed = Math.max(everUsed, used);
      used = 0;
    },
  });
}

// Decides where the engine finds each array of a call: where it lies in an arena, copied whole, or
// streamed.
/** @import { ArrayOperand } from '../operand.js' */
/** @import { Machine } from '../runtime/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Compiled } from './compile.js' */

/** Larger arrays are faster streamed, as their pieces stay in the cache. */
const MAX_COPY_BYTES = 64 * 1024;

/** Keeps copies from the page offset of large arrays, between which some CPUs copy slowly. */
const FIRST_COPY = COPIES + 2048;

/**
 * @typedef {object} Span The bytes that an operand uses.
 * @property {ArrayOperand} operand
 * @property {ArrayBufferLike} buffer
 * @property {Machine | undefined} machine Whose memory the buffer is.
 * @property {number} start
 * @property {number} origin Of its element (0, 0, ...).
 * @property {number} end
 */

/**
 * @typedef {object} Placed
 * @property {Compiled} compiled
 * @property {(ArrayOperand | undefined)[]} arrays The inputs, then the results. Scalars have none.
 * @property {Machine} machine
 * @property {number[]} addresses For a streamed array, its byte offset.
 * @property {Int32Array} scalars
 * @property {TypedArray[]} copiesIn Pairs of a destination and a source.
 * @property {TypedArray[]} copiesOut
 * @property {DataView[]} buffers Those that are streamed.
 * @property {number[]} streamed For each, the operand's index, or its complement if it is a shared output.
 * @property {import('./run.js').Plan | undefined} plan
 */

/** @type {(operand: ArrayOperand) => Span} */
function spanOf(operand) {
  const { data, type, first, offset, end, placement } = operand;
  const buffer = placement ? placement.machine.buffer : bufferOf(data);
  const base = placement ? placement.address : byteOffsetOf(data);
  return {
    operand,
    buffer,
    machine: placement ? placement.machine : machines.get(buffer),
    start: base + first * type.size,
    origin: base + (end ? offset : 0) * type.size,
    end: base + end * type.size,
  };
}

/** @type {(a: Span, b: Span) => boolean} */
const overlap = (a, b) =>
  a.buffer === b.buffer && Math.max(a.start, b.start) < Math.min(a.end, b.end);

/** @type {(input: Span, out: Span, result: Compiled['results'][0]) => boolean} */
function isInPlace({ operand, origin }, out, { shape, stride, type, allowsInPlace }) {
  if (!allowsInPlace || origin !== out.origin || operand.type.size !== type.size) return false;
  const missing = shape.length - operand.shape.length;
  for (let axis = 0; axis < shape.length; axis++) {
    const at = axis - missing;
    if (shape[axis] > 1 && !(operand.shape[at] > 1 && operand.stride[at] === stride[axis]))
      return false;
  }
  return true;
}

/**
 * Whether an output would overwrite the input before it is read.
 * @type {(compiled: Compiled, spans: (Span | undefined)[], input: Span) => boolean}
 */
function isClobbered({ inputs, results }, spans, input) {
  for (let index = 0; index < results.length; index++) {
    const out = spans[inputs.length + index];
    if (out && overlap(input, out) && !isInPlace(input, out, results[index])) return true;
  }
  return false;
}

/**
 * The span as an array that copies bit for bit to one of its dtype's class.
 * @param {Span} span
 */
function elementsOf({ operand, buffer, start }) {
  const { data, type, first, end, className } = operand;
  const isWhole = first === 0 && end === lengthOf(data) && className !== 'Float16Array';
  // A view of a resizable buffer may grow after a call is prepared.
  const { resizable, growable } = /** @type {{ resizable?: boolean, growable?: boolean }} */ (
    buffer
  );
  return isWhole && !resizable && !growable ? data : new type.Array(buffer, start, end - first);
}

/** @type {(spans: (Span | undefined)[]) => Machine} */
function machineOfLargest(spans) {
  let largest;
  for (const span of spans) {
    if (span?.machine && (!largest || span.end - span.start > largest.end - largest.start))
      largest = span;
  }
  return largest?.machine ?? runtime().home;
}

/** @type {(placed: Placed, index: number, span: Span, isSharedOutput: boolean) => void} */
function stream(placed, index, span, isSharedOutput) {
  placed.buffers.push(new DataView(span.buffer));
  placed.streamed.push(isSharedOutput ? ~index : index);
  placed.addresses[index] = span.origin;
}

/** @type {(placed: Placed, span: Span) => Span} */
function temporaryCopy(placed, span) {
  const source = elementsOf(span);
  const copy = new span.operand.type.Array(lengthOf(source));
  placed.copiesIn.push(copy, source);
  return {
    ...span,
    buffer: copy.buffer,
    start: 0,
    origin: span.origin - span.start,
    end: copy.byteLength,
  };
}

/** @param {ArrayBufferLike} buffer */
const isShared = (buffer) =>
  Object.prototype.toString.call(buffer) === '[object SharedArrayBuffer]';

/**
 * @param {Compiled} compiled
 * @param {(ArrayOperand | undefined)[]} arrays
 * @returns {Placed}
 */
function place(compiled, arrays) {
  const { inputs, name, scalars, workspace } = compiled;
  const spans = arrays.map((operand) => operand && spanOf(operand));
  const machine = workspace ? createMachine(name, workspace) : machineOfLargest(spans);
  /** @type {Placed} */
  const placed = {
    compiled,
    arrays,
    machine,
    addresses: spans.map((_, index) => scalarAddress(spans.length, index)),
    scalars,
    copiesIn: [],
    copiesOut: [],
    buffers: [],
    streamed: [],
    plan: undefined,
  };
  let free = FIRST_COPY;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    if (!span) continue;
    const isOutput = index >= inputs.length;
    for (let other = inputs.length; other < index; other++) {
      const earlier = spans[other];
      if (earlier && overlap(earlier, span))
        throw new RangeError(`${name}: the members of out overlap`);
    }
    const clobbered = !isOutput && isClobbered(compiled, spans, span);
    const { type, first, end, shape } = span.operand;
    const bytes = span.end - span.start;
    if (bytes === 0 || (span.machine === machine && !clobbered)) {
      placed.addresses[index] = bytes && span.origin;
      continue;
    }

    // Copying an output whole also rewrites its gaps, which another thread might be using.
    const hasGaps = isOutput && end - first > countOf(shape);
    const isSharedOutput = hasGaps && isShared(span.buffer);
    if (bytes > MAX_COPY_BYTES || free + bytes > COPIES_END || isSharedOutput) {
      stream(placed, index, clobbered ? temporaryCopy(placed, span) : span, isSharedOutput);
      continue;
    }
    const copy = machine.view(type, free, end - first);
    const original = elementsOf(span);
    if (!isOutput || hasGaps) placed.copiesIn.push(copy, original);
    if (isOutput) placed.copiesOut.push(original, copy);
    placed.addresses[index] = free + span.origin - span.start;
    free += (bytes + 63) & -64;
  }
  return placed;
}

// Loops call a function again and again on the same arena arrays. Such a call is already checked, planned
// and placed. The record of it hangs from its first arena array, and so dies with the arena.
/** @import { Operand } from '../operand.js' */
/** @import { Cache } from './cache.js' */
/** @import { Settings } from './op.js' */
/** @import { Placed } from './place.js' */

/**
 * @typedef {object} Repeat
 * @property {Cache} cache Stands for the function.
 * @property {Settings | undefined} settings
 * @property {Operand[]} operands With `out` last, if there was one.
 * @property {number} inputCount
 * @property {Placed} placed
 */

const MAX_REPEATS = 4;

/** A record keeps its ordinary arrays alive, so they must be small. */
const MAX_KEPT_BYTES = 4096;

/** @type {(a: Settings | undefined, b: Settings | undefined) => boolean} */
function sameSettings(a, b) {
  if (a === b || !a || !b) return a === b;
  return (
    (a.axes && b.axes ? sameShape(a.axes, b.axes) : a.axes === b.axes) &&
    a.type === b.type &&
    a.relu === b.relu &&
    a.keepDims === b.keepDims &&
    a.skipNaN === b.skipNaN &&
    a.scale === b.scale &&
    a.zeroPoint === b.zeroPoint &&
    a.ddof === b.ddof &&
    a.k === b.k &&
    a.smallest === b.smallest
  );
}

/** @type {(a: Operand, b: Operand) => boolean} */
function sameOperand(a, b) {
  if (a === b) return true;
  if (a.kind !== b.kind || !sameShape(a.shape, b.shape)) return false;
  if (!a.data || !b.data) {
    if (a.data || b.data) return false;
    // A scalar's value is read again for each run.
    if (a.kind === SCALAR) return typeof a.values[0] === typeof b.values[0];
    return a.values.every((value, index) => Object.is(value, b.values[index]));
  }
  return (
    a.data === b.data &&
    a.type === b.type &&
    a.offset === b.offset &&
    a.scale === b.scale &&
    a.zeroPoint === b.zeroPoint &&
    sameShape(a.stride, b.stride)
  );
}

/** @param {Operand[]} operands */
function repeatsOf(operands) {
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    if (operand.data && operand.placement) return operand.placement.repeats;
  }
  return undefined;
}

/** @type {(cache: Cache, settings: Settings | undefined, operands: Operand[], inputCount: number) => Placed | undefined} */
function findRepeat(cache, settings, operands, inputCount) {
  const repeats = repeatsOf(operands);
  for (let at = 0; repeats && at < repeats.length; at++) {
    const repeat = repeats[at];
    let same =
      repeat.cache === cache &&
      repeat.inputCount === inputCount &&
      repeat.operands.length === operands.length &&
      sameSettings(repeat.settings, settings);
    for (let index = 0; same && index < operands.length; index++) {
      same = sameOperand(repeat.operands[index], operands[index]);
    }
    if (same) return repeat.placed;
  }
  return undefined;
}

/** @param {Repeat} repeat */
function keepRepeat(repeat) {
  const { operands, placed } = repeat;
  const repeats = repeatsOf(operands);
  if (!repeats || placed.streamed.length > 0) return;
  for (const operand of operands) {
    if (operand.data && operand.placement?.machine === placed.machine) continue;
    const bytes = operand.data ? bufferOf(operand.data).byteLength : 8 * operand.values.length;
    if (bytes > MAX_KEPT_BYTES) return;
  }
  if (repeats.unshift(repeat) > MAX_REPEATS) repeats.pop();
}

// Describes a call to the engine, in the form that bindings/wasm/exports.c reads.
/** @import { Placed } from './place.js' */

/** @type {{ shape: number[], stride: number[], scale: number, zeroPoint: number }} */
const SCALAR_LAYOUT = { shape: [], stride: [], scale: 0, zeroPoint: 0 };

/** @param {Placed} placed */
function writeDescription({ compiled, arrays, streamed, machine }) {
  const { inputs, results, program } = compiled;
  const numbers = machine.views[FLOAT64.code - 1];
  let at = DESCRIPTION / FLOAT64.size;
  numbers[at++] = arrays.length;
  for (let index = 0; index < arrays.length; index++) {
    const result = index < inputs.length ? undefined : results[index - inputs.length];
    const { shape, stride, scale, zeroPoint } = result ?? arrays[index] ?? SCALAR_LAYOUT;
    const sharedHost = streamed.indexOf(~index) + 1;
    numbers[at++] = sharedHost || streamed.indexOf(index) + 1;
    numbers[at++] = sharedHost;
    numbers[at++] = (result ?? inputs[index]).type.code;
    numbers[at++] = scale;
    numbers[at++] = zeroPoint;
    numbers[at++] = shape.length;
    const isEmpty = countOf(shape) === 0;
    for (let axis = 0; axis < shape.length; axis++) {
      numbers[at++] = shape[axis];
      numbers[at++] = shape[axis] > 1 && !isEmpty ? stride[axis] : 0;
    }
  }
  for (const number of program) numbers[at++] = number;
}

// Runs a call whose arrays have been placed.
/** @import { Backend } from '../runtime/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Placed } from './place.js' */

/**
 * Every machine has the same layout, so the bytes of a plan work in any.
 * @typedef {{ backend: Backend, streamed: number[], bytes: Uint8Array }} Plan
 */

const MAX_PLANS = 4;

/**
 * Returns the plan's size, or minus a status.
 * @param {Placed} placed
 */
function planInEngine({ machine: { exports }, compiled: { passes, axes, workspace } }) {
  if (!passes) return exports.planProgram();
  const { op, settings } = passes;
  if (op.form === 'softmax') return exports.planSoftmax(axes);
  if (op.form === 'topk')
    return exports.planTopk(axes, settings.smallest === true, HEAP, workspace);
  return exports.planVariance(axes, settings.skipNaN === true, settings.ddof ?? 0);
}

/**
 * Finds or makes the plan for the back end in use.
 * @param {Placed} placed
 */
function planFor(placed) {
  const { machine, streamed, compiled } = placed;
  const { backend } = runtime();
  if (placed.plan?.backend === backend) return placed.plan;
  for (const plan of compiled.plans) {
    if (plan.backend === backend && sameShape(plan.streamed, streamed)) return (placed.plan = plan);
  }
  machine.use(backend);
  machine.plan = undefined;
  writeHeader(machine, placed.addresses, placed.scalars);
  writeDescription(placed);
  const size = planInEngine(placed);
  // The binding has checked all else, so the engine can only run out of room.
  if (size < 0)
    throw new RangeError(
      `${compiled.name}: the call is too large to plan (status ${-size}); split it`,
    );
  const plan = { backend, streamed, bytes: machine.bytes.slice(PLAN, PLAN + size) };
  if (compiled.plans.unshift(plan) > MAX_PLANS) compiled.plans.pop();
  return (placed.plan = machine.plan = plan);
}

/** @param {TypedArray[]} pairs */
function copyPairs(pairs) {
  for (let index = 0; index < pairs.length; index += 2) copyInto(pairs[index], pairs[index + 1]);
}

/** @param {Placed} placed */
function run(placed) {
  const { machine } = placed;
  const plan = planFor(placed);
  machine.use(plan.backend);
  if (machine.plan !== plan) {
    machine.bytes.set(plan.bytes, PLAN);
    machine.plan = plan;
  }
  writeHeader(machine, placed.addresses, placed.scalars);
  copyPairs(placed.copiesIn);
  setStreaming(placed);
  try {
    if (placed.compiled.passes) machine.exports.runBatches();
    else machine.exports.runProgram();
  } catch (error) {
    machine.plan = undefined; // It may have stopped in the middle of a slice.
    throw error;
  } finally {
    setStreaming(undefined);
  }
  copyPairs(placed.copiesOut);
}

/** @typedef {Record<string, unknown>} Options */

/** @type {Options} */
const DEFAULTS = Object.freeze({});

/**
 * Whether the value is an operand, given that it might be options.
 * @param {unknown} value
 */
const isArrayLike = (value) =>
  ArrayBuffer.isView(value) || Array.isArray(value) || looksLikeTensor(value);

/** @type {(name: string, options: unknown, keys: readonly string[]) => Options} */
function readOptions(name, options, keys) {
  if (options === undefined) return DEFAULTS;
  if (isArrayLike(options)) {
    throw new TypeError(
      `${name}: an array is where the options belong; to write into it, pass { out }`,
    );
  }
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`${name}: options must be an object, not ${show(options)}`);
  }
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new TypeError(`${name}: unknown option ${show(key)}; it takes ${keys.join(', ')}`);
    }
  }
  return /** @type {Options} */ (options);
}

/** @type {(name: string, key: string, value: unknown, fallback: boolean) => boolean} */
function readFlag(name, key, value, fallback) {
  if (value === undefined) return fallback;
  if (typeof value === 'boolean') return value;
  throw new TypeError(`${name}: ${key} must be true or false, not ${show(value)}`);
}

// An expression records what to compute. A single call makes one of one step, and `fuse` makes one by
// running its function on traced values.
/** @import { Op, Settings } from './op.js' */

const MAX_OPERANDS = 64;
const MAX_STEPS = 400;
const MAX_RESULTS = 32;

/**
 * @typedef {object} Step
 * @property {string} label Names it in messages.
 * @property {Op} op
 * @property {Expression[]} operands
 * @property {Settings} settings
 * @property {boolean} [indices] It is the second result of `topk`.
 */

/** @typedef {Step | { index: number } | { constant: number | bigint }} Expression */

/** @type {{ steps: number } | undefined} */
let activeTrace;

/** Stands for an operand or a step's result while `fuse` traces a function. */
class Traced {
  /** @param {Expression} expression */
  constructor(expression) {
    this.expression = expression;
    this.trace = activeTrace;
  }

  [Symbol.toPrimitive]() {
    throw new TypeError("fuse: a traced value has no number yet; use lanewise's functions on it");
  }
}

/** @type {(name: string, value: unknown) => void} */
function refuseTraced(name, value) {
  if (value instanceof Traced) {
    throw new TypeError(`${name} can't be traced; call it outside the fused function`);
  }
}

/** @type {(label: string, value: unknown) => void} */
function refuseLeaked(label, value) {
  if (value instanceof Traced && value.trace !== activeTrace) {
    throw new TypeError(`${label}: a traced value has leaked from the fused function that made it`);
  }
}

/** @type {(label: string, value: unknown) => Expression} */
function expressionOf(label, value) {
  if (isScalar(value)) return { constant: value };
  if (!(value instanceof Traced)) {
    throw new TypeError(
      isArrayLike(value)
        ? `${label}: a fused function can't capture an array; pass it in as an operand`
        : `${label}: expected a traced value or a number, not ${show(value)}`,
    );
  }
  refuseLeaked(label, value);
  return value.expression;
}

/** @type {(op: Op, values: unknown[], settings: Settings, out: unknown) => Traced} */
function traceStep(op, values, settings, out) {
  const label = activeTrace ? `fuse, step ${++activeTrace.steps} (${op.name})` : op.name;
  const operands = values.map((value) => expressionOf(label, value));
  if (out !== undefined)
    throw new TypeError(`${label}: pass out to the fused function, not to a step`);
  if (activeTrace && activeTrace.steps > MAX_STEPS) {
    throw new RangeError(`${label}: a fused function has at most ${MAX_STEPS} steps`);
  }
  for (const operand of operands) {
    if ('op' in operand && isReduction(operand.op)) {
      throw new TypeError(
        `${label}: a reduction (${operand.op.name}) must be a result; it can't feed a step`,
      );
    }
  }
  return new Traced({ label, op, operands, settings });
}

/**
 * Runs `fn` on `count` traced operands.
 * @type {(fn: (...operands: Traced[]) => unknown, count: number) => { results: Expression[], isList: boolean }}
 */
function trace(fn, count) {
  const outer = activeTrace;
  activeTrace = { steps: 0 };
  try {
    const returned = fn(...Array.from({ length: count }, (_, index) => new Traced({ index })));
    const isList = Array.isArray(returned);
    const values = isList ? Array.from(returned) : [returned];
    if (values.length === 0 || values.length > MAX_RESULTS) {
      throw new RangeError(
        `fuse: a fused function has 1 to ${MAX_RESULTS} results, not ${values.length}`,
      );
    }
    return {
      results: values.map((value, index) => expressionOf(`fuse, result ${index + 1}`, value)),
      isList,
    };
  } finally {
    activeTrace = outer;
  }
}

// The way of every call but the simplest: read, compile or recall, place, run and return.
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operand.js' */
/** @import { Cache } from './cache.js' */
/** @import { Compiled } from './compile.js' */
/** @import { Op, Settings } from './op.js' */
/** @import { Placed } from './place.js' */
/** @import { Expression } from './trace.js' */

/**
 * Works out expressions of numbers alone, by separate calls.
 * @param {Operand[]} operands
 */
function evaluator(operands) {
  /** @type {Map<Expression, number | bigint>} */
  const known = new Map();
  /** @type {(expression: Expression) => number | bigint} */
  return function evaluate(expression) {
    if ('constant' in expression) return expression.constant;
    if ('index' in expression)
      return /** @type {UntypedOperand} */ (operands[expression.index]).values[0];
    const value =
      known.get(expression) ??
      /** @type {number | bigint} */ (
        callOp(expression.op, expression.operands.map(evaluate), expression.settings)
      );
    known.set(expression, value);
    return value;
  };
}

/** @type {(compiled: Compiled, operands: Operand[]) => void} */
function bindScalars({ inputs, scalars, takesScalars }, operands) {
  let evaluate;
  for (let index = 0; takesScalars && index < inputs.length; index++) {
    const input = inputs[index];
    const { source } = input;
    if ('index' in source) {
      const operand = operands[source.index];
      if (!operand.data && operand.kind === SCALAR)
        setScalar(scalars, index, input, operand.values[0]);
    } else if ('op' in source) {
      evaluate ??= evaluator(operands);
      setScalar(scalars, index, input, evaluate(source));
    }
  }
}

/**
 * @typedef {object} Callee An op, or one trace of a fused function.
 * @property {string} name
 * @property {Cache} cache
 * @property {Expression[]} [expressions] A trace's results.
 */

/** @type {(op: Op, count: number, settings: Settings) => Expression[]} */
function expressionsOf(op, count, settings) {
  const operands = Array.from({ length: count }, (_, index) => ({ index }));
  const step = { label: op.name, op, operands, settings };
  return op.form === 'topk' ? [step, { ...step, indices: true }] : [step];
}

/** @type {(callee: Callee, settings: Settings | undefined, operands: Operand[], count: number) => Placed} */
function placeAnew(callee, settings, operands, count) {
  const { name, cache } = callee;
  const outs =
    operands.length > count ? /** @type {ArrayOperand[]} */ (operands.slice(count)) : undefined;
  const key = keyOf(settings, operands, count);
  let compiled = lookUp(cache, key);
  if (!compiled) {
    const expressions =
      callee.expressions ?? expressionsOf(/** @type {Op} */ (callee), count, settings ?? {});
    compiled = remember(
      cache,
      key,
      compile(name, expressions, operands, outs, evaluator(operands)),
    );
  }
  const arrays = arraysFor(compiled, operands, outs);
  checkStillThere(name, arrays);
  return place(compiled, arrays);
}

/**
 * The inputs, then the outputs.
 * @type {(name: string, values: unknown[], outs: unknown[] | undefined) => Operand[]}
 */
function readOperands(name, values, outs) {
  const count = values.length;
  const operands = new Array(count + (outs ? outs.length : 0));
  for (let index = 0; index < count; index++) operands[index] = readOperand(name, values[index]);
  for (let index = 0; outs && index < outs.length; index++) {
    operands[count + index] = readArray(name, outs[index], 'a typed array or a tensor as out');
  }
  return operands;
}

/** @type {(callee: Callee, settings: Settings | undefined, values: unknown[], outs: unknown[] | undefined) => Placed} */
function invoke(callee, settings, values, outs) {
  const { name, cache } = callee;
  const inputCount = values.length;
  const operands = readOperands(name, values, outs);
  let placed = findRepeat(cache, settings, operands, inputCount);
  if (placed) {
    checkStillThere(name, placed.arrays);
  } else {
    placed = placeAnew(callee, settings, operands, inputCount);
    if (outs || placed.compiled.results.every(({ kind }) => kind === SCALAR)) {
      keepRepeat({ cache, settings, operands, inputCount, placed });
    }
  }
  bindScalars(placed.compiled, operands);
  run(placed);
  return placed;
}

/**
 * What the caller gets for result `index` of a call that had no `out`.
 * @type {(placed: Placed, index: number) => unknown}
 */
function resultOf({ compiled, arrays, addresses, machine }, index) {
  const result = compiled.results[index];
  const position = compiled.inputs.length + index;
  const array = arrays[position];
  if (array) return present(result, array);
  const value = readScalar(machine, addresses[position], result.type);
  return result.isIndex ? Number(value) : value;
}

/**
 * Runs one op or, on traced values, records it.
 * @type {(op: Op, values: unknown[], settings: Settings, out?: unknown) => unknown}
 */
function callOp(op, values, settings, out) {
  for (let index = 0; index < values.length; index++) {
    if (values[index] instanceof Traced) return traceStep(op, values, settings, out);
  }
  const placed = invoke(op, settings, values, out === undefined ? undefined : [out]);
  return out ?? resultOf(placed, 0);
}

// The short way, for typed arrays of one class and length, and numbers. It builds no objects, and leaves
// anything else, every error included, to invoke.js.
/** @import { Type } from '../dtypes.js' */
/** @import { Placement } from '../runtime/placements.js' */
/** @import { Machine } from '../runtime/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Op } from './op.js' */

/** Each operand, and the result, has this much room for a copy. */
const SLOT_BYTES = 8192;
const FIRST_SLOT = COPIES + 2048;
const RESULT_SLOT = FIRST_SLOT + 3 * SLOT_BYTES;
const UNSUITED = -1;

/** @type {(value: unknown) => Placement | undefined} */
const placementOf = (value) =>
  typeof value === 'object' ? placements.get(/** @type {object} */ (value)) : undefined;

/** @type {(placement: Placement, className: string, length: number) => boolean} */
const holds = ({ operand }, className, length) =>
  operand.className === className && operand.end === length;

/**
 * Where the kernel can read an operand, once it is copied if need be.
 * @type {(machine: Machine, slot: number, value: unknown, placement: Placement | undefined, className: string, type: Type, length: number) => number}
 */
function addressOf(machine, slot, value, placement, className, type, length) {
  if (placement?.machine === machine) {
    return holds(placement, className, length) ? placement.address : UNSUITED;
  }
  const address = FIRST_SLOT + slot * SLOT_BYTES;
  const view = machine.views[type.code - 1];
  if (typeof value === 'number') {
    if (type.isBig) return UNSUITED;
    view[address / type.size] = value;
    return type.isFloat || view[address / type.size] === value ? address : UNSUITED;
  }
  const array = /** @type {TypedArray} */ (value);
  if (
    length * type.size > SLOT_BYTES ||
    classNameOf(array) !== className ||
    lengthOf(array) !== length
  ) {
    return UNSUITED;
  }
  copyInto(view, array, address / type.size);
  return address;
}

/**
 * Whether an input is unusable, or lies under part of the output.
 * @type {(address: number, bytes: number, out: number, outBytes: number) => boolean}
 */
const conflicts = (address, bytes, out, outBytes) =>
  address === UNSUITED ||
  (address < out + outBytes && out < address + bytes && (address !== out || bytes !== outBytes));

/**
 * The `out` of options that hold nothing else; undefined for no options; else null.
 * @param {unknown} options
 */
function soleOut(options) {
  if (options === undefined) return undefined;
  const out = /** @type {{ out?: unknown } | null} */ (options)?.out;
  if (!out) return null;
  for (const key in /** @type {object} */ (options)) if (key !== 'out') return null;
  return out;
}

/**
 * Returns the result, or undefined if the call doesn't suit.
 * @type {(op: Op, a: unknown, b: unknown, c: unknown, options: unknown) => TypedArray | undefined}
 */
function callFlat(op, a, b, c, options) {
  const given = /** @type {TypedArray | undefined | null} */ (soleOut(options));
  if (given === null) return undefined;
  const { arity } = op;
  const placeA = placementOf(a);
  const placeB = placementOf(b);
  const lead = /** @type {TypedArray} */ (typeof a === 'number' ? b : a);
  const placeLead = typeof a === 'number' ? placeB : placeA;
  const className = placeLead ? placeLead.operand.className : classNameOf(lead);
  const type = placeLead ? placeLead.operand.type : typeOfClass(className);
  if (
    !className ||
    !type ||
    type === FLOAT16 ||
    className === 'Uint8ClampedArray' ||
    !takes(op, type)
  ) {
    return undefined;
  }
  const length = placeLead ? placeLead.operand.end : lengthOf(lead);
  if (length === 0) return undefined;

  const { backend, home } = runtime();
  const placeOut = placementOf(given);
  const machine = (placeLead ?? placeOut)?.machine ?? home;
  const resultType = givesMask(op) ? UINT8 : type;
  const resultClass = givesMask(op) ? 'Uint8Array' : className;
  const bytes = length * type.size;
  const resultBytes = length * resultType.size;
  let target = RESULT_SLOT;
  if (placeOut?.machine === machine) {
    if (!holds(placeOut, resultClass, length)) return undefined;
    target = placeOut.address;
  } else if (
    resultBytes > SLOT_BYTES ||
    (given && (classNameOf(given) !== resultClass || lengthOf(given) !== length))
  ) {
    return undefined;
  }

  const first = addressOf(machine, 0, a, placeA, className, type, length);
  const second = arity > 1 ? addressOf(machine, 1, b, placeB, className, type, length) : first;
  const third =
    arity > 2 ? addressOf(machine, 2, c, placementOf(c), className, type, length) : first;
  const uniform =
    (typeof a === 'number' ? 1 : 0) |
    (typeof b === 'number' ? 2 : 0) |
    (typeof c === 'number' ? 4 : 0);
  if (
    conflicts(first, uniform & 1 ? 0 : bytes, target, resultBytes) ||
    conflicts(second, uniform & 2 ? 0 : bytes, target, resultBytes) ||
    conflicts(third, uniform & 4 ? 0 : bytes, target, resultBytes)
  ) {
    return undefined;
  }
  machine.use(backend);
  if (!machine.exports.flat(op.code, type.code, length, target, first, second, third, uniform))
    return undefined;
  if (target !== RESULT_SLOT) return given;
  const out = given ?? new resultType.Array(length);
  copyInto(out, machine.recentView(resultType, RESULT_SLOT, length));
  return out;
}

/**
 * The same for a reduction of whole arrays, with no options. Only `dot` has a `b`.
 * @type {(op: Op, a: unknown, b: unknown, givesIndex: boolean) => number | bigint | undefined}
 */
function reduceFlat(op, a, b, givesIndex) {
  const placeA = placementOf(a);
  const className = placeA ? placeA.operand.className : classNameOf(a);
  const type = placeA ? placeA.operand.type : typeOfClass(className);
  if (!className || !type || type === FLOAT16 || typeof b === 'number') return undefined;
  const length = placeA ? placeA.operand.end : lengthOf(/** @type {TypedArray} */ (a));
  const { backend, home } = runtime();
  const machine = placeA?.machine ?? home;
  const first = addressOf(machine, 0, a, placeA, className, type, length);
  const second =
    op.arity > 1 ? addressOf(machine, 1, b, placementOf(b), className, type, length) : first;
  if (length === 0 || first === UNSUITED || second === UNSUITED) return undefined;
  machine.use(backend);
  if (!machine.exports.reduceFlat(op.code, type.code, length, RESULT_SLOT, first, second))
    return undefined;
  const result = givesIndex ? (type.size === 4 ? INT32 : INT64) : type;
  const value = machine.views[result.code - 1][RESULT_SLOT / result.size];
  return givesIndex ? Number(value) : value;
}

// Makes the public element-wise functions from rows of the op list.
/** @import { Op, OpRow, Settings } from '../call/op.js' */
/** @import * as types from '../types.js' */

const OUT_ONLY = ['out'];
const WITH_ACTIVATION = ['out', 'activation'];
const WITH_ALPHA = ['out', 'alpha'];

/** @type {Settings} */
const PLAIN = {};
/** @type {Settings} */
const WITH_RELU = { relu: true };

/**
 * Gives a function its public name and type.
 * @template Signature
 * @param {string} name
 * @param {(...args: never[]) => unknown} implementation
 * @returns {Signature}
 */
function publish(name, implementation) {
  return /** @type {Signature} */ (Object.defineProperty(implementation, 'name', { value: name }));
}

/** @type {(op: Op, values: unknown[], options: unknown) => unknown} */
const callPlain = (op, values, options) =>
  callOp(op, values, PLAIN, readOptions(op.name, options, OUT_ONLY).out);

/** @param {unknown} value */
const isNumberOrTraced = (value) => isScalar(value) || value instanceof Traced;

/** @type {(op: Op, a: unknown, b: unknown, options: unknown) => unknown} */
function callActivated(op, a, b, options) {
  const { out, activation } = readOptions(op.name, options, WITH_ACTIVATION);
  if (activation === undefined) return callOp(op, [a, b], PLAIN, out);
  if (activation === 'relu') return callOp(op, [a, b], WITH_RELU, out);
  const bounds = activation === 'relu6' ? [0, 6] : activation;
  const [low, high] = Array.isArray(bounds) && bounds.length === 2 ? bounds : [];
  if (!isNumberOrTraced(low) || !isNumberOrTraced(high)) {
    throw new TypeError(
      `${op.name}: activation must be 'relu', 'relu6' or [low, high], not ${show(activation)}`,
    );
  }
  return callOp(op, [a, b, low, high], PLAIN, out);
}

/**
 * @template Signature
 * @param {string} name
 * @param {OpRow} row
 * @returns {Signature}
 */
function elementwise(name, row) {
  const op = defineOp(name, row);
  /** @type {Partial<Record<Op['form'], (a: unknown, b: unknown, c: unknown, d: unknown) => unknown>>} */
  const byForm = {
    widen: (a, b, options) => callPlain(op, [a, b], options),
    choose: (a, b, c, options) => callPlain(op, [a, b, c], options),
    accumulate: (a, b, c, options) => callPlain(op, [a, b, c], options),
  };
  /** @type {((a: unknown, b: unknown, c: unknown, d: unknown) => unknown)[]} */
  const byArity = [
    (x, options) => callFlat(op, x, undefined, undefined, options) ?? callPlain(op, [x], options),
    (a, b, options) => callFlat(op, a, b, undefined, options) ?? callPlain(op, [a, b], options),
    (a, b, c, options) => callFlat(op, a, b, c, options) ?? callPlain(op, [a, b, c], options),
  ];
  return publish(name, byForm[op.form] ?? byArity[op.arity - 1]);
}

/** @type {(name: string, row: OpRow) => types.Activated} */
function activated(name, row) {
  const op = defineOp(name, row);
  /** @type {(a: unknown, b: unknown, options: unknown) => unknown} */
  const call = (a, b, options) =>
    callFlat(op, a, b, undefined, options) ?? callActivated(op, a, b, options);
  return publish(name, call);
}

/**
 * For an op whose second operand is an option.
 * @type {(name: string, row: OpRow, fallback: number) => types.WithAlpha}
 */
function withAlpha(name, row, fallback) {
  const op = defineOp(name, row);
  /** @type {(x: unknown, options: unknown) => unknown} */
  function call(x, options) {
    const { out, alpha = fallback } = readOptions(name, options, WITH_ALPHA);
    if (typeof alpha !== 'number' && !(alpha instanceof Traced)) {
      throw new TypeError(`${name}: alpha must be a number, not ${show(alpha)}`);
    }
    return callOp(op, [x, alpha], PLAIN, out);
  }
  return publish(name, call);
}

// The functions that work along one axis and keep it.
/** @import { Softmax, Topk } from '../types.js' */

const SOFTMAX_OPTIONS = ['axis', 'out'];
const TOPK_OPTIONS = ['axis', 'largest', 'out'];
const TOPK_RESULTS = ['values', 'indices'];

// They take the dtypes that these ops do.
const softmaxOp = defineOp('softmax', [0, 'softmax', EXP[2]]);
const topkOp = defineOp('topk', [0, 'topk', CAST[2]]);

/**
 * `exp(x) / sum(exp(x))` along `axis`, the last by default. It is stable for large inputs, and
 * -Infinity gives 0. A slice with NaN, Infinity or only -Infinity gives NaN.
 * @type {Softmax}
 */
const softmax = publish('softmax', (x, options) => {
  refuseTraced('softmax', x);
  const { axis = -1, out } = readOptions('softmax', options, SOFTMAX_OPTIONS);
  return callOp(softmaxOp, [x], { axes: [readInteger('softmax', 'axis', axis)] }, out);
});

/**
 * The `k` largest elements along `axis`, the last by default, or the smallest if `largest` is false.
 * They come best first, with NaN before all and ties by lower index.
 * @type {Topk}
 */
const topk = publish('topk', (x, k, options) => {
  refuseTraced('topk', x);
  const { axis = -1, largest, out } = readOptions('topk', options, TOPK_OPTIONS);
  const settings = {
    axes: [readInteger('topk', 'axis', axis)],
    k: readInteger('topk', 'k', k),
    smallest: !readFlag('topk', 'largest', largest, true),
  };
  const outs = out === undefined ? undefined : readOptions("topk's out", out, TOPK_RESULTS);
  const placed = invoke(topkOp, settings, [x], outs && [outs.values, outs.indices]);
  return out ?? { values: resultOf(placed, 0), indices: resultOf(placed, 1) };
});

// Arithmetic on floats and integers. Integer results wrap unless the name says otherwise.
/** @import { Binary, Ternary, Unary } from '../types.js' */

/** `a + b`. */
const add = activated('add', ADD);

/** `a - b`. */
const sub = activated('sub', SUB);

/** `a * b`. */
const mul = activated('mul', MUL);

/** `a / b`. Integers truncate toward zero, and give 0 for a divisor of 0. */
const div = activated('div', DIV);

/** The lesser of `a` and `b`: NaN if either is, and -0 before +0. */
const minimum = activated('minimum', MINIMUM);

/** The greater of `a` and `b`: NaN if either is, and +0 before -0. */
const maximum = activated('maximum', MAXIMUM);

/** `(a - b) ** 2`. */
const squaredDifference = activated('squaredDifference', SQUARED_DIFFERENCE);

/**
 * `a * b + c` with two roundings, at full speed everywhere. `fma` rounds once.
 * @type {Ternary}
 */
const mulAdd = elementwise('mulAdd', MUL_ADD);

/**
 * `minimum(maximum(x, low), high)`. For integers, an infinite bound means no bound.
 * @type {Ternary}
 */
const clamp = elementwise('clamp', CLAMP);

/**
 * The absolute value. The lowest signed integer wraps to itself.
 * @type {Unary}
 */
const abs = elementwise('abs', ABS);

/**
 * `-x`.
 * @type {Unary}
 */
const neg = elementwise('neg', NEG);

/**
 * -1, 0 or 1. NaN and signed zeros stay as they are.
 * @type {Unary}
 */
const sign = elementwise('sign', SIGN);

/**
 * `x * x`.
 * @type {Unary}
 */
const square = elementwise('square', SQUARE);

/**
 * `maximum(x, 0)`, so NaN stays NaN.
 * @type {Unary}
 */
const relu = elementwise('relu', RELU);

/**
 * The magnitude of `a` with the sign of `b`, for floats. A NaN's sign counts as positive.
 * @type {Binary}
 */
const copysign = elementwise('copysign', COPYSIGN);

/**
 * The correctly rounded square root of floats.
 * @type {Unary}
 */
const sqrt = elementwise('sqrt', SQRT);

/**
 * `1 / x` for floats, correctly rounded.
 * @type {Unary}
 */
const reciprocal = elementwise('reciprocal', RECIPROCAL);

/**
 * Rounds floats down.
 * @type {Unary}
 */
const floor = elementwise('floor', FLOOR);

/**
 * Rounds floats up.
 * @type {Unary}
 */
const ceil = elementwise('ceil', CEIL);

/**
 * Rounds floats toward zero.
 * @type {Unary}
 */
const trunc = elementwise('trunc', TRUNC);

/**
 * Rounds floats to the nearest whole number, and ties to the even one.
 * @type {Unary}
 */
const roundEven = elementwise('roundEven', ROUND_EVEN);

/** @import { Type } from '../dtypes.js' */
/** @import { Cast, Dequantize, Quantize } from '../types.js' */

const QUANTIZE_OPTIONS = ['scale', 'zeroPoint', 'dtype', 'out'];

const castOp = defineOp('cast', CAST);
const quantizeOp = defineOp('quantize', [CAST[0], 'quantized', 1 << FLOAT32.code]);
const dequantizeOp = defineOp('dequantize', [CAST[0], 'quantized', 1 << FLOAT32.code]);

/** @type {(name: string, dtype: unknown) => Type} */
function readType(name, dtype) {
  const type = typeNamed(dtype);
  if (!type) throw new TypeError(`${name}: ${show(dtype)} is not a dtype`);
  return type;
}

/**
 * A copy of `x` in another dtype. To a float it rounds to nearest, ties to even. To an integer it
 * truncates and saturates, and NaN gives 0. Float16 comes back as a tensor of raw bits, unless `out` is
 * a Float16Array.
 * @type {Cast}
 */
const cast = publish('cast', (x, dtype, options) =>
  callOp(
    castOp,
    [x],
    { type: readType('cast', dtype) },
    readOptions('cast', options, OUT_ONLY).out,
  ),
);

/**
 * Float32 values as an 8-bit tensor of `saturate(roundEven(x / scale) + zeroPoint)`, which carries its
 * parameters and counts as float32 in every function. NaN gives `zeroPoint`.
 * @type {Quantize}
 */
const quantize = publish('quantize', (x, options) => {
  refuseTraced('quantize', x);
  const given = readOptions('quantize', options, QUANTIZE_OPTIONS);
  const { dtype = 'uint8' } = given;
  const type = readType('quantize', dtype);
  const [scale, zeroPoint] = readQuantization('quantize', given.scale, given.zeroPoint, type);
  return callOp(quantizeOp, [x], { type, scale, zeroPoint }, given.out);
});

/**
 * The float32 values `(q - zeroPoint) * scale` of a quantised tensor.
 * @type {Dequantize}
 */
const dequantize = publish('dequantize', (q, options) =>
  callOp(dequantizeOp, [q], {}, readOptions('dequantize', options, OUT_ONLY).out),
);

// A call that is checked, planned and placed once, and then only run.
/** @import { Callee } from './invoke.js' */
/** @import { Placed } from './place.js' */

/** @type {(callee: Callee, values: unknown[], outs: unknown[] | undefined) => { placed: Placed, runAgain: () => void }} */
function prepare(callee, values, outs) {
  const { name } = callee;
  const operands = readOperands(name, values, outs);
  const placed = placeAnew(callee, undefined, operands, values.length);
  bindScalars(placed.compiled, operands);
  placed.scalars = placed.scalars.slice();
  planFor(placed);

  // Plain arrays are converted again for each run, so that it sees their current contents too.
  const lists = placed.compiled.inputs.flatMap((input, index) => {
    const list = 'index' in input.source ? values[input.source.index] : undefined;
    const array = placed.arrays[index];
    return array && Array.isArray(list) ? [{ input, data: array.data, list }] : [];
  });

  function runAgain() {
    for (let index = 0; index < lists.length; index++) {
      const { input, data, list } = lists[index];
      copyList(input, data, list);
    }
    checkStillThere(name, placed.arrays);
    run(placed);
  }
  return { placed, runAgain };
}

/** @import { Callee } from '../call/invoke.js' */
/** @import { Placed } from '../call/place.js' */
/** @import { Expression } from '../call/trace.js' */
/** @import { Fuse } from '../types.js' */

/** @typedef {Required<Callee> & { isList: boolean }} Trace One trace of a function. */

/** @type {(results: Expression[], index: number) => boolean} */
function usesOperand(results, index) {
  const reached = new Set(results);
  for (const expression of reached) {
    if ('index' in expression && expression.index === index) return true;
    if ('op' in expression) expression.operands.forEach((operand) => reached.add(operand));
  }
  return false;
}

/** @type {(fn: (...operands: Traced[]) => unknown, count: number) => Trace} */
function traceWith(fn, count) {
  if (count > MAX_OPERANDS) {
    throw new RangeError(
      `fuse: a fused function has at most ${MAX_OPERANDS} operands, not ${count}`,
    );
  }
  const { results, isList } = trace(fn, count);
  if (fn.length > 0 && count > fn.length && !usesOperand(results, count - 1)) {
    throw new TypeError(
      `fuse: the function takes ${fn.length} operands, not ${count}; to write into an array, pass { out }`,
    );
  }
  return { name: 'fuse', cache: [], expressions: results, isList };
}

/**
 * Takes the options off the end of the arguments, and returns their `out`.
 * @param {unknown[]} args
 */
function takeOut(args) {
  const last = args[args.length - 1];
  const isOptions =
    last === undefined ||
    (typeof last === 'object' && !isArrayLike(last) && !(last instanceof Traced));
  return isOptions ? readOptions('fuse', args.pop(), OUT_ONLY).out : undefined;
}

/** @type {(fused: Trace, out: unknown) => unknown[] | undefined} */
function outList({ isList, expressions }, out) {
  const resultCount = expressions.length;
  if (out === undefined) return undefined;
  if (!isList) return [out];
  if (!Array.isArray(out)) {
    throw new TypeError(
      `fuse: the function returns an array, so out must be one, not ${show(out)}`,
    );
  }
  if (out.length !== resultCount) {
    throw new RangeError(
      `fuse: the function has ${resultCount} results, but out has ${out.length}`,
    );
  }
  return Array.from({ length: resultCount }, (_, index) => out[index]);
}

/** @type {(fused: Trace, placed: Placed) => unknown} */
function resultsOf({ isList }, placed) {
  return isList
    ? placed.compiled.results.map((_, index) => resultOf(placed, index))
    : resultOf(placed, 0);
}

/**
 * Traces `fn`, written with the element-wise functions, reductions and `dot`, into a function that runs
 * in one pass with no full-size temporaries, and gives the bits that separate calls give.
 *
 * Call the result with the operands, then options. Operands may change shape, dtype and value between
 * calls. `fn` returns one result or an array of them, and a reduction must be a result.
 *
 * @example
 * const step = lw.fuse((a, b, c) => lw.relu(lw.add(lw.mul(lw.sub(a, b), c), 0.5)));
 * step(a, b, c, { out: y });
 *
 * @type {Fuse}
 */
const fuse = publish('fuse', (/** @type {(...operands: unknown[]) => unknown} */ fn) => {
  if (typeof fn !== 'function') throw new TypeError(`fuse: expected a function, not ${show(fn)}`);
  /**
   * By the number of operands.
   * @type {Trace[]}
   */
  const traces = [];
  /** @param {number} count */
  const traceFor = (count) => (traces[count] ??= traceWith(fn, count));

  /** @param {unknown[]} args */
  function fusedFunction(...args) {
    const out = takeOut(args);
    if (args.some((value) => value instanceof Traced)) {
      for (const value of args) refuseLeaked('fuse', value);
      if (out !== undefined) throw new TypeError('fuse: pass out to the outermost fused function');
      return fn(...args); // It becomes part of the function that is being traced.
    }
    const fused = traceFor(args.length);
    const placed = invoke(fused, undefined, args, outList(fused, out));
    return out ?? resultsOf(fused, placed);
  }

  /** @param {unknown[]} args */
  function prepareFused(...args) {
    const out = takeOut(args);
    const fused = traceFor(args.length);
    const { placed, runAgain } = prepare(fused, args, outList(fused, out));
    return () => {
      runAgain();
      return out ?? resultsOf(fused, placed);
    };
  }

  return Object.assign(fusedFunction, { prepare: prepareFused });
});

// The functions of integers alone.
/** @import { IntegerBinary } from '../types.js' */

/**
 * `a / b` rounded down, or 0 for a divisor of 0.
 * @type {IntegerBinary}
 */
const floorDiv = elementwise('floorDiv', FLOOR_DIV);

/**
 * The remainder of `floorDiv`, which has the sign of `b`, or 0 for a divisor of 0.
 * @type {IntegerBinary}
 */
const floorMod = elementwise('floorMod', FLOOR_MOD);

/**
 * `a + b`, stopping at the type's limits.
 * @type {IntegerBinary}
 */
const addSat = elementwise('addSat', ADD_SAT);

/**
 * `a - b`, stopping at the type's limits.
 * @type {IntegerBinary}
 */
const subSat = elementwise('subSat', SUB_SAT);

/**
 * `a & b`.
 * @type {IntegerBinary}
 */
const bitwiseAnd = elementwise('bitwiseAnd', BITWISE_AND);

/**
 * `a | b`.
 * @type {IntegerBinary}
 */
const bitwiseOr = elementwise('bitwiseOr', BITWISE_OR);

/**
 * `a ^ b`.
 * @type {IntegerBinary}
 */
const bitwiseXor = elementwise('bitwiseXor', BITWISE_XOR);

/**
 * `a << b`, with the count modulo the width.
 * @type {IntegerBinary}
 */
const shiftLeft = elementwise('shiftLeft', SHIFT_LEFT);

/**
 * `a >> b`, with the count modulo the width. Signed types keep their sign.
 * @type {IntegerBinary}
 */
const shiftRight = elementwise('shiftRight', SHIFT_RIGHT);

// Masks are uint8 arrays of 0 and 1. NaN is unequal to everything, and neither less nor greater.
/** @import { Compare, Test, Where } from '../types.js' */

/**
 * A uint8 mask of `a === b`.
 * @type {Compare}
 */
const equal = elementwise('equal', EQUAL);

/**
 * A uint8 mask of `a !== b`.
 * @type {Compare}
 */
const notEqual = elementwise('notEqual', NOT_EQUAL);

/**
 * A uint8 mask of `a < b`.
 * @type {Compare}
 */
const less = elementwise('less', LESS);

/**
 * A uint8 mask of `a <= b`.
 * @type {Compare}
 */
const lessEqual = elementwise('lessEqual', LESS_EQUAL);

/**
 * A uint8 mask of `a > b`.
 * @type {Compare}
 */
const greater = elementwise('greater', GREATER);

/**
 * A uint8 mask of `a >= b`.
 * @type {Compare}
 */
const greaterEqual = elementwise('greaterEqual', GREATER_EQUAL);

/**
 * A uint8 mask of the elements that are NaN.
 * @type {Test}
 */
const isNaN = elementwise('isNaN', IS_NAN);

/**
 * `mask ? a : b`, where `mask` is uint8.
 * @type {Where}
 */
const where = elementwise('where', WHERE);

// Maths functions and activations of floats. Each bound holds over the whole domain.
/** @import { Binary, Unary } from '../types.js' */

/**
 * `e ** x`, within 2 ULP.
 * @type {Unary}
 */
const exp = elementwise('exp', EXP);

/**
 * The natural logarithm, within 2 ULP.
 * @type {Unary}
 */
const log = elementwise('log', LOG);

/**
 * `1 / sqrt(x)`, within 2 ULP.
 * @type {Unary}
 */
const rsqrt = elementwise('rsqrt', RSQRT);

/**
 * The sine of radians, within 4 ULP for any argument.
 * @type {Unary}
 */
const sin = elementwise('sin', SIN);

/**
 * The cosine of radians, within 4 ULP for any argument.
 * @type {Unary}
 */
const cos = elementwise('cos', COS);

/**
 * The hyperbolic tangent, within 4 ULP.
 * @type {Unary}
 */
const tanh = elementwise('tanh', TANH);

/**
 * The error function, within 4 ULP.
 * @type {Unary}
 */
const erf = elementwise('erf', ERF);

/**
 * `a ** b`, within 4 ULP. Special cases follow C, so `pow(1, NaN)` is 1.
 * @type {Binary}
 */
const pow = elementwise('pow', POW);

/**
 * `1 / (1 + exp(-x))`, within 4 ULP.
 * @type {Unary}
 */
const sigmoid = elementwise('sigmoid', SIGMOID);

/**
 * `x * (1 + erf(x / sqrt(2))) / 2`, within 4 ULP or 4 machine epsilons.
 * @type {Unary}
 */
const gelu = elementwise('gelu', GELU);

/**
 * `x * clamp(x + 3, 0, 6) / 6` without overflow, within 4 ULP or 4 machine epsilons.
 * @type {Unary}
 */
const hardswish = elementwise('hardswish', HARDSWISH);

/**
 * `x < 0 ? x * slope : x`.
 * @type {Binary}
 */
const prelu = elementwise('prelu', PRELU);

/** `x < 0 ? x * alpha : x`. `alpha` is 0.01 by default. */
const leakyRelu = withAlpha('leakyRelu', LEAKY_RELU, 0.01);

/** `x < 0 ? alpha * expm1(x) : x`, within 4 ULP. `alpha` is 1 by default. */
const elu = withAlpha('elu', ELU, 1);

// Fixed-point and fused multiplies. Each gives what the AArch64 instruction that it names gives.
/** @import { Accumulate, Binary, IntegerBinary, Ternary, Widen } from '../types.js' */

/**
 * `a * b` in twice the width, for integers up to 32 bits (`smull`, `umull`).
 * @type {Widen}
 */
const mulWide = elementwise('mulWide', MUL_WIDE);

/**
 * `acc + mulWide(a, b)`, wrapping (`smlal`, `umlal`). `acc` has twice the width.
 * @type {Accumulate}
 */
const mulWideAdd = elementwise('mulWideAdd', MUL_WIDE_ADD);

/**
 * `acc - mulWide(a, b)`, wrapping (`smlsl`, `umlsl`). `acc` has twice the width.
 * @type {Accumulate}
 */
const mulWideSub = elementwise('mulWideSub', MUL_WIDE_SUB);

/**
 * `2 * a * b`, saturated in twice the width, for int16 and int32 (`sqdmull`).
 * @type {Widen}
 */
const qmulWide = elementwise('qmulWide', QMUL_WIDE);

/**
 * `acc + qmulWide(a, b)`, saturated (`sqdmlal`). `acc` has twice the width.
 * @type {Accumulate}
 */
const qmulWideAdd = elementwise('qmulWideAdd', QMUL_WIDE_ADD);

/**
 * `acc - qmulWide(a, b)`, saturated (`sqdmlsl`). `acc` has twice the width.
 * @type {Accumulate}
 */
const qmulWideSub = elementwise('qmulWideSub', QMUL_WIDE_SUB);

/**
 * The rounded, saturated Q15 product of int16, or Q31 product of int32 (`sqrdmulh`).
 * @type {IntegerBinary}
 */
const qmul = elementwise('qmul', QMUL);

/**
 * `qmul`, but rounded down (`sqdmulh`).
 * @type {IntegerBinary}
 */
const qmulFloor = elementwise('qmulFloor', QMUL_FLOOR);

/**
 * `c + a * b` with one rounding, for float32 and float64 (`fmla`). WebAssembly has to emulate it,
 * so prefer `mulAdd` where two roundings will do.
 * @type {Ternary}
 */
const fma = elementwise('fma', FMA);

/**
 * `c - a * b` with one rounding, for float32 and float64 (`fmls`). It is emulated, as `fma` is.
 * @type {Ternary}
 */
const fnma = elementwise('fnma', FNMA);

/**
 * `a * b`, but zero times infinity is 2 or -2, for float32 and float64 (`fmulx`).
 * @type {Binary}
 */
const mulx = elementwise('mulx', MULX);

// With none of `axis`, `keepDims` and `out`, a reduction gives a number. Otherwise it gives a tensor.
/** @import { OpRow, Settings } from '../call/op.js' */
/** @import { Options } from '../options.js' */
/** @import { ArgReduce, Dot, Extreme, Mean, Total, Variance } from '../types.js' */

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
  const givesIndex = row === ARGMIN || row === ARGMAX;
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
const sum = reduction('sum', SUM);

/**
 * The product. Integers under 64 bits give float64.
 * @type {Total}
 */
const prod = reduction('prod', PROD);

/**
 * The sum of the squares, as accurate as `sum`.
 * @type {Total}
 */
const sumSquares = reduction('sumSquares', SUM_SQUARES);

/**
 * The mean: float64 for integers, and NaN for an empty slice.
 * @type {Mean}
 */
const mean = reduction('mean', MEAN);

/**
 * The L2 norm, `sqrt(sumSquares(x))`. It overflows where the squares do.
 * @type {Mean}
 */
const norm = reduction('norm', NORM);

/**
 * The least element: NaN if any is, unless `skipNaN` is set, and -0 before +0.
 * @type {Extreme}
 */
const min = reduction('min', MIN);

/**
 * The greatest element: NaN if any is, unless `skipNaN` is set, and +0 before -0.
 * @type {Extreme}
 */
const max = reduction('max', MAX);

/**
 * The index of the least element along one axis, or in row-major order. The first of equals wins, and
 * the first NaN beats all. `out` may be any integer type that is wide enough.
 * @type {ArgReduce}
 */
const argmin = reduction('argmin', ARGMIN);

/**
 * The index of the greatest element along one axis, or in row-major order. The first of equals wins,
 * and the first NaN beats all. `out` may be any integer type that is wide enough.
 * @type {ArgReduce}
 */
const argmax = reduction('argmax', ARGMAX);

const dotOp = defineOp('dot', DOT);

/**
 * The sum of the broadcast product, with no temporary. Above rank 1 it needs `axis`.
 * @type {Dot}
 */
const dot = publish('dot', (a, b, given) => {
  const flat = given === undefined ? reduceFlat(dotOp, a, b, false) : undefined;
  if (flat !== undefined) return flat;
  const options = readOptions('dot', given, OPTIONS);
  return callOp(dotOp, [a, b], readSettings('dot', options), options.out);
});

const varianceOp = defineOp('variance', VARIANCE);

/**
 * The squared deviations from the mean, summed and divided by `n - ddof`; NaN if that isn't positive.
 * It stays accurate when the mean is large.
 * @type {Variance}
 */
const variance = publish('variance', (x, given) => {
  refuseTraced('variance', x);
  const options = readOptions('variance', given, VARIANCE_OPTIONS);
  const { ddof = 0 } = options;
  if (typeof ddof !== 'number' || !(ddof >= 0 && ddof < Infinity)) {
    const Failure = typeof ddof === 'number' ? RangeError : TypeError;
    throw new Failure(`variance: ddof must be a finite number from 0 up, not ${show(ddof)}`);
  }
  return callOp(varianceOp, [x], { ...readSettings('variance', options), ddof }, options.out);
});

// Views share their source's data, and keep its dtype and quantisation.
/** @import { ArrayOperand } from './operand.js' */
/** @import { Reshape, Slice, Tensor, Transpose } from './types.js' */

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
const tensor = /** @type {Reshape} */ ((data, shape) => withShape('tensor', data, shape));

/**
 * The same elements in another shape, in which one length may be -1 for "the rest". It never copies,
 * so `x` must be row-major.
 */
const reshape = /** @type {Reshape} */ ((x, shape) => withShape('reshape', x, shape));

/** A view whose axis i is axis `axes[i]` of `x`. Without `axes`, their order is reversed. */
const transpose = /** @type {Transpose} */ (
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
const slice = /** @type {Slice} */ (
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

export { abs, add, addSat, arena, argmax, argmin, backend, backends, bitwiseAnd, bitwiseOr, bitwiseXor, cast, ceil, clamp, copysign, cos, dequantize, div, dot, elu, equal, erf, exp, floor, floorDiv, floorMod, fma, fnma, fuse, gelu, greater, greaterEqual, hardswish, init, isNaN, leakyRelu, less, lessEqual, log, max, maximum, mean, min, minimum, mul, mulAdd, mulWide, mulWideAdd, mulWideSub, mulx, neg, norm, notEqual, pow, prelu, prod, qmul, qmulFloor, qmulWide, qmulWideAdd, qmulWideSub, quantize, reciprocal, relu, reshape, roundEven, rsqrt, setBackend, shiftLeft, shiftRight, sigmoid, sign, sin, slice, softmax, sqrt, square, squaredDifference, sub, subSat, sum, sumSquares, tanh, tensor, topk, transpose, trunc, variance, where };
