// The way of every call but the simplest: read, compile or recall, place, run and return.
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operands/operand.js' */
/** @import { Cache } from './cache.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Op, Settings } from '../compile/op.js' */
/** @import { Placed } from './place.js' */
/** @import { Expression } from '../compile/trace.js' */
import { SCALAR, readArray, readOperand } from '../operands/operand.js';
import { arraysFor, checkStillThere } from './arrays.js';
import { keyOf, lookUp, remember } from './cache.js';
import { compile } from '../compile/compile.js';
import { readScalar, setScalar } from './header.js';
import { place } from './place.js';
import { findRepeat, keepRepeat } from './repeat.js';
import { present } from '../compile/results.js';
import { run } from './run.js';
import { Traced, traceStep } from '../compile/trace.js';

/**
 * Works out expressions of numbers alone, by separate calls.
 * @param {Operand[]} operands
 */
function evaluator(operands) {
  /** @type {Map<Expression, number | bigint>} */
  const known = new Map();
  /** @type {(expression: Expression) => number | bigint} */
  return function evaluate(expression) {
    if ('constant' in expression) return expression.constant;
    if ('index' in expression)
      return /** @type {UntypedOperand} */ (operands[expression.index]).values[0];
    const value =
      known.get(expression) ??
      /** @type {number | bigint} */ (
        callOp(expression.op, expression.operands.map(evaluate), expression.settings)
      );
    known.set(expression, value);
    return value;
  };
}

/** @type {(compiled: Compiled, operands: Operand[]) => void} */
export function bindScalars({ inputs, scalars, takesScalars }, operands) {
  let evaluate;
  for (let index = 0; takesScalars && index < inputs.length; index++) {
    const input = inputs[index];
    const { source } = input;
    if ('index' in source) {
      const operand = operands[source.index];
      if (!operand.data && operand.kind === SCALAR)
        setScalar(scalars, index, input, operand.values[0]);
    } else if ('op' in source) {
      evaluate ??= evaluator(operands);
      setScalar(scalars, index, input, evaluate(source));
    }
  }
}

/**
 * @typedef {object} Callee An op, or one trace of a fused function.
 * @property {string} name
 * @property {Cache} cache
 * @property {Expression[]} [expressions] A trace's results.
 */

/** @type {(op: Op, count: number, settings: Settings) => Expression[]} */
function expressionsOf(op, count, settings) {
  const operands = Array.from({ length: count }, (_, index) => ({ index }));
  const step = { label: op.name, op, operands, settings };
  return op.form === 'topk' ? [step, { ...step, indices: true }] : [step];
}

/** @type {(callee: Callee, settings: Settings | undefined, operands: Operand[], count: number) => Placed} */
export function placeAnew(callee, settings, operands, count) {
  const { name, cache } = callee;
  const outs =
    operands.length > count ? /** @type {ArrayOperand[]} */ (operands.slice(count)) : undefined;
  const key = keyOf(settings, operands, count);
  let compiled = lookUp(cache, key);
  if (!compiled) {
    const expressions =
      callee.expressions ?? expressionsOf(/** @type {Op} */ (callee), count, settings ?? {});
    compiled = remember(
      cache,
      key,
      compile(name, expressions, operands, outs, evaluator(operands)),
    );
  }
  const arrays = arraysFor(compiled, operands, outs);
  checkStillThere(name, arrays);
  return place(compiled, arrays);
}

/**
 * The inputs, then the outputs.
 * @type {(name: string, values: unknown[], outs: unknown[] | undefined) => Operand[]}
 */
export function readOperands(name, values, outs) {
  const count = values.length;
  const operands = new Array(count + (outs ? outs.length : 0));
  for (let index = 0; index < count; index++) operands[index] = readOperand(name, values[index]);
  for (let index = 0; outs && index < outs.length; index++) {
    operands[count + index] = readArray(name, outs[index], 'a typed array or a tensor as out');
  }
  return operands;
}

/** @type {(callee: Callee, settings: Settings | undefined, values: unknown[], outs: unknown[] | undefined) => Placed} */
export function invoke(callee, settings, values, outs) {
  const { name, cache } = callee;
  const inputCount = values.length;
  const operands = readOperands(name, values, outs);
  let placed = findRepeat(cache, settings, operands, inputCount);
  if (placed) {
    checkStillThere(name, placed.arrays);
  } else {
    placed = placeAnew(callee, settings, operands, inputCount);
    if (outs || placed.compiled.results.every(({ kind }) => kind === SCALAR)) {
      keepRepeat({ cache, settings, operands, inputCount, placed });
    }
  }
  bindScalars(placed.compiled, operands);
  run(placed);
  return placed;
}

/**
 * What the caller gets for result `index` of a call that had no `out`.
 * @type {(placed: Placed, index: number) => unknown}
 */
export function resultOf({ compiled, arrays, addresses, machine }, index) {
  const result = compiled.results[index];
  const position = compiled.inputs.length + index;
  const array = arrays[position];
  if (array) return present(result, array);
  const value = readScalar(machine, addresses[position], result.type);
  return result.isIndex ? Number(value) : value;
}

/**
 * Runs one op or, on traced values, records it.
 * @type {(op: Op, values: unknown[], settings: Settings, out?: unknown) => unknown}
 */
export function callOp(op, values, settings, out) {
  for (let index = 0; index < values.length; index++) {
    if (values[index] instanceof Traced) return traceStep(op, values, settings, out);
  }
  const placed = invoke(op, settings, values, out === undefined ? undefined : [out]);
  return out ?? resultOf(placed, 0);
}
