import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import {
  f16,
  f32,
  f64,
  i32,
  i64,
  matrix,
  pixels,
  quantised,
  u8,
  type TensorOf,
} from './operands.js';

expectTypeOf(lw.take(f32, u8)).toEqualTypeOf(f32);
expectTypeOf(lw.take(pixels, [0, -1], { clamp: true })).toEqualTypeOf(pixels);
expectTypeOf(lw.take([1, 2], i64)).toEqualTypeOf(f64);
expectTypeOf(lw.take(matrix, i32, { axis: 1 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.take(f32, { data: u8, shape: [2, 3] })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.take(matrix, i32, { out: f32 })).toEqualTypeOf(f32);
expectTypeOf(lw.take(quantised, u8).scale).toEqualTypeOf<number>();

expectTypeOf(lw.nonzero(matrix)).toEqualTypeOf(i32);
expectTypeOf(lw.nonzero(f32, { out: u8 })).toEqualTypeOf(u8);
expectTypeOf(lw.compress(u8, f32)).toEqualTypeOf(f32);
expectTypeOf(lw.compress(u8, f32, { out: f32 })).toEqualTypeOf(f32);
expectTypeOf(lw.compress(u8, matrix, { out: f32 })).toEqualTypeOf<TensorOf<'float32'>>();
// @ts-expect-error Its out is a typed array.
lw.compress(u8, matrix, { out: matrix });

expectTypeOf(lw.bincount(u8)).toEqualTypeOf(i32);
expectTypeOf(lw.bincount(u8, { out: i64 })).toEqualTypeOf(i64);
expectTypeOf(lw.bincount(u8, { weights: f32, length: 3 })).toEqualTypeOf(f64);
expectTypeOf(lw.bincount(u8, { weights: matrix })).toEqualTypeOf<TensorOf<'float64'>>();

expectTypeOf(lw.histogram(matrix).counts).toEqualTypeOf(i32);
expectTypeOf(lw.histogram(f32, { bins: 6, range: [0, 1], out: u8 }).counts).toEqualTypeOf(u8);
expectTypeOf(lw.histogram(pixels).edges).toEqualTypeOf(f64);

expectTypeOf(lw.cumsum(f32)).toEqualTypeOf(f32);
expectTypeOf(lw.cumsum(f16, { dtype: 'float16' })).toEqualTypeOf(f16);
expectTypeOf(lw.cumsum(pixels)).toEqualTypeOf(f64);
expectTypeOf(lw.cumsum(i64)).toEqualTypeOf(i64);
expectTypeOf(lw.cumsum(u8, { dtype: 'int32' })).toEqualTypeOf(i32);
expectTypeOf(lw.cumsum(matrix, { axis: 0 })).toEqualTypeOf<TensorOf<'float32'>>();
