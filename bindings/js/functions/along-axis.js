// The functions that work along one axis and keep it.
/** @import { OpRow } from '../compile/op.js' */
/** @import { Softmax, Topk } from '../types.js' */
import { callOp, invoke, resultOf } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { Settings } from '../compile/settings.js';
import { refuseTraced } from '../compile/trace.js';
import { LOG_SOFTMAX, SOFTMAX, TOPK_VALUES } from '../generated/engine.js';
import { isArrayLike, readFlag, readOptions } from '../operands/options.js';
import { readInteger } from '../basics/shapes.js';
import { publish } from './define.js';

const SOFTMAX_OPTIONS = ['out', 'axis'];
const TOPK_OPTIONS = ['out', 'axis', 'largest', 'skipNaN'];
const TOPK_RESULTS = ['values', 'indices'];

const topkOp = defineOp('topk', TOPK_VALUES);

/** @type {(name: string, axis: unknown) => Settings} */
function along(name, axis = -1) {
  const settings = new Settings();
  settings.axes = [readInteger(name, 'axis', axis)];
  return settings;
}

/** @type {(name: string, row: OpRow) => Softmax} */
function normalization(name, row) {
  const op = defineOp(name, row);
  return publish(name, (x, options) => {
    const { axis, out } = readOptions(name, options, SOFTMAX_OPTIONS);
    return callOp(op, [x], along(name, axis), out);
  });
}

/**
 * `exp(x) / sum(exp(x))` along `axis`, the last by default. It is stable for large inputs, and
 * -Infinity gives 0. A slice with NaN, Infinity or only -Infinity gives NaN.
 * @type {Softmax}
 */
export const softmax = normalization('softmax', SOFTMAX);

/**
 * `x - max - log(sum(exp(x - max)))` along `axis`, the last by default. It stays finite where
 * `log(softmax(x))` would underflow. -Infinity stays -Infinity, and NaN is as for `softmax`.
 * @type {Softmax}
 */
export const logSoftmax = normalization('logSoftmax', LOG_SOFTMAX);

/**
 * The `k` largest elements along `axis`, the last by default, or the smallest if `largest` is false.
 * They come best first, with ties by lower index. NaN is before all, or after all with `skipNaN`.
 * @type {Topk}
 */
export const topk = publish('topk', (x, k, options) => {
  refuseTraced('topk', x);
  const { axis, largest, skipNaN, out } = readOptions('topk', options, TOPK_OPTIONS);
  const settings = along('topk', axis);
  settings.k = readInteger('topk', 'k', k);
  settings.smallest = !readFlag('topk', 'largest', largest, true);
  settings.skipNaN = readFlag('topk', 'skipNaN', skipNaN, false);
  if (isArrayLike(out)) {
    throw new TypeError('topk: it has two results, so out must be { values, indices }');
  }
  const outs = out === undefined ? undefined : readOptions("topk's out", out, TOPK_RESULTS);
  const outcome = invoke(topkOp, settings, [x], outs && [outs.values, outs.indices]);
  return out ?? { values: resultOf(outcome, 0), indices: resultOf(outcome, 1) };
});
