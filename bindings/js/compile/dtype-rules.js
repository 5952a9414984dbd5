// Which dtype a step computes in, and which it gives.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Op } from './op.js' */
/** @import { Step } from './trace.js' */
import { FLOAT32, FLOAT64, INT32, INT64, TYPES, UINT8, resized } from '../basics/dtypes.js';
import { ARGMAX, ARGMIN, MAX, MEAN, MIN, NORM, VARIANCE } from '../generated/ops.js';
import { isClamped } from '../operands/operand.js';
import { givesMask, isReduction, takes } from './op.js';

/** @type {(op: Op, ...rows: (readonly unknown[])[]) => boolean} */
export const isOneOf = (op, ...rows) => rows.some(([code]) => code === op.code);

/** @param {Step} step */
export const givesIndex = (step) => step.indices === true || isOneOf(step.op, ARGMIN, ARGMAX);

/**
 * Whether a Uint8ClampedArray counts as float32 here.
 * @param {Op} op
 */
export const readsPixelsAsFloats = (op) =>
  takes(op, FLOAT32) &&
  !isReduction(op) &&
  op.form !== 'cast' &&
  op.form !== 'softmax' &&
  op.form !== 'topk';

/** @type {(op: Op, position: number) => boolean} */
export const isMask = (op, position) => op.form === 'choose' && position === 0;

/** @type {(op: Op, position: number) => boolean} */
const isAccumulator = (op, position) => op.form === 'accumulate' && position === 2;

/**
 * The dtype that an operand must have when the step computes in `type`.
 * @type {(op: Op, position: number, type: Type) => Type}
 */
export function operandType(op, position, type) {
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
export function computeType(step, types, hasBigints, out) {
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
export function resultType(step, type) {
  const { op } = step;
  if (givesIndex(step)) return INT32;
  if (givesMask(op)) return UINT8;
  if (op.form === 'cast') return /** @type {Type} */ (step.settings.type);
  if (op.form === 'widen' || op.form === 'accumulate')
    return /** @type {Type} */ (resized(type, 1));
  if (!isReduction(op) || type.isFloat || isOneOf(op, MIN, MAX)) return type;
  return type.isBig && !isOneOf(op, MEAN, NORM, VARIANCE) ? type : FLOAT64;
}
