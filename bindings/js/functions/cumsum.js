/** @import { Cumsum } from '../types.js' */
import { FLOAT64, holdsEveryValueOf } from '../basics/dtypes.js';
import { readInteger, resolveAxis } from '../basics/shapes.js';
import { INDEX_MODULES } from '../generated/engine.js';
import { TENSOR } from '../operands/operand.js';
import { readOptions, readType } from '../operands/options.js';
import {
  asArray,
  computedOutput,
  presentOutput,
  readInput,
  readOutArray,
  valueTypeOf,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { publish } from './define.js';

const OPTIONS = ['out', 'axis', 'dtype'];

const cumsumJob = defineJob('cumsum', INDEX_MODULES, true);

/**
 * Running totals along `axis`, the last by default, with the dtypes of `sum`. Float32 adds in float64.
 *
 * @example const integral = lw.cumsum(lw.cumsum(image, { axis: 0, dtype: 'int32' }), { dtype: 'int32' });
 * @type {Cumsum}
 */
export const cumsum = publish('cumsum', (x, options) => {
  const { out, axis: given = -1, dtype } = readOptions('cumsum', options, OPTIONS);
  const chosen = dtype === undefined ? dtype : readType('cumsum', dtype);
  const operand = readInput('cumsum', x);
  const target = readOutArray('cumsum', out);
  const input = asArray('cumsum', operand, chosen ?? (target && valueTypeOf(target)));
  const axis = resolveAxis('cumsum', readInteger('cumsum', 'axis', given), input.shape);
  const terms = valueTypeOf(input);
  const type = chosen ?? (terms.isFloat || terms.isBig ? terms : FLOAT64);
  if (!holdsEveryValueOf(type, terms)) {
    throw new TypeError(`cumsum: dtype ${type.name} can't hold every ${terms.name}`);
  }
  const output = computedOutput('cumsum', target, input.shape, type, input);
  runJob(cumsumJob, [input, output], 1, (driver) => driver.cumsum(axis));
  return out ?? presentOutput(output, input.kind === TENSOR);
});
