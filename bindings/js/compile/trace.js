// An expression records what to compute. A single call makes one of one step, and `fuse` makes one by
// running its function on traced values.
/** @import { UntypedOperand } from '../operands/operand.js' */
/** @import { Op } from './op.js' */
/** @import { Settings } from './settings.js' */
import { show } from '../basics/messages.js';
import { LW_MAX_RESULTS } from '../generated/engine.js';
import { isUntyped, readUntyped } from '../operands/operand.js';
import { isArrayLike } from '../operands/options.js';

export const MAX_OPERANDS = 64;
export const MAX_STEPS = 400;

/**
 * @typedef {object} Step
 * @property {string} label Names it in messages.
 * @property {Op} op
 * @property {Expression[]} operands
 * @property {Settings} settings
 */

/** @typedef {Step | { index: number } | { constant: UntypedOperand }} Expression */

/** @type {{ steps: number, operandCount: number } | undefined} */
let activeTrace;

/** Stands for an operand or a step's result while `fuse` traces a function. */
export class Traced {
  /** @param {Expression} expression */
  constructor(expression) {
    this.expression = expression;
    this.trace = activeTrace;
  }

  [Symbol.toPrimitive]() {
    throw new TypeError("fuse: a traced value has no number yet; use lanewise's functions on it");
  }
}

/**
 * Whether a step on this value belongs to a trace. An operand that wasn't passed is undefined.
 * @param {unknown} value
 */
export const isTraced = (value) =>
  value instanceof Traced || (value === undefined && activeTrace !== undefined);

/** @type {(name: string, value: unknown) => void} */
export function refuseTraced(name, value) {
  if (value instanceof Traced) {
    throw new TypeError(`${name} can't be traced; call it outside the fused function`);
  }
}

/** @type {(label: string, value: unknown) => void} */
export function refuseLeaked(label, value) {
  if (value instanceof Traced && value.trace !== activeTrace) {
    throw new TypeError(`${label}: a traced value has leaked from the fused function that made it`);
  }
}

/** @type {(label: string, value: unknown) => Expression} */
function expressionOf(label, value) {
  if (isUntyped(value)) return { constant: readUntyped(label, value) };
  if (value === undefined && activeTrace) {
    const count = activeTrace.operandCount;
    throw new TypeError(
      `${label}: a value is undefined, and the function was passed ${count} operand${count === 1 ? '' : 's'}`,
    );
  }
  if (!(value instanceof Traced)) {
    throw new TypeError(
      isArrayLike(value)
        ? `${label}: a fused function can't capture a typed array or a tensor; pass it in as an operand`
        : `${label}: expected a traced value or a number, not ${show(value)}`,
    );
  }
  refuseLeaked(label, value);
  return value.expression;
}

/** @type {(op: Op, values: unknown[], settings: Settings, out: unknown) => Traced} */
export function traceStep(op, values, settings, out) {
  const label = activeTrace ? `fuse, step ${++activeTrace.steps} (${op.name})` : op.name;
  const operands = values.map((value) => expressionOf(label, value));
  if (out !== undefined)
    throw new TypeError(`${label}: pass out to the fused function, not to a step`);
  if (activeTrace && activeTrace.steps > MAX_STEPS) {
    throw new RangeError(`${label}: a fused function has at most ${MAX_STEPS} steps`);
  }
  return new Traced({ label, op, operands, settings });
}

/**
 * Runs `fn` on `count` traced operands.
 * @type {(fn: (...operands: Traced[]) => unknown, count: number) => { results: Expression[], isList: boolean }}
 */
export function trace(fn, count) {
  const outer = activeTrace;
  activeTrace = { steps: 0, operandCount: count };
  try {
    const returned = fn(...Array.from({ length: count }, (_, index) => new Traced({ index })));
    const isList = Array.isArray(returned);
    const values = isList ? Array.from(returned) : [returned];
    if (values.length === 0 || values.length > LW_MAX_RESULTS) {
      throw new RangeError(
        `fuse: a fused function has 1 to ${LW_MAX_RESULTS} results, not ${values.length}`,
      );
    }
    return {
      results: values.map((value, index) => expressionOf(`fuse, result ${index + 1}`, value)),
      isList,
    };
  } finally {
    activeTrace = outer;
  }
}
