import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import ndarray from 'ndarray';
import { Tensor as OnnxTensor } from 'onnxruntime-common';
import {
  f16,
  f32,
  f64,
  i16,
  i32,
  i64,
  matrix,
  pixels,
  quantised,
  rawHalves,
  u8,
  type TensorOf,
} from './operands.js';

// The arrays lend their class, and the highest kind of operand decides the kind of result.
expectTypeOf(lw.add(f32, f32)).toEqualTypeOf(f32);
expectTypeOf(lw.sub(1, i16)).toEqualTypeOf(i16);
expectTypeOf(lw.clamp(i64, 0n, 5)).toEqualTypeOf(i64);
expectTypeOf(lw.relu(lw.mul(lw.exp(f64), [1, 2]))).toEqualTypeOf(f64);
expectTypeOf(lw.abs(Buffer.alloc(4))).toEqualTypeOf(u8);
expectTypeOf(lw.abs(new Float32Array(new SharedArrayBuffer(8)))).toEqualTypeOf(f32);
expectTypeOf(lw.mul(matrix, f32)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.add([1, 2], 3)).toEqualTypeOf(f64);
expectTypeOf(lw.add([1n], 3)).toEqualTypeOf(i64);
expectTypeOf(lw.add(1, 2)).toEqualTypeOf<number>();
expectTypeOf(lw.add(1n, 2)).toEqualTypeOf<bigint>();
expectTypeOf(lw.neg(f32 as typeof f32 | typeof i16)).toEqualTypeOf<typeof f32 | typeof i16>();
expectTypeOf(lw.neg(JSON.parse(''))).toBeAny();

// Masks and widening.
expectTypeOf(lw.less(f32, 0)).toEqualTypeOf(u8);
expectTypeOf(lw.isNaN(matrix)).toEqualTypeOf<TensorOf<'uint8'>>();
expectTypeOf(lw.where(u8, i16, 0)).toEqualTypeOf(i16);
expectTypeOf(lw.where(u8, 1, 0)).toEqualTypeOf(f64);
expectTypeOf(lw.mulWide(i16, 3)).toEqualTypeOf(i32);
expectTypeOf(lw.qmulWideAdd(i32, i32, 0)).toEqualTypeOf(i64);
expectTypeOf(lw.mulWideSub(2, 3, i32)).toEqualTypeOf(i32);

// Pixels, quantised tensors and float16.
expectTypeOf(lw.mul(pixels, 1.2)).toEqualTypeOf(f32);
expectTypeOf(lw.addSat(pixels, 1)).toEqualTypeOf(u8);
expectTypeOf(lw.tanh(quantised)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.dequantize(quantised)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.quantize(f32, { scale: 1 }).data).toEqualTypeOf(u8);
expectTypeOf(lw.quantize(f32, { scale: 1, dtype: 'int8' }).dtype).toEqualTypeOf<'int8'>();
expectTypeOf(lw.sqrt(f16)).toEqualTypeOf(f16);
expectTypeOf(lw.sqrt(rawHalves)).toEqualTypeOf<TensorOf<'float16'>>();
expectTypeOf(lw.sqrt({ data: new Uint16Array(1), shape: [1], dtype: 'float16' })).toEqualTypeOf(
  rawHalves,
);
expectTypeOf(lw.cast(f32, 'int16')).toEqualTypeOf(i16);
expectTypeOf(lw.cast(matrix, 'uint64')).toEqualTypeOf<TensorOf<'uint64'>>();

// `out` is what is returned.
expectTypeOf(lw.mul(pixels, 1.2, { out: pixels })).toEqualTypeOf(pixels);
expectTypeOf(lw.div(f32, 2, { activation: [0, 1], out: matrix })).toEqualTypeOf(matrix);
expectTypeOf(lw.cast(f32, 'float16', { out: f16 })).toEqualTypeOf(f16);
expectTypeOf(lw.elu(f32, { alpha: 2 })).toEqualTypeOf(f32);

// Views keep what they are given.
expectTypeOf(lw.tensor(pixels, [2, 3]).data).toEqualTypeOf(pixels);
expectTypeOf(lw.transpose(matrix)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.reshape(rawHalves, [-1]).dtype).toEqualTypeOf<'float16'>();
expectTypeOf(lw.slice(quantised, 0, 1).scale).toEqualTypeOf<number>();
expectTypeOf(lw.unstack(quantised)[0].scale).toEqualTypeOf<number>();
expectTypeOf(lw.unstack(matrix, 1)[0].data).toEqualTypeOf<typeof f32>();
expectTypeOf(lw.windows(rawHalves, 2, { axis: 0, step: 2 }).dtype).toEqualTypeOf<'float16'>();
expectTypeOf(lw.broadcastTo(pixels, [2, 6]).data).toEqualTypeOf<typeof pixels>();
lw.fuse((a, b) => [b, a])(f32, f32, { out: lw.unstack(matrix) });
// @ts-expect-error A view has no `out`.
lw.windows(f32, 2, { out: f32 });
// @ts-expect-error A view can't be traced.
lw.fuse((x) => lw.unstack(x));

// Other libraries' tensors fit, and the Web's APIs take the results.
expectTypeOf(lw.abs(ndarray(f32, [2, 3])).data).toEqualTypeOf(f32);
expectTypeOf(lw.abs(new OnnxTensor('int32', i32, [6])).dtype).toEqualTypeOf<'int32'>();
expectTypeOf(lw.cast({} as OnnxTensor, 'float32').data).toEqualTypeOf(f32);
const arena: lw.Arena = lw.arena(1024);
expectTypeOf(arena.alloc('int64', 4)).toEqualTypeOf(i64);
expectTypeOf(arena.from(f16)).toEqualTypeOf(f16);
new ImageData(arena.from(pixels), 1);
new AudioBuffer({ length: 6, sampleRate: 8000 }).copyToChannel(lw.neg(f32), 0);

// @ts-expect-error The result's type comes from the operands, not from where it is going.
export const wrong: Float64Array = lw.add(f32, f32);
// @ts-expect-error Not an operand.
lw.abs('1');
// @ts-expect-error An array where the options belong.
lw.add(f32, f32, f32);
// @ts-expect-error An unknown option.
lw.exp(f32, { out: f32, activation: 'relu' });
// @ts-expect-error An unknown activation.
lw.add(f32, f32, { activation: 'tanh' });
// @ts-expect-error An unknown dtype.
lw.cast(f32, 'float');
// @ts-expect-error No scale.
lw.quantize(f32, {});
