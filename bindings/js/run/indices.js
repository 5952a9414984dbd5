// The indices of `take` and the keys of `bincount`.
/** @import { ArrayOperand } from '../operands/operand.js' */
import { INT32, INT64 } from '../basics/dtypes.js';
import { asArray, readInput, valueTypeOf } from './job-arrays.js';

/** @type {(name: string, what: string, value: unknown) => ArrayOperand} */
export function readIndices(name, what, value) {
  const operand = readInput(name, value);
  if (operand.data) {
    const type = valueTypeOf(operand);
    if (!type.isFloat) return operand;
    throw new TypeError(
      `${name}: ${what} must be integers, not ${type.name}; convert them with cast`,
    );
  }
  // Bigints are slow to store.
  const isNarrow = operand.values.every((index) => index === (Number(index) | 0));
  return asArray(name, operand, isNarrow ? INT32 : INT64);
}

/**
 * Throws if a job's `answer` is the position of a bad index.
 * @type {(name: string, what: string, indices: ArrayOperand, answer: number, length: number) => void}
 */
export function checkInRange(name, what, { data, shape, stride, offset }, answer, length) {
  if (answer >= 0) return;
  const position = -1 - answer;
  for (let axis = shape.length, left = position; axis--; left = Math.floor(left / shape[axis])) {
    offset += (left % shape[axis]) * stride[axis];
  }
  throw new RangeError(
    `${name}: ${what} ${data[offset]} at position ${position} is out of range for length ${length}`,
  );
}
