// Look-ups, counts, scans and joins.
/** @import { Call } from './describe.js' */
import * as lw from 'lanewise';
import { directly } from '../calls.js';
import { describe, floats, permuted, uniform } from './describe.js';
import * as loops from './indexing-loops.js';

const LENGTH = 1 << 20;
const QUARTER = LENGTH / 4;

const bytes = uniform(Uint8Array, [LENGTH], 0, 256);
const halfSet = permuted(Uint8Array, LENGTH, (rank) => rank % 2);

/** Their totals are exact in float32, in whatever order a contender adds them. */
const halves = permuted(Float32Array, LENGTH, (rank) => (rank % 16) - 7.5);

/** @type {Call[]} */
const CALLS = [
  {
    id: 'take',
    on: '1M of 64k',
    operands: [floats(65536), uniform(Int32Array, [LENGTH], 0, 65536)],
    out: [Float32Array, LENGTH],
    plain: directly(loops.take),
  },
  {
    id: 'take',
    on: '1M of 256, by uint8',
    operands: [floats(256), bytes],
    out: [Float32Array, LENGTH],
    plain: directly(loops.takeByBytes),
  },
  {
    id: 'take',
    on: '16k rows of [4096,64]',
    operands: [floats(4096, 64), uniform(Int32Array, [LENGTH / 64], 0, 4096)],
    out: [Float32Array, LENGTH],
    plain: directly(loops.takeRows),
  },
  {
    id: 'nonzero',
    on: 'of 1M uint8, half set',
    operands: [halfSet],
    out: [Int32Array, LENGTH],
    filled: LENGTH / 2,
    plain: directly(loops.nonzero),
  },
  {
    id: 'compress',
    on: '1M to half',
    operands: [halfSet, floats(LENGTH)],
    out: [Float32Array, LENGTH],
    filled: LENGTH / 2,
    plain: directly(loops.compress),
  },
  {
    id: 'bincount',
    on: 'of 1M uint8',
    operands: [bytes],
    out: [Int32Array, 256],
    options: { length: 256 },
    plain: directly(loops.bincount),
  },
  {
    id: 'bincount',
    on: 'of 1M weights in 1,000 groups',
    operands: [uniform(Int32Array, [LENGTH], 0, 1000), halves],
    out: [Float64Array, 1000],
    options: { length: 1000 },
    call: (keys, weights, options) => lw.bincount(keys, { ...options, weights }),
    plain: directly(loops.totalByKey),
  },
  {
    id: 'histogram',
    on: 'of 1M in 64 bins',
    operands: [permuted(Float32Array, LENGTH, (rank) => (rank % 1000) / 1024)],
    out: [Int32Array, 64],
    options: { bins: 64, range: [0, 1] },
    plain: directly(loops.histogram, 0, 1),
  },
  {
    id: 'cumsum',
    on: 'of 1M',
    operands: [halves],
    out: [Float32Array, LENGTH],
    plain: directly(loops.cumsum, LENGTH),
  },
  {
    id: 'cumsum',
    on: 'of 128k rows of 8',
    operands: [{ ...halves, shape: [LENGTH / 8, 8] }],
    out: [Float32Array, LENGTH],
    plain: directly(loops.cumsum, 8),
  },
  {
    id: 'concat',
    on: '3 arrays of 256k',
    operands: Array(3).fill(floats(QUARTER)),
    out: [Float32Array, 3 * QUARTER],
    call: (a, b, c, options) => lw.concat([a, b, c], options),
    plain: directly(loops.concat),
  },
  {
    id: 'stack',
    on: '3 arrays of 256k as columns',
    operands: Array(3).fill(floats(QUARTER)),
    out: [Float32Array, 3 * QUARTER],
    options: { axis: 1 },
    call: (a, b, c, options) => lw.stack([a, b, c], options),
    plain: directly(loops.interleave),
  },
];

export const INDEXING = CALLS.map(describe);
