// Convolution and resizing. See src/algorithms/filter.
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Job, Start } from '../run/job.js' */
/** @import { Convolve, Resize } from '../types.js' */
import { FLOAT64 } from '../basics/dtypes.js';
import { show, showShape } from '../basics/messages.js';
import { axisBits, countOf, readInteger, readIntegers, resolveAxis } from '../basics/shapes.js';
import {
  FILTER_MODULES,
  LW_EDGE_CLAMP,
  LW_EDGE_MIRROR,
  LW_EDGE_ZERO,
  LW_FILTER_CUBIC,
  LW_FILTER_LINEAR,
  LW_FILTER_NEAREST,
  LW_MODE_FULL,
  LW_MODE_SAME,
  LW_MODE_VALID,
} from '../generated/engine.js';
import { TENSOR } from '../operands/operand.js';
import { readFlag, readOptions } from '../operands/options.js';
import {
  asArray,
  computedOutput,
  pixelsAsFloats,
  presentOutput,
  readInput,
  readOutArray,
  valueTypeOf,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { publish } from './define.js';

const CONVOLVE_OPTIONS = ['out', 'axis', 'mode', 'edge', 'step'];
const RESIZE_OPTIONS = ['out', 'axis', 'filter', 'antialias'];

const MODES = { full: LW_MODE_FULL, same: LW_MODE_SAME, valid: LW_MODE_VALID };
const EDGES = { zero: LW_EDGE_ZERO, clamp: LW_EDGE_CLAMP, mirror: LW_EDGE_MIRROR };
const FILTERS = { linear: LW_FILTER_LINEAR, nearest: LW_FILTER_NEAREST, cubic: LW_FILTER_CUBIC };

/** About a minute's work. */
const MOST_PRODUCTS = 2 ** 40;

/** Beside the taps that meet x, the driver multiplies about this many by a zero edge. */
const ZERO_MARGIN = 256;

const convolveJob = defineJob('convolve', FILTER_MODULES);
const resizeJob = defineJob('resize', FILTER_MODULES);

/** @type {(name: string, key: string, value: unknown, codes: Record<string, number>) => number} */
function readChoice(name, key, value, codes) {
  if (typeof value === 'string' && Object.hasOwn(codes, value)) return codes[value];
  const choices = Object.keys(codes).map(show).join(', ');
  throw new TypeError(`${name}: ${key} must be one of ${choices}, not ${show(value)}`);
}

/** @type {(name: string, what: string, value: unknown) => number[]} */
const readOneOrMore = (name, what, value) =>
  typeof value === 'object' ? readIntegers(name, what, value) : [readInteger(name, what, value)];

/**
 * One axis for each of `lengths`, which are those of `what`. By default they start from `first`.
 * @type {(name: string, axis: unknown, what: string, lengths: number[], first: number, shape: number[]) => number[]}
 */
function readAxes(name, axis, what, lengths, first, shape) {
  const axes =
    axis === undefined ? lengths.map((_, at) => first + at) : readOneOrMore(name, 'axis', axis);
  if (!lengths.length || lengths.length > 2 || lengths.some((length) => length < 1)) {
    throw new RangeError(
      `${name}: ${what} must be one or two lengths of at least 1, not ${showShape(lengths)}`,
    );
  }
  if (axes.length !== lengths.length) {
    throw new RangeError(
      `${name}: axis ${showShape(axes)} doesn't match ${what}, ${showShape(lengths)}`,
    );
  }
  return axes.map((each) => resolveAxis(name, each, shape));
}

/**
 * Gives the operands one real dtype, and runs a job whose result has that dtype and this shape.
 * @type {(job: Job, operands: Operand[], shape: number[], out: unknown, start: Start) => unknown}
 */
function runFilter(job, operands, shape, out, start) {
  const { name } = job;
  const given = readOutArray(name, out);
  const typed = /** @type {ArrayOperand[]} */ (operands.filter(({ data }) => data));
  const lender = typed[0] ?? given;
  const type = lender ? valueTypeOf(pixelsAsFloats(lender)) : FLOAT64;
  if (!type.isFloat) {
    throw new TypeError(
      `${name}: takes float16, float32, float64, not ${type.name}; convert it with cast`,
    );
  }
  const inputs = operands.map((operand) => pixelsAsFloats(asArray(name, operand, type)));
  const other = valueTypeOf(inputs[inputs.length - 1]);
  if (other !== type) {
    throw new TypeError(`${name}: can't mix ${type.name} and ${other.name}; convert one with cast`);
  }
  const output = computedOutput(name, given, shape, type, lender);
  if (countOf(shape)) runJob(job, [...inputs, output], operands.length, start);
  const hasTensor = operands.some(({ kind }) => kind === TENSOR);
  return out ?? presentOutput(output, hasTensor);
}

/**
 * Convolves `x` with `taps` of rank 1 or 2, along as many axes: by default the last ones. The taps are
 * flipped, as in NumPy. It takes floats, quantised tensors and pixels.
 * @type {Convolve}
 */
export const convolve = publish('convolve', (x, taps, options) => {
  const name = 'convolve';
  const settings = readOptions(name, options, CONVOLVE_OPTIONS);
  const { out, axis, mode = 'full', edge = 'zero', step = 1 } = settings;
  const modeCode = readChoice(name, 'mode', mode, MODES);
  const edgeCode = readChoice(name, 'edge', edge, EDGES);
  const stride = readInteger(name, 'step', step);
  if (stride < 1) throw new RangeError(`${name}: step must be at least 1, not ${stride}`);
  const signal = readInput(name, x);
  let weights = readInput(name, taps);
  const counts = weights.shape;
  const axes = readAxes(name, axis, 'the shape of taps', counts, -counts.length, signal.shape);
  const bits = axisBits(name, axes, signal.shape);

  const shape = [...signal.shape];
  let terms = 1;
  axes.forEach((along, at) => {
    const length = shape[along];
    const extra = mode === 'same' ? 0 : counts[at] - 1;
    const values = mode === 'full' ? length && length + extra : Math.max(length - extra, 0);
    shape[along] = Math.ceil(values / stride);
    terms *= edge === 'zero' ? Math.min(counts[at], length + ZERO_MARGIN) : counts[at];
  });
  if (terms * countOf(shape) > MOST_PRODUCTS) {
    throw new RangeError(
      `${name}: ${countOf(shape)} values of ${terms} terms are past the limit of ${MOST_PRODUCTS} products`,
    );
  }
  // The driver takes the axes in their order in x.
  if (weights.data && axes[0] > axes[1]) {
    const [down, across] = weights.stride;
    weights = { ...weights, shape: [counts[1], counts[0]], stride: [across, down] };
  }
  return runFilter(convolveJob, [signal, weights], shape, out, (driver) =>
    driver.convolve(bits, modeCode, edgeCode, stride),
  );
});

/**
 * Resamples one or two axes of `x` to `size`: by default the first ones, as for
 * `[height, width, channels]`. It takes floats, quantised tensors and pixels.
 * @type {Resize}
 */
export const resize = publish('resize', (x, size, options) => {
  const name = 'resize';
  const { out, axis, filter = 'linear', antialias } = readOptions(name, options, RESIZE_OPTIONS);
  const filterCode = readChoice(name, 'filter', filter, FILTERS);
  const widens = readFlag(name, 'antialias', antialias, false);
  const lengths = readOneOrMore(name, 'size', size);
  const image = readInput(name, x);
  const axes = readAxes(name, axis, 'size', lengths, 0, image.shape);
  const bits = axisBits(name, axes, image.shape);

  const shape = [...image.shape];
  axes.forEach((along, at) => {
    if (!shape[along]) {
      throw new RangeError(`${name}: axis ${along} of shape ${showShape(image.shape)} is empty`);
    }
    shape[along] = lengths[at];
  });
  return runFilter(resizeJob, [image], shape, out, (driver) =>
    driver.resize(bits, filterCode, Number(widens)),
  );
});
