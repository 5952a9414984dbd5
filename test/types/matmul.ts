import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, matrix, pixels, quantised, type TensorOf } from './operands.js';

const bytes = lw.tensor(new Int8Array(4), [2, 2]);
const image = lw.tensor(pixels, [-1, 4]);

expectTypeOf(lw.matmul(matrix, matrix)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.matmul(matrix, [1, 2], { bias: 1, activation: 'relu' })).toEqualTypeOf<
  TensorOf<'float32'>
>();
expectTypeOf(lw.matmul(f32, quantised)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.matmul(image, [1, 2, 3, 4])).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.matmul(image, new Uint8Array(4))).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.matmul(bytes, bytes)).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.matmul(bytes, bytes, { dtype: 'int32' })).toEqualTypeOf<TensorOf<'int32'>>();
expectTypeOf(lw.matmul(f32, f32)).toEqualTypeOf<number>();
expectTypeOf(lw.matmul([1n], [2n])).toEqualTypeOf<bigint>();
expectTypeOf(lw.matmul(matrix, f32, { out: f32 })).toEqualTypeOf(f32);
// @ts-expect-error A number is no factor.
lw.matmul(matrix, 2);
// @ts-expect-error An activation is a clamp.
lw.matmul(matrix, matrix, { activation: 'gelu' });
