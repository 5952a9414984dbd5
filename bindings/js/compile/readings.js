// What a number means beside an integer dtype that may not hold it: as a bound, or in a comparison.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Op } from './op.js' */
import * as ops from '../generated/codes.js';
import { isOneOf } from './op.js';

/** @typedef {number | bigint} Scalar */

/**
 * @typedef {object} Reading Takes a number to the one that the engine is given.
 * @property {string} key Readings of one dtype with equal keys agree.
 * @property {(value: Scalar) => Scalar} read
 * @property {(value: Scalar) => boolean} [needsVerdict] For a threshold: whether it alone would mislead.
 */

/**
 * A whole bound saturates, and an infinite one is no bound. Any other is left to be refused.
 * @type {(type: Type, isHigh: boolean) => Reading}
 */
export const boundReading = ({ lowest, highest }, isHigh) => ({
  key: `bound ${isHigh}`,
  read(value) {
    if (value === Infinity || value === -Infinity) return isHigh ? highest : lowest;
    if (typeof value === 'number' && !Number.isInteger(value)) return value;
    return value < lowest ? lowest : value > highest ? highest : value;
  },
});

/**
 * By op. JavaScript compares numbers and bigints exactly, though `===` never finds them equal.
 * @type {Record<number, (a: Scalar, b: Scalar) => boolean>}
 */
const RELATIONS = {
  [ops.EQUAL[0]]: (a, b) => a <= b && a >= b,
  [ops.NOT_EQUAL[0]]: (a, b) => !(a <= b && a >= b),
  [ops.LESS[0]]: (a, b) => a < b,
  [ops.LESS_EQUAL[0]]: (a, b) => a <= b,
  [ops.GREATER[0]]: (a, b) => a > b,
  [ops.GREATER_EQUAL[0]]: (a, b) => a >= b,
};

/**
 * The engine compares with a threshold: the number, rounded and limited to the dtype. Where that can't
 * express the answer, as for `less(bytes, 256)`, the answer is the same for every element. The verdict
 * is the true answer for an element equal to the threshold. Joining it to the mask, by the op `join`,
 * mends those cases and changes no other.
 * @param {Op} op
 * @param {number} position Of the number.
 * @param {Type} type
 * @returns {{ threshold: Reading, verdict: Reading, join: number }}
 */
export function comparisonReadings(op, position, { lowest, highest }) {
  const relation = RELATIONS[op.code];
  const holdsForEquals = relation(0, 0);
  const roundsUp = isOneOf(op, ops.LESS, ops.GREATER_EQUAL) === (position === 1);
  const round = roundsUp ? Math.ceil : Math.floor;

  /** @param {Scalar} value */
  function read(value) {
    if (value > lowest && value < highest) return typeof value === 'number' ? round(value) : value;
    // NaN goes to the end that no element passes in a strict comparison.
    return value >= highest || (!roundsUp && Number.isNaN(value)) ? highest : lowest;
  }
  /** @param {Scalar} value */
  const holds = (value) => (position ? relation(read(value), value) : relation(value, read(value)));

  return {
    threshold: {
      key: `threshold ${op.code} ${position}`,
      read,
      needsVerdict: (value) => holds(value) !== holdsForEquals,
    },
    verdict: {
      key: `verdict ${op.code} ${position} ${highest}`,
      read: (value) => Number(holds(value)),
    },
    // On masks these are AND and OR, and they need no module but the core.
    join: (holdsForEquals ? ops.MINIMUM : ops.MAXIMUM)[0],
  };
}
