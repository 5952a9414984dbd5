import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, i16, i32, i64, matrix, pixels, quantised, type TensorOf } from './operands.js';

expectTypeOf(lw.sort(f32, { descending: true })).toEqualTypeOf(f32);
expectTypeOf(lw.sort(pixels)).toEqualTypeOf(pixels);
expectTypeOf(lw.sort([2, 1])).toEqualTypeOf(f64);
expectTypeOf(lw.sort(matrix, { axis: 0 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.sort(matrix, { out: f32 })).toEqualTypeOf(f32);
expectTypeOf(lw.sort(quantised).scale).toEqualTypeOf<number>();

expectTypeOf(lw.argsort(i64)).toEqualTypeOf(i32);
expectTypeOf(lw.argsort(matrix)).toEqualTypeOf<TensorOf<'int32'>>();
expectTypeOf(lw.argsort(f32, { out: i16 })).toEqualTypeOf(i16);

expectTypeOf(lw.median(i64)).toEqualTypeOf<number>();
expectTypeOf(lw.median(matrix, { axis: 1 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.median(i16, { keepDims: true })).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.quantile(f32, 0.9, { skipNaN: true })).toEqualTypeOf<number>();
expectTypeOf(lw.quantile(pixels, [0.1, 0.9])).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.quantile(matrix, f64, { out: f32 })).toEqualTypeOf(f32);
// @ts-expect-error It takes one axis.
lw.median(matrix, { axis: [0, 1] });
// @ts-expect-error It can't be traced.
lw.fuse((a) => lw.sort(a));
