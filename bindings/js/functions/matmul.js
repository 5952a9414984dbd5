// The matrix product. See src/algorithms/matmul.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Matmul } from '../types.js' */
import { FLOAT32, FLOAT64, INT64, UINT8, holdsEveryValueOf } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { broadcast, countOf, sameShape } from '../basics/shapes.js';
import { boundReading } from '../compile/readings.js';
import { refuseTraced } from '../compile/trace.js';
import { MATMUL_MODULES } from '../generated/engine.js';
import { TENSOR, isClamped } from '../operands/operand.js';
import { readOptions, readType } from '../operands/options.js';
import {
  asArray,
  computedOutput,
  pixelsAsFloats,
  presentNumber,
  presentOutput,
  readInput,
  readOutArray,
  typeImpliedBy,
  valueTypeOf,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { publish, readBounds } from './define.js';

const NAME = 'matmul';
const MATMUL_OPTIONS = ['out', 'bias', 'activation', 'dtype'];

/** One call adds up at most this many products, which is about a minute's work. */
const MAX_TERMS = 2 ** 40;

const matmulJob = defineJob(NAME, MATMUL_MODULES);

/** @type {(a: number[], b: number[], fault: string) => RangeError} */
const wrongShapes = (a, b, fault) =>
  new RangeError(`${NAME}: shapes ${showShape(a)} and ${showShape(b)} ${fault}`);

/** @type {(a: number[], b: number[]) => number[]} */
function productShape(a, b) {
  const depth = a[a.length - 1];
  if (!a.length || depth !== b[Math.max(b.length - 2, 0)])
    throw wrongShapes(a, b, "don't multiply");
  const isBatch = a.length > 2 || b.length > 2;
  const shape = isBatch ? broadcast(NAME, a.slice(0, -2), b.slice(0, -2), ' as batches') : [];
  if (a.length > 1) shape.push(a[a.length - 2]);
  if (b.length > 1) shape.push(b[b.length - 1]);
  if (countOf(shape) * depth > MAX_TERMS) {
    throw wrongShapes(a, b, `are past the limit of ${MAX_TERMS} terms`);
  }
  return shape;
}

/** @param {Operand} x */
const isBytes = (x) => x.data && valueTypeOf(x) === UINT8 && !isClamped(x);

/**
 * The two factors, and the dtype of their terms. As in `dot`, a plain array takes the `chosen` one.
 * @type {(a: Operand, b: Operand, chosen: Type | undefined, out: ArrayOperand | undefined) => { arrays: ArrayOperand[], terms: Type }}
 */
function typedFactors(a, b, chosen, out) {
  if (chosen?.isFloat !== false && !isBytes(a) && !isBytes(b)) {
    if (a.data) a = pixelsAsFloats(a);
    if (b.data) b = pixelsAsFloats(b);
  }
  const typed = a.data ? a : b;
  const fallback = (!a.data && a.isBig) || (!b.data && b.isBig) ? INT64 : FLOAT64;
  const terms = typed.data ? valueTypeOf(typed) : (chosen ?? typeImpliedBy(out) ?? fallback);
  const listed = chosen ?? terms;
  return {
    arrays: [ofType(a, a.data ? terms : listed), ofType(b, b.data ? terms : listed)],
    terms,
  };
}

/** @type {(operand: Operand, type: Type, role?: string) => ArrayOperand} */
function ofType(operand, type, role = '') {
  const array = asArray(NAME, operand, type);
  const found = valueTypeOf(array);
  if (found !== type) {
    throw new TypeError(
      `${NAME}: can't mix ${type.name} and ${role}${found.name}; convert one with cast`,
    );
  }
  return array;
}

/** @type {(terms: Type, chosen: Type | undefined) => Type} */
function resultType(terms, chosen) {
  if (chosen && !holdsEveryValueOf(chosen, terms)) {
    throw new TypeError(`${NAME}: dtype ${chosen.name} can't hold every ${terms.name}`);
  }
  return chosen ?? (terms.isFloat || terms.isBig ? terms : FLOAT64);
}

/** @type {(bias: Operand, shape: number[], type: Type) => ArrayOperand} */
function typedBias(bias, shape, type) {
  if (!sameShape(broadcast(NAME, shape, bias.shape, ', as the result and its bias'), shape)) {
    throw new RangeError(
      `${NAME}: a bias of shape ${showShape(bias.shape)} is larger than the result, ${showShape(shape)}`,
    );
  }
  return ofType(bias.data && type === FLOAT32 ? pixelsAsFloats(bias) : bias, type, 'a bias of ');
}

/** @type {(bounds: readonly unknown[], type: Type) => ArrayOperand} */
function typedBounds(bounds, type) {
  const values = bounds.map((bound, index) => {
    refuseTraced(NAME, bound);
    const value = /** @type {number | bigint} */ (bound);
    return type.isFloat ? value : boundReading(type, index > 0).read(value);
  });
  return asArray(NAME, readInput(NAME, values), type);
}

/**
 * The matrix product, as in NumPy: the last two axes multiply, those before them broadcast, and an
 * operand of rank 1 is a vector. Two vectors give a number. The result has the dtype that `dot` gives.
 * @example
 * const hidden = lw.matmul(x, weights, { bias, activation: 'relu' });
 * @type {Matmul}
 */
export const matmul = publish(NAME, (a, b, options) => {
  const { out, bias, activation, dtype } = readOptions(NAME, options, MATMUL_OPTIONS);
  const chosen = dtype === undefined ? dtype : readType(NAME, dtype);
  const relu = activation === 'relu';
  const bounds = relu || activation === undefined ? undefined : readBounds(NAME, activation);
  const left = readInput(NAME, a);
  const right = readInput(NAME, b);
  const addend = bias === undefined ? bias : readInput(NAME, bias);
  const target = readOutArray(NAME, out);

  const shape = productShape(left.shape, right.shape);
  const { arrays, terms } = typedFactors(left, right, chosen, target);
  const type = resultType(terms, chosen);
  if (addend) arrays.push(typedBias(addend, shape, type));
  if (bounds) arrays.push(typedBounds(bounds, type));
  const hasTensor = arrays.some(({ kind }) => kind === TENSOR);
  const output = computedOutput(NAME, target, shape, type, arrays[left.data ? 0 : 1]);
  const inputCount = arrays.push(output) - 1;
  runJob(matmulJob, arrays, inputCount, (driver) => driver.matmul(+!!addend, +!!bounds, +relu));
  return out ?? (shape.length ? presentOutput(output, hasTensor) : presentNumber(output));
});
