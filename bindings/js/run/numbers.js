// Turns numbers and plain arrays, which have no dtype of their own, into elements for the engine.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Input } from '../compile/program.js' */
/** @import { Expression } from '../compile/trace.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operands/operand.js' */
/** @import { TypedArray } from '../types.js' */
import { FLOAT16, FLOAT64, byCode } from '../basics/dtypes.js';
import { halfToNumber, toElement } from '../basics/scalars.js';
import { copyInto } from '../basics/typed-arrays.js';
import { SCALARS, SCALAR_BYTES } from '../generated/engine.js';
import { SHORT_LIST, listEntry, wholeArray } from '../operands/operand.js';

/** @typedef {(operands: Operand[]) => (expression: Expression) => number | bigint} Evaluator */

const WORDS_PER_SCALAR = SCALAR_BYTES / Int32Array.BYTES_PER_ELEMENT;
const slotWords = new Int32Array(WORDS_PER_SCALAR);
const slotViews = byCode((type) => new type.Array(slotWords.buffer, 0, 1));

/**
 * Where the engine finds its operand `index`, if that is a number.
 * @param {number} index
 */
export const scalarAddress = (index) => SCALARS + SCALAR_BYTES * index;

/** @typedef {Pick<Input, 'label' | 'reading'> & { view: { type: Type } }} Recipient */

/** @type {(input: Recipient, value: number | bigint) => number | bigint} */
function elementFor({ label, view, reading }, value) {
  return toElement(label, reading ? reading.read(value) : value, view.type);
}

/** @param {Type} type */
const storesAnyNumber = (type) => type.isFloat && type !== FLOAT16;

/** @type {(input: Recipient, data: TypedArray, list: ArrayLike<unknown>) => void} */
export function copyList(input, data, list) {
  const isDirect = storesAnyNumber(input.view.type);
  for (let index = 0; index < data.length; index++) {
    const entry = list[index];
    data[index] =
      isDirect && typeof entry === 'number'
        ? entry
        : elementFor(input, listEntry(input.label, entry));
  }
}

/** @type {(input: Recipient, list: UntypedOperand['values']) => ArrayOperand} */
export function newListArray(input, list) {
  const { type } = input.view;
  const isPacked = !Array.isArray(list);
  const data = isPacked && type === FLOAT64 ? list : new type.Array(list.length);
  if (!isPacked || !storesAnyNumber(type)) copyList(input, data, list);
  else if (data !== list) copyInto(data, list);
  const array = wholeArray(input.label, data, type.className);
  array.type = type;
  return array;
}

/**
 * A plain array as a typed one, which the next call may overwrite.
 * @type {(input: Input, list: UntypedOperand['values']) => ArrayOperand}
 */
export function listArray(input, list) {
  const { converted, constant } = input;
  if (converted) {
    if (!constant) copyList(input, converted.data, list);
    return converted;
  }
  const array = newListArray(input, list);
  if (constant || list.length <= SHORT_LIST) input.converted = array;
  return array;
}

/** @type {(words: Int32Array, index: number, input: Input, value: number | bigint) => void} */
function setNumber(words, index, input, value) {
  slotViews[input.view.type.code][0] = elementFor(input, value);
  for (let word = 0; word < WORDS_PER_SCALAR; word++) {
    words[WORDS_PER_SCALAR * index + word] = slotWords[word];
  }
}

/** @param {Input[]} inputs */
function convertConstants(inputs) {
  const count = inputs.findLastIndex((input) => input.isNumber) + 1;
  const words = new Int32Array(WORDS_PER_SCALAR * count);
  inputs.forEach((input, index) => {
    if (input.isNumber && input.constant) setNumber(words, index, input, input.constant.values[0]);
  });
  return words;
}

/**
 * The bits of the inputs that are numbers, as the SCALARS region holds them. The next call overwrites
 * them.
 * @type {(compiled: Compiled, operands: Operand[], evaluator: Evaluator) => Int32Array}
 */
export function convertNumbers(compiled, operands, evaluator) {
  const { inputs, variables } = compiled;
  const words = (compiled.numbers ??= convertConstants(inputs));
  let evaluate;
  for (let at = 0; at < variables.length; at++) {
    const input = inputs[variables[at]];
    const value =
      input.index < 0
        ? (evaluate ??= evaluator(operands))(input.source)
        : /** @type {UntypedOperand} */ (operands[input.index]).values[0];
    setNumber(words, variables[at], input, value);
  }
  return words;
}

/**
 * Whether a comparison's number is one that its threshold alone can't stand for.
 * @type {(compiled: Compiled, operands: Operand[], evaluator: Evaluator) => boolean}
 */
export function needsVerdicts({ thresholds }, operands, evaluator) {
  for (let at = 0; at < thresholds.length; at++) {
    const { index, source, reading } = thresholds[at];
    const value =
      index < 0
        ? evaluator(operands)(source)
        : /** @type {UntypedOperand} */ (operands[index]).values[0];
    if (reading?.needsVerdict?.(value)) return true;
  }
  return false;
}

/**
 * A result that the engine has written as its operand `index`.
 * @type {(machine: Machine, index: number, type: Type) => number | bigint}
 */
export function readScalar(machine, index, type) {
  const element = machine.views[type.code][scalarAddress(index) >> type.shift];
  return type === FLOAT16 ? halfToNumber(Number(element)) : element;
}
