// Fourier transforms: powers of two, a speech model's frames, and a prime.
/** @import { Call } from './describe.js' */
import { describe, floats } from './describe.js';
import * as loops from './fourier-loops.js';

const LENGTH = 4096;

/** @type {(on: string, shape: number[], plain?: Call['plain']) => Call} */
function real(on, shape, plain) {
  const [length, rows = 1] = shape.toReversed();
  return {
    id: 'rfft',
    on,
    operands: [floats(...shape)],
    out: [Float32Array, rows * 2 * ((length >> 1) + 1)],
    slack: 1e-5 * Math.sqrt(length),
    plain: plain ?? loops.rfft(length),
  };
}

/** @type {Call[]} */
const CALLS = [
  real('of 512', [512]),
  real('of 4,096', [4096]),
  real('of 65,536', [65536]),
  real('of 400', [400]),
  real('of 1,009, a prime', [1009], loops.rfftOfAnyLength),
  real('of 256 rows of 512', [256, 512]),
  real('of 256 rows of 400', [256, 400]),
  {
    id: 'irfft',
    on: 'to 4,096',
    operands: [floats(LENGTH / 2 + 1, 2)],
    out: [Float32Array, LENGTH],
    slack: 1e-6,
    plain: loops.irfft,
  },
  {
    id: 'fft',
    on: 'of 4,096',
    operands: [floats(LENGTH, 2)],
    out: [Float32Array, 2 * LENGTH],
    slack: 1e-3,
    plain: loops.fft,
  },
  {
    id: 'ifft',
    on: 'of 4,096',
    operands: [floats(LENGTH, 2)],
    out: [Float32Array, 2 * LENGTH],
    slack: 1e-6,
    plain: loops.ifft,
  },
];

export const FOURIER = CALLS.map(describe);
