// Checks a call and works out all that doesn't depend on where its arrays are, or what its numbers are.
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Input } from './program.js' */
/** @import { Result } from './results.js' */
/** @import { Expression, Step } from './trace.js' */
import { VARIANCE } from '../generated/ops.js';
import { showShape } from '../basics/messages.js';
import { SCALAR } from '../operands/operand.js';
import { MAX_ELEMENTS, countOf, sameShape } from '../basics/shapes.js';
import { isOneOf } from './dtype-rules.js';
import { setScalar } from '../run/header.js';
import { Program, STEP_FIELDS } from './program.js';
import { describeResult } from './results.js';

/** Of `topk`. See src/heap.h. */
const BYTES_PER_CANDIDATE = 24;
const MAX_K_IN_SCRATCH = 32768;

/**
 * @typedef {object} Compiled
 * @property {string} name
 * @property {Input[]} inputs
 * @property {Result[]} results
 * @property {number[]} program The end of its description for the engine.
 * @property {Step | undefined} passes The step, if it takes several passes over batches of slices.
 * @property {number} workspace The bytes that it needs in a machine of its own, if any.
 * @property {number} axes
 * @property {Int32Array} scalars The values of the inputs that are scalars, for the next run.
 * @property {boolean} takesScalars Some of them are not constants.
 * @property {import('../run/run.js').Plan[]} plans
 */

/**
 * @param {string} name
 * @param {Expression[]} expressions
 * @param {Operand[]} operands
 * @param {ArrayOperand[] | undefined} outs
 * @param {(expression: Expression) => number | bigint} evaluate
 * @returns {Compiled}
 */
export function compile(name, expressions, operands, outs, evaluate) {
  const program = new Program(operands, evaluate);
  const values = expressions.map((expression, index) => program.result(expression, outs?.[index]));
  const { shape } = values[0];
  const axes = values.find((value) => value.axes !== undefined)?.axes ?? 0;
  for (const value of values) {
    const label = 'op' in value.expression ? value.expression.label : name;
    if (!sameShape(value.shape, shape)) {
      throw new RangeError(
        `${label}: results must share one shape, not ${showShape(shape)} and ${showShape(value.shape)}`,
      );
    }
    if ((value.axes ?? axes) !== axes)
      throw new RangeError(`${label}: reductions must share their axes`);
  }
  const results = values.map((value, index) => describeResult(name, value, outs?.[index]));
  if (countOf(shape) > MAX_ELEMENTS) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} has more than the limit of 2^36 elements`,
    );
  }

  const [first] = expressions;
  const hasPasses =
    'op' in first && (['softmax', 'topk'].includes(first.op.form) || isOneOf(first.op, VARIANCE));
  const k = ('op' in first && first.settings.k) || 0;
  const { inputs, steps } = program;
  const isScalar = (/** @type {Input} */ { source }) =>
    !('index' in source) || operands[source.index].kind === SCALAR;
  const scalars = new Int32Array(inputs.some(isScalar) ? 2 * inputs.length : 0);
  inputs.forEach((input, index) => {
    if ('constant' in input.source) setScalar(scalars, index, input, input.source.constant);
  });
  return {
    name,
    inputs,
    results,
    program: [
      steps.length / STEP_FIELDS,
      ...steps,
      values.length,
      ...values.map((value) => value.name),
    ],
    passes: hasPasses ? first : undefined,
    workspace: k > MAX_K_IN_SCRATCH ? k * BYTES_PER_CANDIDATE : 0,
    axes,
    scalars,
    takesScalars: inputs.some((input) => isScalar(input) && !('constant' in input.source)),
    plans: [],
  };
}
