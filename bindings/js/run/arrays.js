// The typed arrays that stand for a call's inputs and results.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Result } from '../compile/results.js' */
/** @import { Settings } from '../compile/settings.js' */
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operands/operand.js' */
import { showShape } from '../basics/messages.js';
import { countOf } from '../basics/shapes.js';
import { classNamed, lengthOf } from '../basics/typed-arrays.js';
import { NO_ARRAY } from '../compile/compile.js';
import { wrongOutType } from '../compile/results.js';
import { ARRAY, wholeArray } from '../operands/operand.js';
import { listArray } from './numbers.js';

/** @typedef {(ArrayOperand | undefined)[]} Arrays The engine's inputs, then its outputs. A number has none. */

/** @type {(name: string, type: Type, className: string, shape: number[]) => ArrayOperand} */
export function allocate(name, type, className, shape) {
  try {
    const Class = className === type.className ? type.Array : classNamed(className);
    const operand = wholeArray(name, new Class(countOf(shape)), className);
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
 * The output of `quantize`, with the scale of its options.
 * @type {(name: string, out: ArrayOperand, settings: Settings) => ArrayOperand}
 */
function withScale(name, out, { scale, zeroPoint }) {
  if (out.scale && (out.scale !== scale || out.zeroPoint !== zeroPoint)) {
    throw wrongOutType(name, out.type.name, out);
  }
  return { ...out, scale, zeroPoint };
}

/**
 * Appends the arrays that the caller didn't give: converted plain arrays, and new results.
 * @type {(compiled: Compiled, settings: Settings, operands: Operand[]) => void}
 */
export function completeOperands({ name, inputs, results, slots, missing }, settings, operands) {
  for (let at = 0; at < missing.length; at++) {
    const index = missing[at];
    if (index < inputs.length) {
      const input = inputs[index];
      const list = input.constant ?? /** @type {UntypedOperand} */ (operands[input.index]);
      operands.push(listArray(input, list.values));
    } else {
      const { view, className, shape } = results[index - inputs.length];
      operands.push(allocate(name, view.type, className, shape));
    }
  }
  if (settings.scale) {
    const slot = slots[inputs.length];
    operands[slot] = withScale(name, /** @type {ArrayOperand} */ (operands[slot]), settings);
  }
}

/** @type {(operands: Operand[], slot: number) => ArrayOperand | undefined} */
export const arrayAt = (operands, slot) =>
  slot === NO_ARRAY ? undefined : /** @type {ArrayOperand} */ (operands[slot]);

/** @type {(compiled: Compiled, operands: Operand[]) => Arrays} */
export const arraysOf = ({ slots }, operands) => slots.map((slot) => arrayAt(operands, slot));

/**
 * A getter of a later argument may have changed an earlier array, and time may have, for a prepared call.
 * @type {(name: string, arrays: Arrays) => void}
 */
export function checkStillThere(name, arrays) {
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    if (array && !array.placement && lengthOf(array.data) < array.end) {
      throw new TypeError(`${name}: a ${array.className} has been detached, or has shrunk`);
    }
  }
}

/**
 * What the caller gets for a result in a new array.
 * @type {(result: Pick<Result, 'kind' | 'shape'>, array: ArrayOperand) => unknown}
 */
export function present({ kind, shape }, { data, type, scale, zeroPoint }) {
  if (kind === ARRAY) return data;
  const tensor = { data, shape: shape.slice(), dtype: type.name };
  return scale ? { ...tensor, scale, zeroPoint } : tensor;
}
