import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, i16, i32, i64, matrix, pixels, quantised, type TensorOf } from './operands.js';

expectTypeOf(lw.sum(matrix)).toEqualTypeOf<number>();
expectTypeOf(lw.sum(f32, { skipNaN: true, keepDims: false })).toEqualTypeOf<number>();
expectTypeOf(lw.sum(i64)).toEqualTypeOf<bigint>();
expectTypeOf(lw.max([1n, 2n])).toEqualTypeOf<bigint>();
expectTypeOf(lw.mean(i64)).toEqualTypeOf<number>();
expectTypeOf(lw.argmax(i64)).toEqualTypeOf<number>();
expectTypeOf(lw.dot(f32, [1, 2])).toEqualTypeOf<number>();

expectTypeOf(lw.sum(matrix, { axis: 0 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.sum(i16, { axis: [0] })).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.min(i16, { keepDims: true })).toEqualTypeOf<TensorOf<'int16'>>();
expectTypeOf(lw.max(pixels, { axis: 0 })).toEqualTypeOf<TensorOf<'uint8'>>();
expectTypeOf(lw.max(quantised, { axis: 0 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.argmin(matrix, { axis: 1 })).toEqualTypeOf<TensorOf<'int32'>>();
expectTypeOf(lw.variance(i32, { axis: 0, ddof: 1 })).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.norm(f32, { keepDims: Math.random() > 0.5 })).toEqualTypeOf<
  number | TensorOf<'float32'>
>();
expectTypeOf(lw.mean(i16, { axis: 0, out: f64 })).toEqualTypeOf(f64);

expectTypeOf(lw.std(i16, { ddof: 1 })).toEqualTypeOf<number>();
expectTypeOf(lw.sum(i16, { dtype: 'int64' })).toEqualTypeOf<bigint>();
expectTypeOf(lw.mean(i16, { axis: 0, dtype: 'float32' })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.dot(i16, i16, { axis: 0, dtype: 'int32' })).toEqualTypeOf<TensorOf<'int32'>>();

expectTypeOf(lw.logSoftmax(f64)).toEqualTypeOf(f64);
expectTypeOf(lw.softmax(f32)).toEqualTypeOf(f32);
expectTypeOf(lw.softmax(matrix, { axis: 0 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.topk(i16, 2)).toEqualTypeOf({ values: i16, indices: i32 });
expectTypeOf(lw.topk(matrix, 2).indices).toEqualTypeOf<TensorOf<'int32'>>();
expectTypeOf(lw.topk(f32, 6, { out: { values: f32, indices: i16 } }).indices).toEqualTypeOf(i16);

// @ts-expect-error Indices are along one axis.
lw.argmax(matrix, { axis: [0, 1] });
// @ts-expect-error Only variance and std take it.
lw.mean(f32, { axis: 0, ddof: 1 });
// @ts-expect-error A mean is a float.
lw.mean(i16, { dtype: 'int32' });
// @ts-expect-error Only totals and means take it.
lw.prod(f32, { axis: 0, dtype: 'float64' });
