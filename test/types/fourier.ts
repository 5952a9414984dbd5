import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f16, f32, f64, matrix, pixels, quantised, type TensorOf } from './operands.js';

expectTypeOf(lw.fft(matrix)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.ifft(matrix, { out: f32 })).toEqualTypeOf(f32);
expectTypeOf(lw.irfft(lw.rfft(f64), { length: 6 })).toEqualTypeOf<TensorOf<'float64'>>();
expectTypeOf(lw.rfft(f16)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.rfft(pixels, { window: quantised })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.rfft(f32, { window: [1, 2] })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.rfft([1, 2], { window: f32 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.rfft([1, 2])).toEqualTypeOf<TensorOf<'float64'>>();
// @ts-expect-error A list is not complex data.
lw.fft([1, 2]);
// @ts-expect-error Only rfft takes a window.
lw.irfft(matrix, { window: f32 });
