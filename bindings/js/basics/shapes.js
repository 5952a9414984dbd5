import { LW_MAX_RANK } from '../generated/engine.js';
import { show, showShape } from './messages.js';

/** One call works on at most this many elements, which is about a minute's work. */
export const MAX_ELEMENTS = 2 ** 36;

/** @param {readonly number[]} shape */
export function countOf(shape) {
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis];
  return count;
}

/** @param {readonly number[]} shape */
export function rowMajorStrides(shape) {
  const stride = new Array(shape.length);
  for (let axis = shape.length - 1, step = 1; axis >= 0; axis--) {
    stride[axis] = step;
    step *= shape[axis];
  }
  return stride;
}

/** @type {(shape: readonly number[], stride: readonly number[]) => boolean} */
export function isRowMajor(shape, stride) {
  for (let axis = shape.length - 1, step = 1; axis >= 0; step *= shape[axis--]) {
    if (shape[axis] !== 1 && stride[axis] !== step) return countOf(shape) === 0;
  }
  return true;
}

/** @type {(a: readonly number[], b: readonly number[]) => boolean} */
export function sameShape(a, b) {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

/** @type {(name: string, a: number[], b: number[], hint: string) => number[]} */
export function broadcast(name, a, b, hint) {
  const [long, short] = a.length < b.length ? [b, a] : [a, b];
  return long.map((length, axis) => {
    const other = short[axis - long.length + short.length] ?? 1;
    if (length !== other && length !== 1 && other !== 1) {
      throw new RangeError(
        `${name}: shapes ${showShape(a)} and ${showShape(b)} don't broadcast${hint}`,
      );
    }
    return length === 1 ? other : length;
  });
}

/** @type {(name: string, what: string, value: unknown) => number} */
export function readInteger(name, what, value) {
  if (Number.isSafeInteger(value)) return /** @type {number} */ (value) + 0; // Clears the sign of -0.
  const Failure = typeof value === 'number' ? RangeError : TypeError;
  throw new Failure(`${name}: ${what} must be an integer, not ${show(value)}`);
}

/**
 * A copy of a shape, strides or axes.
 * @type {(name: string, what: string, list: unknown) => number[]}
 */
export function readIntegers(name, what, list) {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && 'length' in list)) {
    throw new TypeError(`${name}: ${what} must be an array of integers, not ${show(list)}`);
  }
  const entries = /** @type {ArrayLike<unknown>} */ (list);
  const rank = entries.length;
  if (rank > LW_MAX_RANK) {
    throw new RangeError(
      `${name}: ${what} has ${rank} entries, but the highest rank is ${LW_MAX_RANK}`,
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
export function resolveAxis(name, axis, shape) {
  if (axis < -shape.length || axis >= shape.length) {
    throw new RangeError(`${name}: axis ${axis} is out of range for shape ${showShape(shape)}`);
  }
  return axis < 0 ? axis + shape.length : axis;
}

/** @type {(axes: number, axis: number) => boolean} */
export const hasAxis = (axes, axis) => ((axes >> axis) & 1) === 1;

/**
 * The axes as bits; all of them if none are given.
 * @type {(name: string, axes: number[] | undefined, shape: readonly number[]) => number}
 */
export function axisBits(name, axes, shape) {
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
export function overlapsItself(shape, stride) {
  const axes = shape.map((length, axis) => ({ length, step: Math.abs(stride[axis]) }));
  let span = 0;
  for (const { length, step } of axes.sort((a, b) => a.step - b.step)) {
    if (length > 1 && step <= span) return countOf(shape) > 0;
    span += step * (length - 1);
  }
  return false;
}
