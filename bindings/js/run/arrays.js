// The typed arrays that stand for a call's inputs and results.
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Input } from '../compile/program.js' */
import { SCALAR, listEntry, wholeArray } from '../operands/operand.js';
import { lengthOf } from '../basics/typed-arrays.js';
import { elementFor } from './header.js';
import { allocate } from '../compile/results.js';

/** @type {(input: Input, data: TypedArray, list: unknown[]) => void} */
export function copyList(input, data, list) {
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
export function arraysFor({ name, inputs, results }, operands, outs) {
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
export function checkStillThere(name, arrays) {
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    if (array && !array.placement && lengthOf(array.data) < array.end) {
      throw new TypeError(`${name}: a ${array.className} has been detached, or has shrunk`);
    }
  }
}
