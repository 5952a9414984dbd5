// The short way, for typed arrays of one class and length, and numbers. It builds no objects, and leaves
// anything else, every error included, to invoke.js.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Op } from '../compile/op.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { TypedArray } from '../types.js' */
import { FLOAT16, INT32, INT64, UINT8, typeOfClass } from '../basics/dtypes.js';
import { classNameOf, copyInto, lengthOf } from '../basics/typed-arrays.js';
import { takes } from '../compile/op.js';
import { CLAMP, RELU } from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { FIRST_COPY } from '../machine/machine.js';
import { placements } from '../operands/placements.js';

/** @typedef {'relu' | readonly [low: unknown, high: unknown] | undefined} Activation */

/** Each operand, each bound of an activation, and the result have this much room for a copy. */
export const SLOT_BYTES = 8192;
export const SLOT_A = FIRST_COPY;
export const SLOT_B = SLOT_A + SLOT_BYTES;
const SLOT_C = SLOT_B + SLOT_BYTES;
export const SLOT_RESULT = SLOT_C + SLOT_BYTES;
const SLOT_LOW = SLOT_RESULT + SLOT_BYTES;
const SLOT_HIGH = SLOT_LOW + SLOT_BYTES;
export const UNSUITED = -1;

/** @type {(machine: Machine, slot: number, value: number, type: Type) => number} */
function storeNumber(machine, slot, value, type) {
  if (type.isBig) return UNSUITED;
  const view = machine.views[type.code];
  view[slot >> type.shift] = value;
  return type.isFloat || view[slot >> type.shift] === value ? slot : UNSUITED;
}

/** @type {(value: unknown, className: string, length: number) => value is TypedArray} */
export const isArrayOf = (value, className, length) =>
  classNameOf(value) === className && lengthOf(/** @type {TypedArray} */ (value)) === length;

/** @type {(machine: Machine, slot: number, array: TypedArray, type: Type, length: number) => number} */
export function storeArray(machine, slot, array, type, length) {
  if (length * type.size > SLOT_BYTES) return UNSUITED;
  copyInto(machine.views[type.code], array, slot >> type.shift);
  return slot;
}

/**
 * Where the kernel can read an operand, once it is copied if need be.
 * @type {(machine: Machine, slot: number, value: unknown, className: string, type: Type, length: number) => number}
 */
function addressOf(machine, slot, value, className, type, length) {
  if (typeof value === 'number') return storeNumber(machine, slot, value, type);
  const placement = placements.get(/** @type {object} */ (value));
  if (placement !== undefined && placement.machine === machine) {
    const { operand } = placement;
    return operand.className === className && operand.end === length ? placement.address : UNSUITED;
  }
  return isArrayOf(value, className, length)
    ? storeArray(machine, slot, value, type, length)
    : UNSUITED;
}

/**
 * Whether an input is unusable, or lies under part of the output. A copy lies under nothing.
 * @type {(address: number, bytes: number, out: number, outBytes: number) => boolean}
 */
export const conflicts = (address, bytes, out, outBytes) =>
  address === UNSUITED ||
  (address > SLOT_RESULT &&
    address < out + outBytes &&
    out < address + bytes &&
    (address !== out || bytes !== outBytes));

/**
 * Runs an op and then its activation, which is a second pass unless one kernel does both.
 * @type {(machine: Machine, op: Op, type: Type, length: number, out: number, a: number, b: number, uniform: number, activation: NonNullable<Activation>) => number}
 */
function runActivated(machine, op, type, length, out, a, b, uniform, activation) {
  const { flat } = machine.exports;
  const { code } = type;
  if (activation === 'relu' && flat(op.code, code, length, out, a, b, a, uniform, 1)) return 1;
  if (length * type.size > SLOT_BYTES) return 0;
  if (activation === 'relu') {
    return (
      flat(op.code, code, length, out, a, b, a, uniform, 0) &&
      flat(RELU[0], code, length, out, out, out, out, 0, 0)
    );
  }
  const low = activation[0];
  const high = activation[1];
  if (
    typeof low !== 'number' ||
    typeof high !== 'number' ||
    storeNumber(machine, SLOT_LOW, low, type) === UNSUITED ||
    storeNumber(machine, SLOT_HIGH, high, type) === UNSUITED
  ) {
    return 0;
  }
  return (
    flat(op.code, code, length, out, a, b, a, uniform, 0) &&
    flat(CLAMP[0], code, length, out, out, SLOT_LOW, SLOT_HIGH, 0b110, 0)
  );
}

/**
 * A quick test, which spares a call with a tensor or a bigint the look-ups of its other operands.
 * @param {unknown} value
 */
const mayBeFlat = (value) =>
  value === undefined || typeof value === 'number' || ArrayBuffer.isView(value);

/**
 * Returns the result, or undefined if the call doesn't suit.
 * @type {(op: Op, a: unknown, b: unknown, c: unknown, out: unknown, activation: Activation) => TypedArray | undefined}
 */
export function callFlat(op, a, b, c, out, activation) {
  if (!mayBeFlat(b) || !mayBeFlat(c) || !mayBeFlat(out)) return undefined;
  const lead = /** @type {TypedArray} */ (typeof a === 'number' ? b : a);
  const placeLead = placements.get(lead);
  const known = placeLead?.operand;
  const className = known ? known.className : classNameOf(lead);
  if (className === undefined || className === 'Uint8ClampedArray') return undefined;
  const type = known ? known.type : /** @type {Type} */ (typeOfClass(className));
  const length = known ? known.end : lengthOf(lead);
  if (length === 0 || type === FLOAT16 || !takes(op, type)) return undefined;

  const { arity, givesMask } = op;
  const resultType = givesMask ? UINT8 : type;
  const bytes = length * type.size;
  const resultBytes = length * resultType.size;
  const placeOut = placements.get(/** @type {object} */ (out));
  const { backend, home } = runtime();
  const machine = (placeLead ?? placeOut)?.machine ?? home;
  let target = SLOT_RESULT;
  if (placeOut !== undefined && placeOut.machine === machine) {
    const { operand } = placeOut;
    if (operand.className !== resultType.className || operand.end !== length) return undefined;
    target = placeOut.address;
  } else if (
    resultBytes > SLOT_BYTES ||
    (out !== undefined && !isArrayOf(out, resultType.className, length))
  ) {
    return undefined;
  }

  let first = placeLead ? placeLead.address : storeArray(machine, SLOT_A, lead, type, length);
  let second = first;
  let third = first;
  let uniform = 0;
  if (typeof a === 'number') {
    first = storeNumber(machine, SLOT_B, a, type);
    uniform = 1;
  } else if (arity > 1) {
    second = addressOf(machine, SLOT_B, b, className, type, length);
    if (typeof b === 'number') uniform = 2;
  }
  if (arity > 2) {
    third = addressOf(machine, SLOT_C, c, className, type, length);
    if (conflicts(third, bytes, target, resultBytes)) return undefined;
    if (typeof c === 'number') uniform |= 4;
  }
  if (
    conflicts(first, bytes, target, resultBytes) ||
    conflicts(second, bytes, target, resultBytes)
  ) {
    return undefined;
  }

  machine.use(backend);
  const hasRun = activation
    ? runActivated(machine, op, type, length, target, first, second, uniform, activation)
    : machine.exports.flat(op.code, type.code, length, target, first, second, third, uniform, 0);
  if (!hasRun) return undefined;
  const result = /** @type {TypedArray} */ (out ?? new resultType.Array(length));
  if (target === SLOT_RESULT) copyInto(result, machine.recentView(resultType, target, length), 0);
  return result;
}

/**
 * The same for a reduction of whole arrays, with no options. Only `dot` has a `b`.
 * @type {(op: Op, a: unknown, b: unknown, gives: 'index' | 'element' | 'total') => number | bigint | undefined}
 */
export function reduceFlat(op, a, b, gives) {
  if (!ArrayBuffer.isView(a) || !mayBeFlat(b)) return undefined;
  const array = /** @type {TypedArray} */ (a);
  const placement = placements.get(array);
  const known = placement?.operand;
  const className = known ? known.className : classNameOf(a);
  if (className === undefined || typeof b === 'number') return undefined;
  const type = known ? known.type : /** @type {Type} */ (typeOfClass(className));
  const length = known ? known.end : lengthOf(array);
  // The total of narrower integers has another dtype.
  const keepsDtype = gives !== 'total' || type.isFloat || type.isBig;
  if (length === 0 || type === FLOAT16 || !keepsDtype) return undefined;
  const { backend, home } = runtime();
  const machine = placement?.machine ?? home;
  const first = placement ? placement.address : storeArray(machine, SLOT_A, array, type, length);
  const second = op.arity > 1 ? addressOf(machine, SLOT_B, b, className, type, length) : first;
  if (first === UNSUITED || second === UNSUITED) return undefined;
  machine.use(backend);
  if (!machine.exports.reduceFlat(op.code, type.code, length, SLOT_RESULT, first, second))
    return undefined;
  const result = gives === 'index' ? (type.size === 4 ? INT32 : INT64) : type;
  const value = machine.views[result.code][SLOT_RESULT >> result.shift];
  return gives === 'index' ? Number(value) : value;
}
