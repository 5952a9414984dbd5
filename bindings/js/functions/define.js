// Makes the public element-wise functions from rows of the op list.
/** @import { Op, OpRow, Settings } from '../compile/op.js' */
/** @import * as types from '../types.js' */
import { callFlat } from '../run/flat.js';
import { callOp } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { Traced } from '../compile/trace.js';
import { show } from '../basics/messages.js';
import { readOptions } from '../operands/options.js';
import { isScalar } from '../basics/scalars.js';

export const OUT_ONLY = ['out'];
const WITH_ACTIVATION = ['out', 'activation'];
const WITH_ALPHA = ['out', 'alpha'];

/** @type {Settings} */
const PLAIN = {};
/** @type {Settings} */
const WITH_RELU = { relu: true };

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

/** @type {(op: Op, values: unknown[], options: unknown) => unknown} */
const callPlain = (op, values, options) =>
  callOp(op, values, PLAIN, readOptions(op.name, options, OUT_ONLY).out);

/** @param {unknown} value */
const isNumberOrTraced = (value) => isScalar(value) || value instanceof Traced;

/** @type {(op: Op, a: unknown, b: unknown, options: unknown) => unknown} */
function callActivated(op, a, b, options) {
  const { out, activation } = readOptions(op.name, options, WITH_ACTIVATION);
  if (activation === undefined) return callOp(op, [a, b], PLAIN, out);
  if (activation === 'relu') return callOp(op, [a, b], WITH_RELU, out);
  const bounds = activation === 'relu6' ? [0, 6] : activation;
  const [low, high] = Array.isArray(bounds) && bounds.length === 2 ? bounds : [];
  if (!isNumberOrTraced(low) || !isNumberOrTraced(high)) {
    throw new TypeError(
      `${op.name}: activation must be 'relu', 'relu6' or [low, high], not ${show(activation)}`,
    );
  }
  return callOp(op, [a, b, low, high], PLAIN, out);
}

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
    widen: (a, b, options) => callPlain(op, [a, b], options),
    choose: (a, b, c, options) => callPlain(op, [a, b, c], options),
    accumulate: (a, b, c, options) => callPlain(op, [a, b, c], options),
  };
  /** @type {((a: unknown, b: unknown, c: unknown, d: unknown) => unknown)[]} */
  const byArity = [
    (x, options) => callFlat(op, x, undefined, undefined, options) ?? callPlain(op, [x], options),
    (a, b, options) => callFlat(op, a, b, undefined, options) ?? callPlain(op, [a, b], options),
    (a, b, c, options) => callFlat(op, a, b, c, options) ?? callPlain(op, [a, b, c], options),
  ];
  return publish(name, byForm[op.form] ?? byArity[op.arity - 1]);
}

/** @type {(name: string, row: OpRow) => types.Activated} */
export function activated(name, row) {
  const op = defineOp(name, row);
  /** @type {(a: unknown, b: unknown, options: unknown) => unknown} */
  const call = (a, b, options) =>
    callFlat(op, a, b, undefined, options) ?? callActivated(op, a, b, options);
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
    if (typeof alpha !== 'number' && !(alpha instanceof Traced)) {
      throw new TypeError(`${name}: alpha must be a number, not ${show(alpha)}`);
    }
    return callOp(op, [x, alpha], PLAIN, out);
  }
  return publish(name, call);
}
