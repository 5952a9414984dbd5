// Sorting, and order statistics.
/** @import { Call } from './describe.js' */
import * as lw from 'lanewise';
import { directly } from '../calls.js';
import { describe, floats, permuted, uniform } from './describe.js';
import * as loops from './order-loops.js';

const LENGTH = 1 << 18;
const ROWS = 1 << 14;
const QUARTILES = [0.25, 0.5, 0.75];

/** @type {Call[]} */
const CALLS = [
  {
    id: 'sort',
    on: '256k',
    operands: [floats(LENGTH)],
    out: [Float32Array, LENGTH],
    plain: directly(loops.sort),
  },
  {
    id: 'sort',
    on: '256k uint8',
    operands: [uniform(Uint8Array, [LENGTH], 0, 256)],
    out: [Uint8Array, LENGTH],
    plain: directly(loops.sortBytes),
  },
  {
    id: 'sort',
    on: '16k rows of 16',
    operands: [floats(ROWS, 16)],
    out: [Float32Array, 16 * ROWS],
    plain: directly(loops.sortShortRows, 16),
  },
  {
    id: 'argsort',
    on: '256k',
    // No two are equal, so a peer whose sort isn't stable has the same answer.
    operands: [permuted(Float32Array, LENGTH, (rank) => (rank - LENGTH / 2) / 1000)],
    out: [Int32Array, LENGTH],
    plain: directly(loops.argsort),
  },
  {
    id: 'quantile',
    on: 'of 256k, at 3 points',
    operands: [floats(LENGTH)],
    out: [Float32Array, QUARTILES.length],
    options: { q: QUARTILES },
    call: (x, { q, out }) => lw.quantile(x, q, { out }),
    slack: 1e-6,
    plain: (x, out) => directly(loops.quantiles, QUARTILES, x.slice())(x, out),
  },
  {
    id: 'median',
    on: 'of 256k',
    operands: [floats(LENGTH)],
    out: [Float32Array, 1],
    slack: 1e-6,
    plain: (x, out) => directly(loops.quantiles, [0.5], x.slice())(x, out),
  },
  {
    id: 'median',
    on: 'of 16k rows of 9',
    operands: [floats(ROWS, 9)],
    out: [Float32Array, ROWS],
    options: { axis: 1 },
    plain: directly(loops.medianOfShortRows, 9),
  },
];

export const ORDER = CALLS.map(describe);
