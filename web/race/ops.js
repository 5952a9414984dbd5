/** @import { ArrayOf, DType } from 'lanewise' */
import * as lw from '../lanewise.js';

/** @typedef {Exclude<DType, 'float16' | 'int64' | 'uint64'>} RaceDType */
/** @typedef {ArrayOf<RaceDType>} Numbers */
/** @typedef {(a: Numbers, b: Numbers, out: Numbers) => Numbers | number} Runner */

/** @type {RaceDType[]} */
const FLOATS = ['float32', 'float64'];
/** @type {RaceDType[]} */
const ALL = [...FLOATS, 'int32', 'int16', 'uint8'];

/**
 * Each race has a new Worker, so the engine sees one function here and inlines it.
 * @type {(compute: (a: number, b: number) => number) => Runner}
 */
const loop = (compute) => (a, b, out) => {
  for (let index = 0; index < out.length; index++) out[index] = compute(a[index], b[index]);
  return out;
};

/** @type {(step: (total: number, a: number, b: number) => number, initial: number) => Runner} */
const fold = (step, initial) => (a, b) => {
  let total = initial;
  for (let index = 0; index < a.length; index++) total = step(total, a[index], b[index]);
  return total;
};

/** @type {Record<string, { dtypes: RaceDType[], plain: Runner, lanewise: Runner }>} */
export const OPS = {
  add: {
    dtypes: ALL,
    plain: loop((a, b) => a + b),
    lanewise: (a, b, out) => lw.add(a, b, { out }),
  },
  mul: {
    dtypes: ALL,
    plain: loop((a, b) => a * b),
    lanewise: (a, b, out) => lw.mul(a, b, { out }),
  },
  maximum: {
    dtypes: ALL,
    plain: loop((a, b) => Math.max(a, b)),
    lanewise: (a, b, out) => lw.maximum(a, b, { out }),
  },
  exp: {
    dtypes: FLOATS,
    plain: loop((a) => Math.exp(a)),
    lanewise: (a, _, out) => lw.exp(a, { out }),
  },
  tanh: {
    dtypes: FLOATS,
    plain: loop((a) => Math.tanh(a)),
    lanewise: (a, _, out) => lw.tanh(a, { out }),
  },
  sum: { dtypes: ALL, plain: fold((total, a) => total + a, 0), lanewise: (a) => lw.sum(a) },
  max: {
    dtypes: ALL,
    plain: fold((most, a) => Math.max(most, a), -Infinity),
    lanewise: (a) => lw.max(a),
  },
  dot: {
    dtypes: ALL,
    plain: fold((total, a, b) => total + a * b, 0),
    lanewise: (a, b) => lw.dot(a, b),
  },
};
