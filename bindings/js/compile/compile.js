// Checks a call and works out all that doesn't depend on where its arrays are, or what its numbers are.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Room } from '../machine/machine.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Value } from './infer.js' */
/** @import { Input, Instruction, View } from './program.js' */
/** @import { Result } from './results.js' */
/** @import { Expression } from './trace.js' */
import { FLOAT32, FLOAT64, INT64 } from '../basics/dtypes.js';
import { MAX_INSTRUCTIONS, MAX_VIEWS } from '../generated/engine.js';
import { ARRAY, SCALAR, isClamped } from '../operands/operand.js';
import { Inference, isNumber } from './infer.js';
import { Program } from './program.js';
import { describeResult } from './results.js';
import { findWhole, landingOfResult } from './whole.js';

/**
 * @typedef {object} Compiled
 * @property {string} name
 * @property {number} serial Names its plans in a machine, without keeping either alive.
 * @property {Input[]} inputs
 * @property {Instruction[]} instructions
 * @property {Result[]} results
 * @property {number[]} resultIds As an instruction names its operands.
 * @property {View[]} views Of the inputs, then the results.
 * @property {number[]} slots For each view, where the call's operands hold its array, or NO_ARRAY.
 * @property {number[]} missing The views whose arrays a call must make, and append to its operands.
 * @property {number[]} variables The inputs that are numbers, but not constants.
 * @property {Input[]} thresholds The numbers of comparisons that may need a verdict, and have none.
 * @property {Compiled | undefined} withVerdicts The same call, compiled for when one does.
 * @property {Int32Array | undefined} numbers The bits of the inputs that are numbers, for the next run.
 * @property {import('../machine/loops.js').Loops | undefined} loops
 * @property {import('../run/anchors.js').Anchoring | undefined} anchoring The latest, whose key can be used again.
 * @property {{ base: number | string, ways: number[], key: string } | undefined} streaming Likewise.
 * @property {Room | undefined} needs Set once planning has found the usual regions too small.
 */

/** The slot of an input or a result that is a number. */
export const NO_ARRAY = -1;

let compiledSoFar = 0;

/** @type {(inputs: Input[], results: Result[], operands: Operand[], outCount: number) => Pick<Compiled, 'slots' | 'missing'>} */
function assignSlots(inputs, results, operands, outCount) {
  /** @type {number[]} */
  const missing = [];
  /** @param {number} view */
  const appended = (view) => operands.length + outCount + missing.push(view) - 1;
  const slots = inputs.map(({ isNumber, index }, view) => {
    if (isNumber) return NO_ARRAY;
    return operands[index]?.data ? index : appended(view);
  });
  results.forEach(({ kind }, index) => {
    if (outCount > 0) slots.push(operands.length + index);
    else slots.push(kind === SCALAR ? NO_ARRAY : appended(inputs.length + index));
  });
  return { slots, missing };
}

/**
 * What a number or a plain array is stored as when it is itself a result.
 * @type {(isBig: boolean, out: ArrayOperand | undefined) => Type}
 */
function untypedResultType(isBig, out) {
  if (out) return out.scale || isClamped(out) ? FLOAT32 : out.type;
  return isBig ? INT64 : FLOAT64;
}

/**
 * @param {string} name
 * @param {Expression[]} expressions
 * @param {Operand[]} operands The inputs.
 * @param {ArrayOperand[]} outs Empty if there are none.
 * @param {(expression: Expression) => number | bigint} evaluate
 * @param {boolean} hasVerdicts
 * @returns {Compiled}
 */
export function compile(name, expressions, operands, outs, evaluate, hasVerdicts) {
  const inference = new Inference(operands, evaluate);
  const values = expressions.map((expression, index) => inference.valueOf(expression, outs[index]));
  const whole = findWhole(name, inference.sliced, values);
  const program = new Program(whole, hasVerdicts);
  const filledKind = Math.max(ARRAY, ...operands.map((operand) => operand.kind));

  /** @type {number[]} */
  const resultIds = [];
  const results = values.map((inferred, index) => {
    const { expression } = inferred;
    const out = outs[index];
    const label = 'op' in expression ? expression.label : name;
    // A number among arrays fills the whole shape. With none about, the engine works out its last step,
    // in the dtype that `out` implies.
    const fills = isNumber(inferred) && whole.shape.length > 0;
    const isLastStep = isNumber(inferred) && !fills && 'op' in expression;
    const value = isLastStep ? inference.stepValue(expression, out) : inferred;
    const type = value.type ?? untypedResultType(inference.isBig(value), out);
    /** @type {Value} */
    const returned = fills ? { expression, kind: filledKind, shape: whole.shape } : value;
    const landing = landingOfResult(label, whole, returned);
    resultIds.push(program.idOf(value, fills ? 0 : landing, type, label));
    return describeResult(label, returned, type, whole, landing, out);
  });

  const { inputs, instructions } = program;
  const views = [...inputs, ...results].map(({ view }) => view);
  if (views.length > MAX_VIEWS || instructions.length > MAX_INSTRUCTIONS) {
    throw new RangeError(`${name}: the call is too large to plan; split it`);
  }
  const { slots, missing } = assignSlots(inputs, results, operands, outs.length);
  const variables = inputs.flatMap((input, index) =>
    input.isNumber && !input.constant ? [index] : [],
  );
  const thresholds = inputs.filter(
    ({ isNumber, reading, constant }) =>
      !hasVerdicts &&
      isNumber &&
      reading?.needsVerdict &&
      (!constant || reading.needsVerdict(constant.values[0])),
  );
  const serial = compiledSoFar++;
  return {
    name,
    serial,
    inputs,
    instructions,
    results,
    resultIds,
    views,
    slots,
    missing,
    variables,
    thresholds,
    withVerdicts: undefined,
    numbers: undefined,
    loops: undefined,
    anchoring: undefined,
    streaming: undefined,
    needs: undefined,
  };
}
