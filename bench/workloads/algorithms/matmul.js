// Matrix products: square, thin, and of bytes.
/** @import { Call } from './describe.js' */
import { directly } from '../calls.js';
import { describe, floats, uniform } from './describe.js';
import * as loops from './matmul-loops.js';

const POINTS = 1 << 16;
const BATCH = 1 << 12;

/** @type {Omit<Call, 'id'>[]} */
const CALLS = [
  ...[64, 256, 1024].map((side) => ({
    on: `[${side},${side}] by [${side},${side}]`,
    operands: [floats(side, side), floats(side, side)],
    out: /** @type {Call['out']} */ ([Float32Array, side * side]),
    plain: directly(loops.matmul, side),
  })),
  {
    on: '[64k,3] by [3,3]',
    operands: [floats(POINTS, 3), floats(3, 3)],
    out: [Float32Array, 3 * POINTS],
    plain: directly(loops.transformPoints),
  },
  {
    on: '[1024,1024] by a vector',
    operands: [floats(1024, 1024), floats(1024)],
    out: [Float32Array, 1024],
    plain: directly(loops.matrixByVector),
  },
  {
    on: 'a vector by [1024,1024]',
    operands: [floats(1024), floats(1024, 1024)],
    out: [Float32Array, 1024],
    plain: directly(loops.matmul, 1024),
  },
  {
    on: '4k pairs of [4,4]',
    operands: [floats(BATCH, 4, 4), floats(BATCH, 4, 4)],
    out: [Float32Array, 16 * BATCH],
    plain: directly(loops.multiplyFourByFours),
  },
  {
    on: 'int8 [256,256] by [256,256]',
    operands: Array(2).fill(uniform(Int8Array, [256, 256], -128, 128)),
    out: [Int32Array, 256 * 256],
    options: { dtype: 'int32' },
    plain: directly(loops.matmulBytes, 256),
  },
];

export const MATMUL = CALLS.map((call) => describe({ id: 'matmul', slack: 1e-3, ...call }));
