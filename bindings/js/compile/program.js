// Gives expressions their dtypes and shapes for one set of operands, and writes them as the engine's steps.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Expression, Step } from './trace.js' */
import { FLOAT16, FLOAT32, FLOAT64, INT64 } from '../basics/dtypes.js';
import { CAST, CLAMP, RELU } from '../generated/ops.js';
import { showShape } from '../basics/messages.js';
import { ARRAY, SCALAR, TENSOR, isClamped } from '../operands/operand.js';
import { axisBits, broadcast } from '../basics/shapes.js';
import {
  computeType,
  isMask,
  isOneOf,
  operandType,
  readsPixelsAsFloats,
  resultType,
} from './dtype-rules.js';
import { isReduction } from './op.js';

/** LW_MAX_INPUTS, which is also the name of the first step's value. */
const MAX_INPUTS = 1024;
export const STEP_FIELDS = 7;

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

export class Program {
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
