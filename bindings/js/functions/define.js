// Makes the public element-wise functions from rows of the op list.
/** @import { Op, OpRow } from '../compile/op.js' */
/** @import { Activation } from '../run/flat.js' */
/** @import * as types from '../types.js' */
import { callFlatOnTensors } from '../run/flat-tensors.js';
import { runFlatBinary } from '../run/flat-binary.js';
import { callFlat } from '../run/flat.js';
import { callOp } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { PLAIN, Settings } from '../compile/settings.js';
import { isTraced } from '../compile/trace.js';
import { show } from '../basics/messages.js';
import { readOptions } from '../operands/options.js';
import { isScalar } from '../basics/scalars.js';

export const OUT_ONLY = ['out'];
const WITH_ACTIVATION = ['out', 'activation'];
const WITH_ALPHA = ['out', 'alpha'];

const WITH_RELU = Object.assign(new Settings(), { relu: true });
const RELU6 = /** @type {const} */ ([0, 6]);

/**
 * Gives a function its public name and type.
 * @template Signature
 * @param {string} name
 * @param {(...args: never[]) => unknown} implementation
 * @returns {Signature}
 */
export function publish(name, implementation) {
  return /** @type {Signature} */ (Object.defineProperty(implementation, 'name', { value: name }));
}

/** @type {(op: Op, options: unknown) => unknown} */
export const readOut = (op, options) => readOptions(op.name, options, OUT_ONLY).out;

/** @type {(op: Op, a: unknown, b: unknown, out: unknown, activation: Activation) => unknown} */
const callShort = (op, a, b, out, activation) =>
  typeof a === 'number' || ArrayBuffer.isView(a)
    ? callFlat(op, a, b, undefined, out, activation)
    : callFlatOnTensors(op, a, b, out, activation);

/** @param {unknown} value */
const isBound = (value) => isScalar(value) || isTraced(value);

/** @type {(name: string, activation: unknown) => readonly [unknown, unknown]} */
export function readBounds(name, activation) {
  if (activation === 'relu6') return RELU6;
  if (Array.isArray(activation) && activation.length === 2) {
    const low = activation[0];
    const high = activation[1];
    if (isBound(low) && isBound(high)) return [low, high];
  }
  throw new TypeError(
    `${name}: activation must be 'relu', 'relu6' or [low, high], not ${show(activation)}`,
  );
}

/** @type {(op: Op, a: unknown, b: unknown, out: unknown, activation: unknown) => unknown} */
function callActivated(op, a, b, out, activation) {
  if (activation === 'relu') {
    return callShort(op, a, b, out, activation) ?? callOp(op, [a, b], WITH_RELU, out);
  }
  const bounds = readBounds(op.name, activation);
  return callShort(op, a, b, out, bounds) ?? callOp(op, [a, b, bounds[0], bounds[1]], PLAIN, out);
}

/** @type {(op: Op, x: unknown, out: unknown) => unknown} */
const callUnary = (op, x, out) =>
  callShort(op, x, undefined, out, undefined) ?? callOp(op, [x], PLAIN, out);

/** @type {(op: Op, a: unknown, b: unknown, out: unknown) => unknown} */
const callBinary = (op, a, b, out) =>
  runFlatBinary(op, a, b, out)
    ? out
    : (callShort(op, a, b, out, undefined) ?? callOp(op, [a, b], PLAIN, out));

/** @type {(op: Op, a: unknown, b: unknown, c: unknown, out: unknown) => unknown} */
const callTernary = (op, a, b, c, out) =>
  callFlat(op, a, b, c, out, undefined) ?? callOp(op, [a, b, c], PLAIN, out);

/**
 * @template Signature
 * @param {string} name
 * @param {OpRow} row
 * @returns {Signature}
 */
export function elementwise(name, row) {
  const op = defineOp(name, row);
  /** @type {Partial<Record<Op['form'], (a: unknown, b: unknown, c: unknown, d: unknown) => unknown>>} */
  const byForm = {
    widen: (a, b, options) => callOp(op, [a, b], PLAIN, readOut(op, options)),
    choose: (a, b, c, options) => callOp(op, [a, b, c], PLAIN, readOut(op, options)),
    accumulate: (a, b, c, options) => callOp(op, [a, b, c], PLAIN, readOut(op, options)),
  };
  /** @type {((a: unknown, b: unknown, c: unknown, d: unknown) => unknown)[]} */
  const byArity = [
    (x, options) => callUnary(op, x, readOut(op, options)),
    (a, b, options) => callBinary(op, a, b, readOut(op, options)),
    (a, b, c, options) => callTernary(op, a, b, c, readOut(op, options)),
  ];
  return publish(name, byForm[op.form] ?? byArity[op.arity - 1]);
}

/** @type {(name: string, row: OpRow) => types.Activated} */
export function activated(name, row) {
  const op = defineOp(name, row);
  /** @type {(a: unknown, b: unknown, options: unknown) => unknown} */
  function call(a, b, options) {
    const { out, activation } = readOptions(name, options, WITH_ACTIVATION);
    return activation === undefined
      ? callBinary(op, a, b, out)
      : callActivated(op, a, b, out, activation);
  }
  return publish(name, call);
}

/**
 * For an op whose second operand is an option.
 * @type {(name: string, row: OpRow, fallback: number) => types.WithAlpha}
 */
export function withAlpha(name, row, fallback) {
  const op = defineOp(name, row);
  /** @type {(x: unknown, options: unknown) => unknown} */
  function call(x, options) {
    const { out, alpha = fallback } = readOptions(name, options, WITH_ALPHA);
    if (typeof alpha !== 'number' && !isTraced(alpha)) {
      throw new TypeError(`${name}: alpha must be a number, not ${show(alpha)}`);
    }
    return callBinary(op, x, alpha, out);
  }
  return publish(name, call);
}
