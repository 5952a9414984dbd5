// Which arrays live in arenas.
/** @import { ArrayOperand } from './operand.js' */
/** @import { Machine } from '../machine/machine.js' */

/**
 * @typedef {object} Placement Where an arena's array is.
 * @property {Machine} machine
 * @property {number} address
 * @property {ArrayOperand} operand The whole array, which can't change.
 */

/**
 * Each arena's machine, by its buffer. The entry is all that keeps the machine alive.
 * @type {WeakMap<object, Machine>}
 */
export const machines = new WeakMap();

/**
 * The arrays that arenas have handed out. One look-up here costs less than an array's getters do.
 * @type {WeakMap<object, Placement>}
 */
export const placements = new WeakMap();
