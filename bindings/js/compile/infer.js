// Gives expressions the dtypes, shapes and kinds that separate calls would, for one set of operands.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Expression, Step } from './trace.js' */
import { FLOAT16, FLOAT32 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { axisBits, broadcast, countOf, hasAxis } from '../basics/shapes.js';
import { DOT } from '../generated/engine.js';
import { ARRAY, SCALAR, TENSOR, isClamped } from '../operands/operand.js';
import { computeType, givesIndex, isMask, readsPixelsAsFloats, resultType } from './dtype-rules.js';
import { isOneOf, isReduction, worksOnSlices } from './op.js';

/**
 * @typedef {object} Value
 * @property {Expression} expression
 * @property {number} kind
 * @property {number[]} shape
 * @property {Type} [type] Numbers and plain arrays have none.
 * @property {Operand} [operand] If it is an operand or a constant.
 * @property {Work} [work] If it is a step for the engine. One on numbers alone is not.
 * @property {boolean} [isNativeHalf] It is stored as a Float16Array.
 * @property {boolean} [followsReduction] It is a reduction's value, or is computed from one.
 * @property {boolean} [hasDroppedAxes] Such a reduction had an `axis` and no `keepDims`.
 * @property {boolean} [feedsStep]
 */

/**
 * @typedef {object} Work
 * @property {Step} step
 * @property {Value[]} operands
 * @property {Type} type What it computes in.
 * @property {number[]} shape What its operands broadcast to.
 * @property {number} axes The bits of those that make a slice, if it works on slices.
 */

/** @type {(hasDroppedAxes: boolean | undefined) => string} */
export const keepDimsHint = (hasDroppedAxes) =>
  hasDroppedAxes ? '; to put a reduced value back on its own slice, reduce with keepDims' : '';

/** @param {Value} value */
export const isNumber = (value) => value.kind === SCALAR && !value.type;

/** @param {Value} value */
const isPixels = ({ operand }) => operand?.data !== undefined && isClamped(operand);

/** @param {Step} step */
const reducesToTensor = ({ op, settings }) =>
  isReduction(op) && (settings.axes !== undefined || settings.keepDims);

/** @type {(work: Work, type: Type) => void} */
export function checkIndexType({ step: { label }, shape, axes }, type) {
  const length = countOf(shape.filter((_, axis) => hasAxis(axes, axis)));
  if (length === 0) {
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

/** @param {Work} work */
function resultShape({ step: { op, settings }, shape, axes }) {
  if (!isReduction(op)) return shape;
  return settings.keepDims
    ? shape.map((length, axis) => (hasAxis(axes, axis) ? 1 : length))
    : shape.filter((_, axis) => !hasAxis(axes, axis));
}

/** @type {(work: Work, isRawHalf: boolean) => number} */
function resultKind({ step, operands }, isRawHalf) {
  if (isReduction(step.op)) return reducesToTensor(step) ? TENSOR : SCALAR;
  const widest = Math.max(...operands.map((value) => value.kind));
  // Raw float16 bits and quantised bytes need a tensor to say what they are.
  return (widest === ARRAY && isRawHalf) || step.op.form === 'quantized' ? TENSOR : widest;
}

/** @type {(step: Step, value: Value) => void} */
function checkQuantized({ label }, value) {
  if (!(value.operand?.data && value.operand.scale) && !isPixels(value)) {
    throw new TypeError(
      `${label}: expected a tensor with a scale, not plain ${value.type?.name ?? 'numbers'}`,
    );
  }
}

export class Inference {
  /**
   * The steps so far that work on slices.
   * @type {Work[]}
   */
  sliced = [];
  /** @type {Map<Expression, Value>} */
  #values = new Map();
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

  /**
   * `out` lends its dtype to a step whose operands have none.
   * @type {(expression: Expression, out?: ArrayOperand) => Value}
   */
  valueOf(expression, out) {
    const value = this.#values.get(expression) ?? this.#newValue(expression, out);
    this.#values.set(expression, value);
    return value;
  }

  /** @type {(expression: Expression, out?: ArrayOperand) => Value} */
  #newValue(expression, out) {
    if ('op' in expression) {
      // A step on numbers alone gives a number, which takes its dtype where it is used, as it does
      // between separate calls.
      const takesNumbers = expression.operands.every((one) => isNumber(this.valueOf(one)));
      return takesNumbers && !reducesToTensor(expression)
        ? { expression, kind: SCALAR, shape: [] }
        : this.stepValue(expression, out);
    }
    const operand = 'index' in expression ? this.#operands[expression.index] : expression.constant;
    const { kind, shape } = operand;
    if (!operand.data) return { expression, kind, shape, operand };
    const type = operand.scale ? FLOAT32 : operand.type;
    const isNativeHalf = operand.className === 'Float16Array';
    return { expression, kind, shape, type, operand, isNativeHalf };
  }

  /**
   * Whether it has no dtype, and holds bigints.
   * @param {Value} value
   */
  isBig({ expression, type, operand }) {
    if (operand) return !operand.data && operand.isBig;
    return !type && typeof this.#evaluate(expression) === 'bigint';
  }

  /** @type {(step: Step, out: ArrayOperand | undefined) => Work} */
  #workOf(step, out) {
    const { op, label, settings } = step;
    const operands = step.operands.map((operand) => this.valueOf(operand));
    if (op.form === 'quantized' && !settings.type) checkQuantized(step, operands[0]);
    const types = operands.map((value, position) =>
      isPixels(value) && readsPixelsAsFloats(op) && !isMask(op, position) ? FLOAT32 : value.type,
    );
    const bigs = operands.map((value) => this.isBig(value));
    const hasBigints = bigs.some((isBig, position) => isBig && !isMask(op, position));
    const hasPixels = operands.some((value, position) => value.type !== types[position]);
    const type = computeType(step, types, hasBigints, hasPixels, out);

    const hint = keepDimsHint(operands.some((value) => value.hasDroppedAxes));
    const shape = operands
      .map((value) => value.shape)
      .reduce((a, b) => broadcast(label, a, b, hint));
    if (isOneOf(op, DOT) && shape.length > 1 && !settings.axes) {
      throw new TypeError(
        `${label}: shape ${showShape(shape)} is above rank 1, so it needs an axis`,
      );
    }
    const axes = worksOnSlices(op) ? axisBits(label, settings.axes, shape) : 0;
    return { step, operands, type, shape, axes };
  }

  /** @type {(step: Step, out: ArrayOperand | undefined) => Value} */
  stepValue(step, out) {
    const { op, settings } = step;
    const work = this.#workOf(step, out);
    const { operands } = work;
    if (worksOnSlices(op)) this.sliced.push(work);
    for (const value of operands) {
      value.feedsStep = true;
      if (value.work && value.type && givesIndex(value.work.step.op)) {
        checkIndexType(value.work, value.type);
      }
    }
    const type = resultType(step, work.type);
    const halves = operands.filter((value) => value.type === FLOAT16);
    const firstHalf = halves.find((value) => value.kind !== SCALAR) ?? halves[0];
    const isNativeHalf = op.form !== 'cast' && firstHalf?.isNativeHalf;
    const dropsAxes = reducesToTensor(step) && !settings.keepDims;
    return {
      expression: step,
      kind: resultKind(work, type === FLOAT16 && !isNativeHalf),
      shape: resultShape(work),
      type,
      work,
      isNativeHalf,
      followsReduction: isReduction(op) || operands.some((value) => value.followsReduction),
      hasDroppedAxes: dropsAxes || operands.some((value) => value.hasDroppedAxes),
    };
  }
}
