/** @import { Type } from '../basics/dtypes.js' */
/** @import { Cast, Dequantize, Quantize } from '../types.js' */
import { callOp } from '../run/invoke.js';
import { defineOp } from '../compile/op.js';
import { refuseTraced } from '../compile/trace.js';
import { FLOAT32, typeNamed } from '../basics/dtypes.js';
import { CAST } from '../generated/ops.js';
import { show } from '../basics/messages.js';
import { readQuantization } from '../operands/operand.js';
import { readOptions } from '../operands/options.js';
import { OUT_ONLY, publish } from './define.js';

const QUANTIZE_OPTIONS = ['scale', 'zeroPoint', 'dtype', 'out'];

const castOp = defineOp('cast', CAST);
const quantizeOp = defineOp('quantize', [CAST[0], 'quantized', 1 << FLOAT32.code]);
const dequantizeOp = defineOp('dequantize', [CAST[0], 'quantized', 1 << FLOAT32.code]);

/** @type {(name: string, dtype: unknown) => Type} */
function readType(name, dtype) {
  const type = typeNamed(dtype);
  if (!type) throw new TypeError(`${name}: ${show(dtype)} is not a dtype`);
  return type;
}

/**
 * A copy of `x` in another dtype. To a float it rounds to nearest, ties to even. To an integer it
 * truncates and saturates, and NaN gives 0. Float16 comes back as a tensor of raw bits, unless `out` is
 * a Float16Array.
 * @type {Cast}
 */
export const cast = publish('cast', (x, dtype, options) =>
  callOp(
    castOp,
    [x],
    { type: readType('cast', dtype) },
    readOptions('cast', options, OUT_ONLY).out,
  ),
);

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
  const [scale, zeroPoint] = readQuantization('quantize', given.scale, given.zeroPoint, type);
  return callOp(quantizeOp, [x], { type, scale, zeroPoint }, given.out);
});

/**
 * The float32 values `(q - zeroPoint) * scale` of a quantised tensor.
 * @type {Dequantize}
 */
export const dequantize = publish('dequantize', (q, options) =>
  callOp(dequantizeOp, [q], {}, readOptions('dequantize', options, OUT_ONLY).out),
);
