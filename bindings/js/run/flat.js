// The short way, for typed arrays of one class and length, and numbers. It builds no objects, and leaves
// anything else, every error included, to invoke.js.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Placement } from '../operands/placements.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Op } from '../compile/op.js' */
import { FLOAT16, INT32, INT64, UINT8, typeOfClass } from '../basics/dtypes.js';
import { placements } from '../operands/placements.js';
import { runtime } from '../machine/backends.js';
import { COPIES } from '../machine/machine.js';
import { classNameOf, copyInto, lengthOf } from '../basics/typed-arrays.js';
import { givesMask, takes } from '../compile/op.js';

/** Each operand, and the result, has this much room for a copy. */
const SLOT_BYTES = 8192;
const FIRST_SLOT = COPIES + 2048;
const RESULT_SLOT = FIRST_SLOT + 3 * SLOT_BYTES;
const UNSUITED = -1;

/** @type {(value: unknown) => Placement | undefined} */
const placementOf = (value) =>
  typeof value === 'object' ? placements.get(/** @type {object} */ (value)) : undefined;

/** @type {(placement: Placement, className: string, length: number) => boolean} */
const holds = ({ operand }, className, length) =>
  operand.className === className && operand.end === length;

/**
 * Where the kernel can read an operand, once it is copied if need be.
 * @type {(machine: Machine, slot: number, value: unknown, placement: Placement | undefined, className: string, type: Type, length: number) => number}
 */
function addressOf(machine, slot, value, placement, className, type, length) {
  if (placement?.machine === machine) {
    return holds(placement, className, length) ? placement.address : UNSUITED;
  }
  const address = FIRST_SLOT + slot * SLOT_BYTES;
  const view = machine.views[type.code - 1];
  if (typeof value === 'number') {
    if (type.isBig) return UNSUITED;
    view[address / type.size] = value;
    return type.isFloat || view[address / type.size] === value ? address : UNSUITED;
  }
  const array = /** @type {TypedArray} */ (value);
  if (
    length * type.size > SLOT_BYTES ||
    classNameOf(array) !== className ||
    lengthOf(array) !== length
  ) {
    return UNSUITED;
  }
  copyInto(view, array, address / type.size);
  return address;
}

/**
 * Whether an input is unusable, or lies under part of the output.
 * @type {(address: number, bytes: number, out: number, outBytes: number) => boolean}
 */
const conflicts = (address, bytes, out, outBytes) =>
  address === UNSUITED ||
  (address < out + outBytes && out < address + bytes && (address !== out || bytes !== outBytes));

/**
 * The `out` of options that hold nothing else; undefined for no options; else null.
 * @param {unknown} options
 */
function soleOut(options) {
  if (options === undefined) return undefined;
  const out = /** @type {{ out?: unknown } | null} */ (options)?.out;
  if (!out) return null;
  for (const key in /** @type {object} */ (options)) if (key !== 'out') return null;
  return out;
}

/**
 * Returns the result, or undefined if the call doesn't suit.
 * @type {(op: Op, a: unknown, b: unknown, c: unknown, options: unknown) => TypedArray | undefined}
 */
export function callFlat(op, a, b, c, options) {
  const given = /** @type {TypedArray | undefined | null} */ (soleOut(options));
  if (given === null) return undefined;
  const { arity } = op;
  const placeA = placementOf(a);
  const placeB = placementOf(b);
  const lead = /** @type {TypedArray} */ (typeof a === 'number' ? b : a);
  const placeLead = typeof a === 'number' ? placeB : placeA;
  const className = placeLead ? placeLead.operand.className : classNameOf(lead);
  const type = placeLead ? placeLead.operand.type : typeOfClass(className);
  if (
    !className ||
    !type ||
    type === FLOAT16 ||
    className === 'Uint8ClampedArray' ||
    !takes(op, type)
  ) {
    return undefined;
  }
  const length = placeLead ? placeLead.operand.end : lengthOf(lead);
  if (length === 0) return undefined;

  const { backend, home } = runtime();
  const placeOut = placementOf(given);
  const machine = (placeLead ?? placeOut)?.machine ?? home;
  const resultType = givesMask(op) ? UINT8 : type;
  const resultClass = givesMask(op) ? 'Uint8Array' : className;
  const bytes = length * type.size;
  const resultBytes = length * resultType.size;
  let target = RESULT_SLOT;
  if (placeOut?.machine === machine) {
    if (!holds(placeOut, resultClass, length)) return undefined;
    target = placeOut.address;
  } else if (
    resultBytes > SLOT_BYTES ||
    (given && (classNameOf(given) !== resultClass || lengthOf(given) !== length))
  ) {
    return undefined;
  }

  const first = addressOf(machine, 0, a, placeA, className, type, length);
  const second = arity > 1 ? addressOf(machine, 1, b, placeB, className, type, length) : first;
  const third =
    arity > 2 ? addressOf(machine, 2, c, placementOf(c), className, type, length) : first;
  const uniform =
    (typeof a === 'number' ? 1 : 0) |
    (typeof b === 'number' ? 2 : 0) |
    (typeof c === 'number' ? 4 : 0);
  if (
    conflicts(first, uniform & 1 ? 0 : bytes, target, resultBytes) ||
    conflicts(second, uniform & 2 ? 0 : bytes, target, resultBytes) ||
    conflicts(third, uniform & 4 ? 0 : bytes, target, resultBytes)
  ) {
    return undefined;
  }
  machine.use(backend);
  if (!machine.exports.flat(op.code, type.code, length, target, first, second, third, uniform))
    return undefined;
  if (target !== RESULT_SLOT) return given;
  const out = given ?? new resultType.Array(length);
  copyInto(out, machine.recentView(resultType, RESULT_SLOT, length));
  return out;
}

/**
 * The same for a reduction of whole arrays, with no options. Only `dot` has a `b`.
 * @type {(op: Op, a: unknown, b: unknown, givesIndex: boolean) => number | bigint | undefined}
 */
export function reduceFlat(op, a, b, givesIndex) {
  const placeA = placementOf(a);
  const className = placeA ? placeA.operand.className : classNameOf(a);
  const type = placeA ? placeA.operand.type : typeOfClass(className);
  if (!className || !type || type === FLOAT16 || typeof b === 'number') return undefined;
  const length = placeA ? placeA.operand.end : lengthOf(/** @type {TypedArray} */ (a));
  const { backend, home } = runtime();
  const machine = placeA?.machine ?? home;
  const first = addressOf(machine, 0, a, placeA, className, type, length);
  const second =
    op.arity > 1 ? addressOf(machine, 1, b, placementOf(b), className, type, length) : first;
  if (length === 0 || first === UNSUITED || second === UNSUITED) return undefined;
  machine.use(backend);
  if (!machine.exports.reduceFlat(op.code, type.code, length, RESULT_SLOT, first, second))
    return undefined;
  const result = givesIndex ? (type.size === 4 ? INT32 : INT64) : type;
  const value = machine.views[result.code - 1][RESULT_SLOT / result.size];
  return givesIndex ? Number(value) : value;
}
