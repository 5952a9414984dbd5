// Which dtype a step computes in, and which it gives.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Op } from './op.js' */
/** @import { Step } from './trace.js' */
import {
  FLOAT32,
  FLOAT64,
  INT32,
  INT64,
  TYPES,
  UINT8,
  halfAsWide,
  holdsEveryValueOf,
  twiceAsWide,
} from '../basics/dtypes.js';
import { ARGMAX, ARGMIN, MAX, MEAN, MIN, NORM, STD, VARIANCE } from '../generated/codes.js';
import { isClamped } from '../operands/operand.js';
import { isOneOf, isReduction, takes } from './op.js';

/** @param {Op} op */
export const givesIndex = (op) => isOneOf(op, ARGMIN, ARGMAX);

/**
 * Whether a Uint8ClampedArray counts as float32 here.
 * @param {Op} op
 */
export const readsPixelsAsFloats = (op) =>
  takes(op, FLOAT32) && !isReduction(op) && op.form !== 'cast';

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
  return isAccumulator(op, position) ? /** @type {Type} */ (twiceAsWide(type)) : type;
}

/** @type {(step: Step, out: ArrayOperand | undefined) => Type | undefined} */
function impliedBy(step, out) {
  const { op } = step;
  if (op.form === 'quantized') return FLOAT32;
  if (isReduction(op) && step.settings.type) return step.settings.type;
  if (!out || op.givesMask || givesIndex(op) || op.form === 'cast') return undefined;
  if (out.scale || (isClamped(out) && readsPixelsAsFloats(op))) return FLOAT32;
  return op.form === 'widen' || op.form === 'accumulate' ? halfAsWide(out.type) : out.type;
}

/**
 * @param {Step} step
 * @param {(Type | undefined)[]} types Of the operands; numbers and plain arrays have none.
 * @param {boolean} hasBigints
 * @param {boolean} hasPixels One operand is a Uint8ClampedArray that counts as float32.
 * @param {ArrayOperand} [out]
 */
export function computeType(step, types, hasBigints, hasPixels, out) {
  const { op, label } = step;
  const lent = types.map((type, position) => {
    if (!type || isMask(op, position)) return undefined;
    return isAccumulator(op, position) ? (halfAsWide(type) ?? type) : type;
  });
  const type = lent.find(Boolean) ?? impliedBy(step, out) ?? (hasBigints ? INT64 : FLOAT64);
  const other = lent.find(
    (found, position) => found && found !== type && !isAccumulator(op, position),
  );
  if (other) {
    const cause = hasPixels ? ', as a Uint8ClampedArray counts as float32 here' : '';
    throw new TypeError(
      `${label}: can't mix ${type.name} and ${other.name}${cause}; convert one with cast`,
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

/**
 * What a reduction gives when it has no `dtype` option.
 * @type {(op: Op, type: Type) => Type}
 */
export function defaultReducedType(op, type) {
  if (type.isFloat || isOneOf(op, MIN, MAX)) return type;
  return type.isBig && !isOneOf(op, MEAN, NORM, VARIANCE, STD) ? type : FLOAT64;
}

/** @type {(step: Step, type: Type) => Type} */
function reducedType({ op, label, settings }, type) {
  const usual = defaultReducedType(op, type);
  const chosen = settings.type ?? usual;
  if (isOneOf(op, MEAN) && !chosen.isFloat) {
    throw new TypeError(
      `${label}: the dtype of a mean of ${type.name} must be a float, not ${chosen.name}`,
    );
  }
  if (chosen !== usual && !holdsEveryValueOf(chosen, type)) {
    throw new TypeError(`${label}: dtype ${chosen.name} can't hold every ${type.name}`);
  }
  return chosen;
}

/** @type {(step: Step, type: Type) => Type} */
export function resultType(step, type) {
  const { op } = step;
  if (givesIndex(op)) return INT32;
  if (op.givesMask) return UINT8;
  if (op.form === 'cast') return /** @type {Type} */ (step.settings.type);
  if (op.form === 'widen' || op.form === 'accumulate')
    return /** @type {Type} */ (twiceAsWide(type));
  return isReduction(op) ? reducedType(step, type) : type;
}
