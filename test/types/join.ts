import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, matrix, pixels, quantised, type TensorOf } from './operands.js';

expectTypeOf(lw.concat([f32, f32])).toEqualTypeOf(f32);
expectTypeOf(lw.concat([pixels, [255]])).toEqualTypeOf(pixels);
expectTypeOf(lw.concat([[1], [2]])).toEqualTypeOf(f64);
expectTypeOf(lw.concat([matrix, matrix], { axis: 1 })).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.concat(lw.unstack(matrix), { out: f32 })).toEqualTypeOf(f32);
expectTypeOf(lw.concat([quantised]).scale).toEqualTypeOf<number>();
expectTypeOf(lw.stack([f32, f32])).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.stack([1, 2])).toEqualTypeOf<TensorOf<'float64'>>();
// @ts-expect-error It takes a list.
lw.concat(f32);
