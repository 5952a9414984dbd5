// The functions that work along one axis and keep it.
/** @import { Softmax, Topk } from '../types.js' */
import { callOp, invoke, resultOf } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { refuseTraced } from '../compile/trace.js';
import { CAST, EXP } from '../generated/ops.js';
import { readFlag, readOptions } from '../operands/options.js';
import { readInteger } from '../basics/shapes.js';
import { publish } from './define.js';

const SOFTMAX_OPTIONS = ['axis', 'out'];
const TOPK_OPTIONS = ['axis', 'largest', 'out'];
const TOPK_RESULTS = ['values', 'indices'];

// They take the dtypes that these ops do.
const softmaxOp = defineOp('softmax', [0, 'softmax', EXP[2]]);
const topkOp = defineOp('topk', [0, 'topk', CAST[2]]);

/**
 * `exp(x) / sum(exp(x))` along `axis`, the last by default. It is stable for large inputs, and
 * -Infinity gives 0. A slice with NaN, Infinity or only -Infinity gives NaN.
 * @type {Softmax}
 */
export const softmax = publish('softmax', (x, options) => {
  refuseTraced('softmax', x);
  const { axis = -1, out } = readOptions('softmax', options, SOFTMAX_OPTIONS);
  return callOp(softmaxOp, [x], { axes: [readInteger('softmax', 'axis', axis)] }, out);
});

/**
 * The `k` largest elements along `axis`, the last by default, or the smallest if `largest` is false.
 * They come best first, with NaN before all and ties by lower index.
 * @type {Topk}
 */
export const topk = publish('topk', (x, k, options) => {
  refuseTraced('topk', x);
  const { axis = -1, largest, out } = readOptions('topk', options, TOPK_OPTIONS);
  const settings = {
    axes: [readInteger('topk', 'axis', axis)],
    k: readInteger('topk', 'k', k),
    smallest: !readFlag('topk', 'largest', largest, true),
  };
  const outs = out === undefined ? undefined : readOptions("topk's out", out, TOPK_RESULTS);
  const placed = invoke(topkOp, settings, [x], outs && [outs.values, outs.indices]);
  return out ?? { values: resultOf(placed, 0), indices: resultOf(placed, 1) };
});
