// The commonest flat call, `op(a, b, { out })` on three arrays of one class and length, in fewer steps
// than flat.js takes. On short arrays those steps cost more than the kernel does.
/** @import { Op } from '../compile/op.js' */
/** @import { Placement } from '../operands/placements.js' */
/** @import { TypedArray } from '../types.js' */
import { typeOfClass } from '../basics/dtypes.js';
import { classNameOf, copyInto, lengthOf } from '../basics/typed-arrays.js';
import { takes } from '../compile/op.js';
import { runtime } from '../machine/backends.js';
import { placements } from '../operands/placements.js';
import {
  SLOT_A,
  SLOT_B,
  SLOT_BYTES,
  SLOT_RESULT,
  UNSUITED,
  conflicts,
  isArrayOf,
  storeArray,
} from './flat.js';

/** Copying this much costs about what it does to ask whether an array is an arena's. */
const SHORT_BYTES = 256;

/**
 * Where an array is, if it is in the anchor's arena and has its class and length.
 * @type {(anchor: Placement, placement: Placement | undefined) => number}
 */
const addressBeside = (anchor, placement) =>
  placement !== undefined &&
  anchor.machine === placement.machine &&
  anchor.operand.className === placement.operand.className &&
  anchor.operand.end === placement.operand.end
    ? placement.address
    : UNSUITED;

/** @type {(anchor: Placement, slot: number, value: unknown) => number} */
function copyBeside({ machine, operand: { className, type, end } }, slot, value) {
  return isArrayOf(value, className, end) ? storeArray(machine, slot, value, type, end) : UNSUITED;
}

/**
 * `anchor` is the placement of one of the arrays, and `first` is where `a` is or has been copied.
 * @type {(op: Op, anchor: Placement, first: number, b: object, placeB: Placement | undefined, out: object, placeOut: Placement | undefined) => boolean}
 */
function runInArena(op, anchor, first, b, placeB, out, placeOut) {
  const { machine } = anchor;
  const { type, className, end: length } = anchor.operand;
  if (className !== type.className || length === 0 || !takes(op, type)) return false;
  const bytes = length * type.size;
  let second = addressBeside(anchor, placeB);
  if (second === UNSUITED) second = copyBeside(anchor, SLOT_B, b);
  let target = addressBeside(anchor, placeOut);
  if (target === UNSUITED) {
    if (bytes > SLOT_BYTES || !isArrayOf(out, className, length)) return false;
    target = SLOT_RESULT;
  }
  if (conflicts(first, bytes, target, bytes) || conflicts(second, bytes, target, bytes))
    return false;
  machine.use(runtime().backend);
  if (!machine.exports.flat(op.code, type.code, length, target, first, second, first, 0, 0))
    return false;
  if (target === SLOT_RESULT) {
    copyInto(/** @type {TypedArray} */ (out), machine.recentView(type, target, length), 0);
  }
  return true;
}

/** @type {(op: Op, a: TypedArray, b: object, out: object) => boolean} */
function runWithOrdinaryLead(op, a, b, out) {
  const className = classNameOf(a);
  const type = typeOfClass(className);
  if (type === undefined || className !== type.className || !takes(op, type)) return false;
  const length = lengthOf(a);
  const bytes = length * type.size;
  if (length === 0 || bytes > SLOT_BYTES) return false;
  if (bytes > SHORT_BYTES) {
    const placeB = placements.get(b);
    const placeOut = placements.get(out);
    const anchor = placeOut ?? placeB;
    if (anchor)
      return runInArena(op, anchor, copyBeside(anchor, SLOT_A, a), b, placeB, out, placeOut);
  }
  if (!isArrayOf(b, className, length) || !isArrayOf(out, className, length)) return false;
  const { home } = runtime();
  const view = home.views[type.code];
  copyInto(view, a, SLOT_A >> type.shift);
  copyInto(view, b, SLOT_B >> type.shift);
  if (!home.exports.flat(op.code, type.code, length, SLOT_RESULT, SLOT_A, SLOT_B, SLOT_A, 0, 0))
    return false;
  copyInto(out, home.recentView(type, SLOT_RESULT, length), 0);
  return true;
}

/**
 * Returns whether the call suited, and has run.
 * @type {(op: Op, a: unknown, b: unknown, out: unknown) => boolean}
 */
export function runFlatBinary(op, a, b, out) {
  if (op.givesMask || !ArrayBuffer.isView(b) || !ArrayBuffer.isView(out)) return false;
  const array = /** @type {TypedArray} */ (a);
  const anchor = placements.get(array);
  return anchor
    ? runInArena(op, anchor, anchor.address, b, placements.get(b), out, placements.get(out))
    : runWithOrdinaryLead(op, array, b, out);
}
