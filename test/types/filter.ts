import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, matrix, pixels, quantised, type TensorOf } from './operands.js';

expectTypeOf(lw.convolve(f32, [1, 2], { mode: 'same', edge: 'mirror' })).toEqualTypeOf(f32);
expectTypeOf(lw.convolve([1, 2], [1, 2])).toEqualTypeOf(f64);
expectTypeOf(lw.convolve(pixels, f32, { step: 2 })).toEqualTypeOf(f32);
expectTypeOf(lw.convolve(matrix, matrix, { axis: [1, 0] })).toEqualTypeOf<TensorOf<'float32'>>();

expectTypeOf(lw.resize(f64, 10)).toEqualTypeOf(f64);
expectTypeOf(lw.resize(quantised, [2, 2], { antialias: true })).toEqualTypeOf<
  TensorOf<'float32'>
>();
expectTypeOf(lw.resize(matrix, [2, 2], { filter: 'cubic', out: pixels })).toEqualTypeOf(pixels);

// @ts-expect-error: there is no such edge.
lw.convolve(f32, f32, { edge: 'wrap' });
// @ts-expect-error: taps have rank 1 or 2.
lw.convolve(f32, 2);
