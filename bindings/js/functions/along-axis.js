// The functions that work along one axis and keep it.
/** @import { OpRow } from '../compile/op.js' */
/** @import { Softmax } from '../types.js' */
import { callOp } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { along } from '../compile/settings.js';
import { LOG_SOFTMAX, SOFTMAX } from '../generated/engine.js';
import { readOptions } from '../operands/options.js';
import { readInteger } from '../basics/shapes.js';
import { publish } from './define.js';

const SOFTMAX_OPTIONS = ['out', 'axis'];

/** @type {(name: string, row: OpRow) => Softmax} */
function normalization(name, row) {
  const op = defineOp(name, row);
  return publish(name, (x, options) => {
    const { axis = -1, out } = readOptions(name, options, SOFTMAX_OPTIONS);
    return callOp(op, [x], along(readInteger(name, 'axis', axis), false), out);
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
