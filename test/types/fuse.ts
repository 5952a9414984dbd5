import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, i16, i32, i64, matrix, pixels, u8, type TensorOf } from './operands.js';

// Each call is typed by its own operands.
const step = lw.fuse((a, b, c) => lw.relu(lw.add(lw.mul(lw.sub(a, b), c), 0.5)));
expectTypeOf(step(f32, f32, 2)).toEqualTypeOf(f32);
expectTypeOf(step(1, f64, f64, {})).toEqualTypeOf(f64);
expectTypeOf(step(pixels, 1, 2)).toEqualTypeOf(f32);
expectTypeOf(step(matrix, [1, 2, 3], 2)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(step(1, 2, 3)).toEqualTypeOf<number>();
expectTypeOf(step(f32, 1, 2, { out: pixels })).toEqualTypeOf(pixels);
expectTypeOf(step.prepare(f32, 1, 2)).toEqualTypeOf<() => typeof f32>();
expectTypeOf(step.prepare(f32, 1, 2, { out: matrix })).toEqualTypeOf<() => typeof matrix>();

// Masks, casts and widening carry through.
expectTypeOf(lw.fuse((a, b) => lw.less(a, b))(f32, 0)).toEqualTypeOf(u8);
expectTypeOf(lw.fuse((mask, a) => lw.where(mask, a, 0))(u8, i16)).toEqualTypeOf(i16);
expectTypeOf(lw.fuse((a, b) => lw.mul(lw.cast(a, 'float32'), b))(i16, 2)).toEqualTypeOf(f32);
expectTypeOf(lw.fuse((a) => lw.add(lw.mulWide(a, a), 1))(i16)).toEqualTypeOf(i32);
expectTypeOf(lw.fuse((a) => lw.shiftLeft(a, 1))(pixels)).toEqualTypeOf(u8);

// Several results, and reductions.
const statistics = lw.fuse((x) => [lw.sum(x), lw.argmax(x), lw.mean(x, { axis: 0 })]);
expectTypeOf(statistics(i64)).toEqualTypeOf<[bigint, number, TensorOf<'float64'>]>();
expectTypeOf(statistics(f32, { out: [f32, i32, f32] })[1]).toEqualTypeOf(i32);

// A reduction feeds later steps. A whole-array one counts as a number for the kind of result.
const rows = { axis: -1, keepDims: true } as const;
const standardise = lw.fuse((x) => lw.div(lw.sub(x, lw.mean(x, rows)), lw.std(x, rows)));
expectTypeOf(standardise(f32)).toEqualTypeOf<TensorOf<'float32'>>();
expectTypeOf(lw.fuse((x) => lw.div(x, lw.norm(x)))(f32)).toEqualTypeOf(f32);
expectTypeOf(lw.fuse((x) => lw.sqrt(lw.add(lw.variance(x), 1)))(matrix)).toEqualTypeOf<number>();
expectTypeOf(lw.fuse((x) => lw.neg(lw.sum(x, { dtype: 'int64' })))(i16)).toEqualTypeOf<bigint>();
expectTypeOf(lw.fuse((x) => lw.logSoftmax(lw.softmax(x)))(f64)).toEqualTypeOf(f64);
const layer = lw.fuse((w, x, bias) => lw.relu(lw.add(lw.dot(w, x, { axis: 1 }), bias)));
expectTypeOf(layer(matrix, f32, f32)).toEqualTypeOf<TensorOf<'float32'>>();

// Constants.
expectTypeOf(lw.fuse((x) => lw.mul(x, [1, 2]))(i16)).toEqualTypeOf(i16);
expectTypeOf(lw.fuse((x) => [x, 255])(i16)).toEqualTypeOf<[typeof i16, typeof f64]>();
expectTypeOf(lw.fuse((x) => [x, 255])(matrix)[1]).toEqualTypeOf<TensorOf<'float64'>>();

// Rest parameters, loops, helpers and nesting.
const total = lw.fuse((...terms) => terms.reduce((a, b) => lw.add(a, b)));
expectTypeOf(total(i16, i16, i16)).toEqualTypeOf(i16);
const horner = lw.fuse((x, start) => {
  let value = lw.mul(x, start);
  for (const coefficient of [1, 2]) value = lw.mulAdd(value, x, coefficient);
  return value;
});
expectTypeOf(horner(f32, 1)).toEqualTypeOf(f32);
const double = (x: lw.Traced) => lw.add(x, x);
expectTypeOf(lw.fuse((a) => double(a))(f64)).toEqualTypeOf(f64);
expectTypeOf(lw.fuse((a) => lw.sum(step(a, 1, 2)))(f32)).toEqualTypeOf<number>();

// @ts-expect-error A traced value is not a number.
lw.fuse((a) => a * 2);
// @ts-expect-error Topk can't be traced.
lw.fuse((a) => lw.topk(a, 1).values);
// @ts-expect-error The function must return a result.
lw.fuse(() => {});
