// The way of every call but the simplest: read, compile or recall, place, run and return.
/** @import { Cache } from '../compile/cache.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Op } from '../compile/op.js' */
/** @import { Settings } from '../compile/settings.js' */
/** @import { Expression } from '../compile/trace.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operands/operand.js' */
/** @import { Evaluator } from './numbers.js' */
import { compile } from '../compile/compile.js';
import { isTraced, traceStep } from '../compile/trace.js';
import { readArray, readOperand } from '../operands/operand.js';
import { arrayAt, arraysOf, checkStillThere, completeOperands, present } from './arrays.js';
import { machineOf, runDirect } from './direct.js';
import { convertNumbers, needsVerdicts, readScalar } from './numbers.js';
import { place } from './place.js';
import { remember, runRepeat } from './repeat.js';
import { run } from './run.js';

/**
 * @typedef {object} Callee An op, or one trace of a fused function.
 * @property {string} name
 * @property {Cache} cache
 * @property {Expression[]} [expressions] A trace's results.
 */

/** @typedef {{ compiled: Compiled, operands: Operand[], machine: Machine }} Outcome What a call that has run leaves. */

/**
 * Works out expressions of numbers alone, by separate calls.
 * @type {Evaluator}
 */
export function evaluator(operands) {
  /** @type {Map<Expression, number | bigint>} */
  const known = new Map();
  /** @type {(expression: Expression) => number | bigint} */
  return function evaluate(expression) {
    if ('constant' in expression) return expression.constant.values[0];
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

/** @type {(op: Op, count: number, settings: Settings) => Expression[]} */
function expressionsOf(op, count, settings) {
  const operands = Array.from({ length: count }, (_, index) => ({ index }));
  return [{ label: op.name, op, operands, settings }];
}

/** @type {(callee: Callee, settings: Settings, operands: Operand[], count: number, hasVerdicts: boolean) => Compiled} */
function compileAnew(callee, settings, operands, count, hasVerdicts) {
  const expressions =
    callee.expressions ?? expressionsOf(/** @type {Op} */ (callee), count, settings);
  const inputs = operands.slice(0, count);
  const outs = /** @type {ArrayOperand[]} */ (operands.slice(count));
  const compiled = compile(callee.name, expressions, inputs, outs, evaluator(inputs), hasVerdicts);
  if (!hasVerdicts) callee.cache.add(settings, operands, count, compiled);
  return compiled;
}

/** @type {(callee: Callee, settings: Settings, operands: Operand[], count: number) => Compiled} */
export function compiledFor(callee, settings, operands, count) {
  const compiled =
    callee.cache.find(settings, operands, count) ??
    compileAnew(callee, settings, operands, count, false);
  if (compiled.thresholds.length === 0 || !needsVerdicts(compiled, operands, evaluator))
    return compiled;
  return (compiled.withVerdicts ??= compileAnew(callee, settings, operands, count, true));
}

/**
 * The inputs, then the outputs. After this, a call runs none of the caller's code.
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

/** @type {(compiled: Compiled, operands: Operand[], numbers: Int32Array) => Machine} */
function placeAndRun(compiled, operands, numbers) {
  const arrays = arraysOf(compiled, operands);
  checkStillThere(compiled.name, arrays);
  const placed = place(compiled, arrays, numbers, false);
  run(placed);
  return placed.machine;
}

/** @type {(callee: Callee, settings: Settings, values: unknown[], outs: unknown[] | undefined) => Outcome} */
function readAndRun(callee, settings, values, outs) {
  const operands = readOperands(callee.name, values, outs);
  const compiled = compiledFor(callee, settings, operands, values.length);
  const numbers = convertNumbers(compiled, operands, evaluator);
  completeOperands(compiled, settings, operands);
  const machine = machineOf(compiled, operands);
  const planKey = runDirect(compiled, operands, numbers, machine);
  if (planKey === undefined) {
    return { compiled, operands, machine: placeAndRun(compiled, operands, numbers) };
  }
  const outcome = { compiled, operands, machine };
  remember(callee, settings, values.length, outcome, planKey);
  return outcome;
}

/** @type {typeof readAndRun} */
export const invoke = (callee, settings, values, outs) =>
  runRepeat(callee, settings, values, outs, evaluator) ??
  readAndRun(callee, settings, values, outs);

/**
 * What the caller gets for result `index` of a call that had no `out`.
 * @type {(outcome: Outcome, index: number) => unknown}
 */
export function resultOf({ compiled, operands, machine }, index) {
  const result = compiled.results[index];
  const position = compiled.inputs.length + index;
  const array = arrayAt(operands, compiled.slots[position]);
  if (array) return present(result, array);
  const value = readScalar(machine, position, result.view.type);
  return result.isIndex ? Number(value) : value;
}

/**
 * Runs one op or, on traced values, records it.
 * @type {(op: Op, values: unknown[], settings: Settings, out?: unknown) => unknown}
 */
export function callOp(op, values, settings, out) {
  const outs = out === undefined ? undefined : [out];
  let outcome = runRepeat(op, settings, values, outs, evaluator);
  if (outcome === undefined) {
    for (let index = 0; index < values.length; index++) {
      if (isTraced(values[index])) return traceStep(op, values, settings, out);
    }
    outcome = readAndRun(op, settings, values, outs);
  }
  return out ?? resultOf(outcome, 0);
}
