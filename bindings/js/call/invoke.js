// The way of every call but the simplest: read, compile or recall, place, run and return.
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operand.js' */
/** @import { Cache } from './cache.js' */
/** @import { Compiled } from './compile.js' */
/** @import { Op, Settings } from './op.js' */
/** @import { Placed } from './place.js' */
/** @import { Input } from './program.js' */
/** @import { Expression } from './trace.js' */
import { SCALAR, readArray, readOperand, wholeArray } from '../operand.js';
import { lengthOf } from '../typed-arrays.js';
import { keyOf, lookUp, remember } from './cache.js';
import { compile } from './compile.js';
import { elementFor, readScalar, setScalar } from './header.js';
import { place } from './place.js';
import { findRepeat, keepRepeat } from './repeat.js';
import { allocate, present } from './results.js';
import { run } from './run.js';
import { Traced, traceStep } from './trace.js';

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

/** @type {(input: Input, values: (number | bigint)[]) => ArrayOperand} */
function listAsArray(input, values) {
  const { Array } = input.type;
  const data = new Array(values.length);
  values.forEach((value, index) => (data[index] = elementFor(input, value)));
  return { ...wholeArray(input.label, data, Array.name), type: input.type };
}

/** @type {(compiled: Compiled, operands: Operand[]) => void} */
function bindScalars({ inputs, scalars, takesScalars }, operands) {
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
 * The arrays of the engine's inputs and results, made where the caller gave none.
 * @type {(compiled: Compiled, operands: Operand[], outs: ArrayOperand[] | undefined) => (ArrayOperand | undefined)[]}
 */
function arraysFor({ name, inputs, results }, operands, outs) {
  const arrays = inputs.map((input) => {
    const operand = 'index' in input.source ? operands[input.source.index] : undefined;
    if (!operand || operand.data) return operand;
    return operand.kind === SCALAR ? undefined : listAsArray(input, operand.values);
  });
  for (let index = 0; index < results.length; index++) {
    const result = results[index];
    arrays.push(outs?.[index] ?? (result.kind === SCALAR ? undefined : allocate(name, result)));
  }
  return arrays;
}

/**
 * A getter of a later argument may have changed an earlier array, and time may have, for a prepared call.
 * @type {(name: string, arrays: (ArrayOperand | undefined)[]) => void}
 */
export function checkStillThere(name, arrays) {
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    if (array && !array.placement && lengthOf(array.data) < array.end) {
      throw new TypeError(`${name}: a ${array.className} has been detached, or has shrunk`);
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
function placeAnew(callee, settings, operands, count) {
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
  const placed = place(compiled, arrays);
  if (outs || compiled.results.every(({ kind }) => kind === SCALAR)) {
    keepRepeat({ cache, settings, operands, inputCount: count, placed });
  }
  return placed;
}

/** @type {(callee: Callee, settings: Settings | undefined, values: unknown[], outs: unknown[] | undefined) => Placed} */
export function prepareCall(callee, settings, values, outs) {
  const { name } = callee;
  const count = values.length;
  /** @type {Operand[]} */
  const operands = new Array(count + (outs ? outs.length : 0));
  for (let index = 0; index < count; index++) operands[index] = readOperand(name, values[index]);
  for (let index = 0; outs && index < outs.length; index++) {
    operands[count + index] = readArray(name, outs[index], 'a typed array or a tensor as out');
  }
  let placed = findRepeat(callee.cache, settings, operands, count);
  if (placed) checkStillThere(name, placed.arrays);
  else placed = placeAnew(callee, settings, operands, count);
  bindScalars(placed.compiled, operands);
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
  const placed = prepareCall(op, settings, values, out === undefined ? undefined : [out]);
  run(placed);
  return out ?? resultOf(placed, 0);
}
