/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
/** @import { Job } from '../run/job.js' */
/** @import { Fft, Irfft, Rfft } from '../types.js' */
import { FLOAT16, FLOAT32 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { readInteger } from '../basics/shapes.js';
import { FFT_MODULES, LW_ERROR_WORKSPACE, LW_MAX_FFT_LENGTH } from '../generated/engine.js';
import { readOptions } from '../operands/options.js';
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
import { addressOf, tablesFor } from '../run/tables.js';
import { OUT_ONLY, publish } from './define.js';

const WITH_WINDOW = ['out', 'window'];
const WITH_LENGTH = ['out', 'length'];

/**
 * The dtype that an array is transformed in. There is no complex float16.
 * @type {(name: string, array: ArrayOperand, isReal?: boolean) => Type}
 */
function typeFor(name, array, isReal) {
  const type = valueTypeOf(pixelsAsFloats(array));
  if (type === FLOAT16 && isReal) return FLOAT32;
  if (type.isFloat && type !== FLOAT16) return type;
  throw new TypeError(`${name}: takes float32 or float64, not ${type.name}; convert it with cast`);
}

/** @type {(name: string, expected: string, operand: Operand) => RangeError} */
const wrongShape = (name, expected, { shape }) =>
  new RangeError(`${name}: expected ${expected}, not shape ${showShape(shape)}`);

/** @type {(name: string, value: unknown) => ArrayOperand} */
function readComplex(name, value) {
  const z = readInput(name, value);
  const { shape } = z;
  if (!z.data || shape.length < 2 || shape[shape.length - 1] !== 2) {
    throw wrongShape(name, 'complex data of shape [..., n, 2]', z);
  }
  return z;
}

/**
 * `arrays` are the input and any window, and `shape` is the result's.
 * @type {(job: Job, isReal: boolean, isInverse: boolean, length: number, type: Type, arrays: ArrayOperand[], shape: number[], out: unknown) => unknown}
 */
function transform(job, isReal, isInverse, length, type, arrays, shape, out) {
  const { name } = job;
  if (length < 1 || length > LW_MAX_FFT_LENGTH) {
    throw new RangeError(
      `${name}: the length must be from 1 to ${LW_MAX_FFT_LENGTH}, not ${length}`,
    );
  }
  const output = computedOutput(name, readOutArray(name, out), shape, type);
  const inputCount = arrays.length;
  if (output.end) {
    const tables = tablesFor(isReal, type, length);
    runJob(
      job,
      inputCount > 1 ? [arrays[0], arrays[1], output] : [arrays[0], output],
      inputCount,
      (driver, machine) => {
        const address = addressOf(tables, driver, machine);
        return address
          ? driver.transform(address, isInverse ? 1 : 0, inputCount - 1)
          : LW_ERROR_WORKSPACE;
      },
      tables.regionBytes,
    );
  }
  return out ?? presentOutput(output, true);
}

/** @type {(name: string, isInverse: boolean) => Fft} */
function complexTransform(name, isInverse) {
  const job = defineJob(name, FFT_MODULES, true);
  return publish(name, (value, options) => {
    const { out } = readOptions(name, options, OUT_ONLY);
    const z = readComplex(name, value);
    const { shape } = z;
    const length = shape[shape.length - 2];
    return transform(job, false, isInverse, length, typeFor(name, z), [z], shape, out);
  });
}

/**
 * The Fourier transform of each row of complex data, of shape `[..., n, 2]`: real, then imaginary. Any n
 * from 1 to 2^24 takes O(n log n) time.
 *
 * @example const spectrum = lw.fft(lw.tensor(samples, [-1, 2]));
 * @type {Fft}
 */
export const fft = complexTransform('fft', false);

/**
 * The inverse of `fft`. It divides by n.
 * @type {Fft}
 */
export const ifft = complexTransform('ifft', true);

const rfftJob = defineJob('rfft', FFT_MODULES);

/**
 * The Fourier transform of each row of reals: from `[..., n]` to `[..., floor(n / 2) + 1, 2]`. A `window`
 * of length n multiplies each row first.
 *
 * @example const spectrogram = lw.rfft(lw.windows(audio, 400, { step: 160 }), { window: hann });
 * @type {Rfft}
 */
export const rfft = publish('rfft', (value, options) => {
  const { name } = rfftJob;
  const { out, window } = readOptions(name, options, WITH_WINDOW);
  const x = readInput(name, value);
  const weights = window === undefined ? window : readInput(name, window);
  const rank = x.shape.length;
  if (rank === 0) throw wrongShape(name, 'rows of reals', x);
  const length = x.shape[rank - 1];
  const shape = new Array(rank + 1);
  for (let axis = 0; axis < rank; axis++) shape[axis] = x.shape[axis];
  shape[rank - 1] = Math.floor(length / 2) + 1;
  shape[rank] = 2;

  const lender = x.data ? x : weights?.data ? weights : readOutArray(name, out);
  const input = asArray(name, x, lender && typeFor(name, lender, true));
  const type = typeFor(name, input, true);
  const arrays = [input];
  if (weights) {
    if (weights.shape.length !== 1 || weights.shape[0] !== length) {
      throw wrongShape(name, `a window of length ${length}`, weights);
    }
    arrays.push(asArray(name, weights, type));
    const other = typeFor(name, arrays[1], true);
    if (other !== type) {
      throw new TypeError(
        `${name}: can't mix ${type.name} and a window of ${other.name}; convert one with cast`,
      );
    }
  }
  return transform(rfftJob, true, false, length, type, arrays, shape, out);
});

const irfftJob = defineJob('irfft', FFT_MODULES);

/**
 * The inverse of `rfft`: from `[..., m, 2]` to `[..., length]`, where `length` is 2m - 2 by default, or
 * 2m - 1. It ignores the imaginary parts that a real signal can't have.
 *
 * @example const filtered = lw.irfft(lw.mul(lw.rfft(x), gains), { length: x.length });
 * @type {Irfft}
 */
export const irfft = publish('irfft', (value, options) => {
  const { name } = irfftJob;
  const { out, length: given } = readOptions(name, options, WITH_LENGTH);
  const z = readComplex(name, value);
  const shape = z.shape.slice(0, -1);
  const even = 2 * shape[shape.length - 1] - 2;
  const length = given === undefined ? even : readInteger(name, 'length', given);
  if (length !== even && length !== even + 1) {
    throw new RangeError(
      `${name}: for shape ${showShape(z.shape)}, length must be ${even} or ${even + 1}, not ${length}`,
    );
  }
  shape[shape.length - 1] = length;
  return transform(irfftJob, true, true, length, typeFor(name, z), [z], shape, out);
});
