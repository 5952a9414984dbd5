// Loops call a function again and again on the same arena arrays. Such a call is already checked, planned
// and placed. The record of it hangs from its first arena array, and so dies with the arena.
/** @import { Operand } from '../operands/operand.js' */
/** @import { Cache } from './cache.js' */
/** @import { Settings } from '../compile/op.js' */
/** @import { Placed } from './place.js' */
import { SCALAR } from '../operands/operand.js';
import { sameShape } from '../basics/shapes.js';
import { bufferOf } from '../basics/typed-arrays.js';

/**
 * @typedef {object} Repeat
 * @property {Cache} cache Stands for the function.
 * @property {Settings | undefined} settings
 * @property {Operand[]} operands With `out` last, if there was one.
 * @property {number} inputCount
 * @property {Placed} placed
 */

const MAX_REPEATS = 4;

/** A record keeps its ordinary arrays alive, so they must be small. */
const MAX_KEPT_BYTES = 4096;

/** @type {(a: Settings | undefined, b: Settings | undefined) => boolean} */
function sameSettings(a, b) {
  if (a === b || !a || !b) return a === b;
  return (
    (a.axes && b.axes ? sameShape(a.axes, b.axes) : a.axes === b.axes) &&
    a.type === b.type &&
    a.relu === b.relu &&
    a.keepDims === b.keepDims &&
    a.skipNaN === b.skipNaN &&
    a.scale === b.scale &&
    a.zeroPoint === b.zeroPoint &&
    a.ddof === b.ddof &&
    a.k === b.k &&
    a.smallest === b.smallest
  );
}

/** @type {(a: Operand, b: Operand) => boolean} */
function sameOperand(a, b) {
  if (a === b) return true;
  if (a.kind !== b.kind || !sameShape(a.shape, b.shape)) return false;
  if (!a.data || !b.data) {
    if (a.data || b.data) return false;
    // A scalar's value is read again for each run.
    if (a.kind === SCALAR) return typeof a.values[0] === typeof b.values[0];
    return a.values.every((value, index) => Object.is(value, b.values[index]));
  }
  return (
    a.data === b.data &&
    a.type === b.type &&
    a.offset === b.offset &&
    a.scale === b.scale &&
    a.zeroPoint === b.zeroPoint &&
    sameShape(a.stride, b.stride)
  );
}

/** @param {Operand[]} operands */
function repeatsOf(operands) {
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    if (operand.data && operand.placement) return operand.placement.repeats;
  }
  return undefined;
}

/** @type {(cache: Cache, settings: Settings | undefined, operands: Operand[], inputCount: number) => Placed | undefined} */
export function findRepeat(cache, settings, operands, inputCount) {
  const repeats = repeatsOf(operands);
  for (let at = 0; repeats && at < repeats.length; at++) {
    const repeat = repeats[at];
    let same =
      repeat.cache === cache &&
      repeat.inputCount === inputCount &&
      repeat.operands.length === operands.length &&
      sameSettings(repeat.settings, settings);
    for (let index = 0; same && index < operands.length; index++) {
      same = sameOperand(repeat.operands[index], operands[index]);
    }
    if (same) return repeat.placed;
  }
  return undefined;
}

/** @param {Repeat} repeat */
export function keepRepeat(repeat) {
  const { operands, placed } = repeat;
  const repeats = repeatsOf(operands);
  if (!repeats || placed.streamed.length > 0) return;
  for (const operand of operands) {
    if (operand.data && operand.placement?.machine === placed.machine) continue;
    const bytes = operand.data ? bufferOf(operand.data).byteLength : 8 * operand.values.length;
    if (bytes > MAX_KEPT_BYTES) return;
  }
  if (repeats.unshift(repeat) > MAX_REPEATS) repeats.pop();
}
