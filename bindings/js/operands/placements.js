// Which arrays live in arenas.
/** @import { ArrayOperand } from './operand.js' */
/** @import { Machine } from '../machine/machine.js' */

/**
 * @typedef {object} Placement Where an arena's array is.
 * @property {Machine} machine
 * @property {number} address
 * @property {ArrayOperand} operand The whole array, which can't change.
 * @property {number} uses How often it has been found among the passing ones.
 */

/**
 * Each arena's machine, by its buffer. The entry is all that keeps the machine alive.
 * @type {WeakMap<object, Machine>}
 */
export const machines = new WeakMap();

// A WeakMap's table grows with the arrays that die between full collections, and doesn't shrink. So those
// from an arena that has been reset, which mostly last a frame, go in one that is replaced when full.
const MAX_PASSING = 4096;
const USES_TO_LAST = 64;

/** @type {WeakMap<object, Placement>} */
const lasting = new WeakMap();
/** @type {WeakMap<object, Placement> | undefined} */
let passing;
let passingCount = 0;

/** @param {object} array */
function findPassing(array) {
  const placement = passing?.get(array);
  if (placement && ++placement.uses === USES_TO_LAST) lasting.set(array, placement);
  return placement;
}

/**
 * The arrays that arenas have handed out. One look-up here costs less than an array's getters do. An
 * array that has been forgotten is found by its buffer, as a subarray is.
 */
export const placements = {
  /** @param {object} array */
  get: (array) => lasting.get(array) ?? (passing && findPassing(array)),

  /** @type {(array: object, placement: Placement, isPassing: boolean) => void} */
  add(array, placement, isPassing) {
    if (isPassing) passingCount++;
    (isPassing ? (passing ??= new WeakMap()) : lasting).set(array, placement);
  },

  /** For a reset, which is when the fewest passing arrays are in use. */
  tidy() {
    if (passingCount < MAX_PASSING) return;
    passing = undefined;
    passingCount = 0;
  },
};
