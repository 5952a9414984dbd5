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
  const { values } = operand;
  // Bigints are slow to store.
  if (values.every((index) => index === (Number(index) | 0))) return asArray(name, operand, INT32);
  const position = values.findIndex((index) => !Number.isSafeInteger(Number(index)));
  if (position < 0 || typeof values[position] === 'bigint') return asArray(name, operand, INT64);
  throw new RangeError(
    `${name}: ${what} must be safe integers, not ${values[position]} at position ${position}`,
  );
}

/**
 * Throws if a job's `answer` is the position of a bad index.
 * @type {(name: string, what: string, indices: ArrayOperand, answer: number, length: number, bound?: string) => void}
 */
export function checkInRange(
  name,
  what,
  { data, shape, stride, offset },
  answer,
  length,
  bound = 'length',
) {
  if (answer >= 0) return;
  const position = -1 - answer;
  for (let axis = shape.length, left = position; axis--; left = Math.floor(left / shape[axis])) {
    offset += (left % shape[axis]) * stride[axis];
  }
  throw new RangeError(
    `${name}: ${what} ${data[offset]} at position ${position} is out of range for ${bound} ${length}`,
  );
}
