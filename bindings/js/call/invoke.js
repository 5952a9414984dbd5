// The way of every call but the simplest: read, compile or recall, place, run and return.
/** @import { ArrayOperand, Operand, UntypedOperand } from '../operand.js' */
/** @import { Cache } from './cache.js' */
/** @import { Compiled } from './compile.js' */
/** @import { Op, Settings } from './op.js' */
/** @import { Placed } from './place.js' */
/** @import { Input } from './program.js' */
/** @import { Expression } from './trace.js' */
import { SCALAR, readArray, readOperand, wholeArray } from '../operand.js';
import { createMachine } from '../runtime/arena.js';
import { runtime } from '../runtime/backends.js';
import { lengthOf } from '../typed-arrays.js';
import { keyOf, lookUp, remember } from './cache.js';
import { compile } from './compile.js';
import { elementFor } from './header.js';
import { place } from './place.js';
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

/**
 * Puts the scalars in the header, and returns the arrays.
 * @type {(compiled: Compiled, operands: Operand[]) => (ArrayOperand | undefined)[]}
 */
function bindInputs({ inputs, header }, operands) {
  let evaluate;
  const arrays = [];
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index];
    const { source } = input;
    let array;
    if ('index' in source) {
      const operand = operands[source.index];
      if (operand.data) array = operand;
      else if (operand.kind === SCALAR) header.setScalar(index, input, operand.values[0]);
      else array = listAsArray(input, operand.values);
    } else if ('op' in source) {
      evaluate ??= evaluator(operands);
      header.setScalar(index, input, evaluate(source));
    }
    arrays.push(array);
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
    if (array && lengthOf(array.data) < array.end) {
      throw new TypeError(`${name}: a ${array.className} has been detached, or has shrunk`);
    }
  }
}

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {Cache} cache
 * @property {Settings | undefined} settings What the expressions depend on.
 * @property {() => Expression[]} expressions
 */

/** @type {(call: Call, values: unknown[], outValues: unknown[] | undefined) => Placed} */
export function prepareCall({ name, cache, settings, expressions }, values, outValues) {
  const operands = values.map((value) => readOperand(name, value));
  const outs = outValues?.map((out) => readArray(name, out, 'a typed array or a tensor as out'));
  const key = keyOf(settings, operands, outs);
  const compiled =
    lookUp(cache, key) ??
    remember(cache, key, compile(name, expressions(), operands, outs, evaluator(operands)));

  const arrays = bindInputs(compiled, operands);
  const { results } = compiled;
  for (let index = 0; index < results.length; index++) {
    arrays.push(
      outs
        ? outs[index]
        : results[index].kind === SCALAR
          ? undefined
          : allocate(name, results[index]),
    );
  }
  checkStillThere(name, arrays);
  const k = settings?.k;
  const workspace = k ? runtime().home.exports.topkWorkspace(Math.min(k, 2 ** 31)) >>> 0 : 0;
  return place(compiled, arrays, workspace ? createMachine(name, workspace) : undefined);
}

/**
 * What the caller gets for result `index` of a call that had no `out`.
 * @type {(placed: Placed, index: number) => unknown}
 */
export function resultOf({ compiled, arrays, machine }, index) {
  const result = compiled.results[index];
  const position = compiled.inputs.length + index;
  const array = arrays[position];
  if (array) return present(result, array);
  const value = compiled.header.readScalar(machine, position, result.type);
  return result.isIndex ? Number(value) : value;
}

/** @type {(op: Op, count: number, settings: Settings) => import('./trace.js').Step} */
export function singleStep(op, count, settings) {
  return {
    label: op.name,
    op,
    operands: Array.from({ length: count }, (_, index) => ({ index })),
    settings,
  };
}

/**
 * Runs one op or, on traced values, records it.
 * @type {(op: Op, values: unknown[], settings: Settings, out?: unknown) => unknown}
 */
export function callOp(op, values, settings, out) {
  for (const value of values) {
    if (value instanceof Traced) return traceStep(op, values, settings, out);
  }
  const expressions = () => [singleStep(op, values.length, settings)];
  const call = { name: op.name, cache: op.cache, settings, expressions };
  const placed = prepareCall(call, values, out === undefined ? undefined : [out]);
  run(placed);
  return out ?? resultOf(placed, 0);
}
