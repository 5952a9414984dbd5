/** @import { Cast, Dequantize, Quantize } from '../types.js' */
import { callOp } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { PLAIN, Settings } from '../compile/settings.js';
import { refuseTraced } from '../compile/trace.js';
import { FLOAT32, byCode } from '../basics/dtypes.js';
import { CAST } from '../generated/engine.js';
import { readQuantization } from '../operands/operand.js';
import { readOptions, readType } from '../operands/options.js';
import { publish, readOut } from './define.js';

const QUANTIZE_OPTIONS = ['out', 'scale', 'zeroPoint', 'dtype'];

const castOp = defineOp('cast', CAST);
const castSettings = byCode((type) => Object.assign(new Settings(), { type }));
const quantizeOp = defineOp('quantize', [CAST[0], 'quantized', 1, 1 << FLOAT32.code]);
const dequantizeOp = defineOp('dequantize', [CAST[0], 'quantized', 1, 1 << FLOAT32.code]);

/**
 * A copy of `x` in another dtype. To a float it rounds to nearest, ties to even. To an integer it
 * truncates and saturates, and NaN gives 0. Float16 comes back as a tensor of raw bits, unless `out` is
 * a Float16Array.
 * @type {Cast}
 */
export const cast = publish('cast', (x, dtype, options) => {
  const settings = castSettings[readType('cast', dtype).code];
  return callOp(castOp, [x], settings, readOut(castOp, options));
});

/**
 * Float32 values as an 8-bit tensor of `saturate(roundEven(x / scale) + zeroPoint)`, which carries its
 * parameters and counts as float32 in every function. NaN gives `zeroPoint`.
 * @type {Quantize}
 */
export const quantize = publish('quantize', (x, options) => {
  refuseTraced('quantize', x);
  const given = readOptions('quantize', options, QUANTIZE_OPTIONS);
  const { dtype = 'uint8' } = given;
  const type = readType('quantize', dtype);
  const settings = new Settings();
  settings.type = type;
  readQuantization('quantize', given.scale, given.zeroPoint, type, settings);
  return callOp(quantizeOp, [x], settings, given.out);
});

/**
 * The float32 values `(q - zeroPoint) * scale` of a quantised tensor.
 * @type {Dequantize}
 */
export const dequantize = publish('dequantize', (q, options) =>
  callOp(dequantizeOp, [q], PLAIN, readOut(dequantizeOp, options)),
);
