// Writes values as the engine's inputs and instructions, from the results down. A value that is needed
// with two landings (see whole.js) is written twice.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand, UntypedOperand } from '../operands/operand.js' */
/** @import { Value, Work } from './infer.js' */
/** @import { Reading } from './readings.js' */
/** @import { Settings } from './settings.js' */
/** @import { Expression } from './trace.js' */
/** @import { Whole } from './whole.js' */
import { UINT8 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { CAST, CLAMP, RELU } from '../generated/engine.js';
import { defaultReducedType, givesIndex, operandType } from './dtype-rules.js';
import { keepDimsHint } from './infer.js';
import { isOneOf, isReduction } from './op.js';
import { boundReading, comparisonReadings } from './readings.js';
import { PLAIN } from './settings.js';
import { landingOfOperand, spread } from './whole.js';

/**
 * @typedef {object} View How the engine sees one of its inputs or outputs.
 * @property {Type} type As stored.
 * @property {number[]} shape
 * @property {number[]} stride
 * @property {boolean} isQuantized Its array gives the scale, which is 1 if it has none.
 */

/**
 * @typedef {object} Input One of the engine's inputs.
 * @property {Expression} source An operand, a constant, or steps on nothing but numbers.
 * @property {number} index The operand's, or else -1.
 * @property {UntypedOperand | undefined} constant
 * @property {boolean} isNumber
 * @property {View} view
 * @property {string} label
 * @property {Reading | undefined} reading For numbers that an integer dtype needn't hold.
 * @property {ArrayOperand | undefined} converted Holds a plain array's values, once it has run.
 */

/**
 * @typedef {object} Instruction
 * @property {number} code
 * @property {number[]} operands An input's index, or the complement of an instruction's.
 * @property {Type | undefined} type What it gives, where the op leaves a choice.
 * @property {number} axes
 * @property {Settings} settings
 */

/** @type {(value: Value, work: Work) => Type | undefined} */
function chosenType({ type, feedsStep }, work) {
  const { op } = work.step;
  // An index that is only a result takes the dtype of its output, which may be wider.
  if (givesIndex(op)) return feedsStep ? type : undefined;
  if (isReduction(op)) return type === defaultReducedType(op, work.type) ? undefined : type;
  return isOneOf(op, CAST) ? type : undefined;
}

/** @param {Value} value */
const isBigOperand = ({ operand }) => operand && !operand.data && operand.isBig;

export class Program {
  /** @type {Input[]} */
  inputs = [];
  /** @type {Instruction[]} */
  instructions = [];
  /**
   * What has been written for each expression, by its landing and dtype.
   * @type {Map<Expression, Map<string, number>>}
   */
  #written = new Map();
  #whole;
  #hasVerdicts;

  /**
   * @param {Whole} whole
   * @param {boolean} hasVerdicts Whether comparisons with a number get one; see readings.js.
   */
  constructor(whole, hasVerdicts) {
    this.#hasVerdicts = hasVerdicts;
    this.#whole = whole;
  }

  /** @type {(code: number, operands: number[], type?: Type, axes?: number, settings?: Settings) => number} */
  #addInstruction(code, operands, type, axes = 0, settings = PLAIN) {
    return ~(this.instructions.push({ code, operands, type, axes, settings }) - 1);
  }

  /** @type {(value: Value, landing: number, type: Type, label: string, reading?: Reading) => number} */
  #addInput({ expression, operand, shape }, landing, type, label, reading) {
    const array = operand?.data && operand;
    const isNumber = !array && shape.length === 0;
    const layout = isNumber
      ? { shape, stride: [] }
      : spread(this.#whole, array ?? { shape, stride: [1] }, landing);
    this.inputs.push({
      source: expression,
      index: 'index' in expression ? expression.index : -1,
      constant: 'constant' in expression ? expression.constant : undefined,
      isNumber,
      view: { type: array?.type ?? type, ...layout, isQuantized: !!array?.scale },
      label,
      reading,
      converted: undefined,
    });
    return this.inputs.length - 1;
  }

  /**
   * Of integers with a number or a plain array.
   * @type {(work: Work, idOfOperand: (operand: Value, wanted: Type, reading?: Reading) => number) => number}
   */
  #addComparison({ step: { op }, operands, type }, idOfOperand) {
    // Where neither has a dtype, bigints lend theirs.
    const [, second] = operands;
    const isSecondTyped = second.type || (!operands[0].type && isBigOperand(second));
    const position = isSecondTyped ? 0 : 1;
    const number = operands[position];
    const { threshold, verdict, join } = comparisonReadings(op, position, type);
    const ids = operands.map((one, at) =>
      idOfOperand(one, type, at === position ? threshold : undefined),
    );
    const mask = this.#addInstruction(op.code, ids);
    // A plain array's entries may change under a prepared call, so it always has verdicts.
    if (!this.#hasVerdicts && number.shape.length === 0) return mask;
    return this.#addInstruction(join, [mask, idOfOperand(number, UINT8, verdict)]);
  }

  /** @type {(value: Value, work: Work, landing: number) => number} */
  #addStep(value, work, landing) {
    const { op, label, settings } = work.step;
    const whole = this.#whole;
    if (isReduction(op) && landing !== whole.reducedLanding) {
      throw new RangeError(
        `${label}: its values, of shape ${showShape(value.shape)}, would land on other slices of ` +
          `${showShape(whole.shape)}${keepDimsHint(true)}`,
      );
    }
    const inner = isReduction(op) ? whole.landing : landing;
    // A total's `dtype` is that of its arithmetic, so a number beside its array takes that one.
    const hasUntyped = work.operands.some((operand) => !operand.type);
    const type = (isReduction(op) && hasUntyped && settings.type) || work.type;
    /** @type {(operand: Value, wanted: Type, reading?: Reading) => number} */
    const idOfOperand = (operand, wanted, reading) =>
      this.idOf(operand, landingOfOperand(operand, work.shape, inner), wanted, label, reading);
    if (op.form === 'compare' && hasUntyped && !type.isFloat) {
      return this.#addComparison(work, idOfOperand);
    }

    const firstBound = isOneOf(op, CLAMP) ? 1 : op.arity;
    const ids = work.operands.map((operand, position) => {
      const wanted = operandType(op, position, type);
      const isBound = position >= firstBound && !wanted.isFloat;
      const reading = isBound ? boundReading(wanted, position > firstBound) : undefined;
      return idOfOperand(operand, wanted, reading);
    });
    const bounds = ids.splice(op.arity);
    const chosen = chosenType(value, { ...work, type });
    const id = this.#addInstruction(op.code, ids, chosen, work.axes, settings);
    if (settings.relu) return this.#addInstruction(RELU[0], [id]);
    return bounds.length > 0 ? this.#addInstruction(CLAMP[0], [id, ...bounds]) : id;
  }

  /**
   * The engine's name for a value as `type`, which it writes if it hasn't yet.
   * @type {(value: Value, landing: number, type: Type, label: string, reading?: Reading) => number}
   */
  idOf(value, landing, type, label, reading) {
    const { expression, work } = value;
    const written = this.#written.get(expression) ?? new Map();
    this.#written.set(expression, written);
    const key = `${landing} ${type.name} ${value.type ? 'typed' : reading?.key}`;
    let id = written.get(key);
    if (id !== undefined) return id;
    if (value.type && value.type !== type) {
      id = this.#addInstruction(CAST[0], [this.idOf(value, landing, value.type, label)], type);
    } else if (work) {
      id = this.#addStep(value, work, landing);
    } else {
      id = this.#addInput(value, landing, type, label, reading);
    }
    written.set(key, id);
    return id;
  }
}
