// Plain arrays with no typed array beside them.
import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, i64, type TensorOf } from './operands.js';

// A bigint makes them int64, and a list that is typed to allow both may have none.
declare const mixed: (number | bigint)[];
expectTypeOf(lw.neg([1n, 2n] as const)).toEqualTypeOf(i64);
expectTypeOf(lw.neg(mixed)).toEqualTypeOf<typeof i64 | typeof f64>();
expectTypeOf(lw.sum(mixed)).toEqualTypeOf<bigint | number>();
expectTypeOf(lw.matmul(mixed, [1, 2])).toEqualTypeOf<bigint | number>();
expectTypeOf(lw.add(mixed, 1n)).toEqualTypeOf(i64);
expectTypeOf(lw.add(mixed, f32)).toEqualTypeOf(f32);
expectTypeOf(lw.mean(mixed)).toEqualTypeOf<number>();
expectTypeOf(lw.sort([])).toEqualTypeOf(f64);

// Filters and transforms have no integer form.
expectTypeOf(lw.convolve([1n, 2n], [1n])).toEqualTypeOf(f64);
expectTypeOf(lw.resize([1n, 2n], 3)).toEqualTypeOf(f64);
expectTypeOf(lw.rfft([1, 2], { window: [1n, 1n] })).toEqualTypeOf<TensorOf<'float64'>>();

// A fused function's result follows from the operands that it uses.
expectTypeOf(lw.fuse((x) => lw.mean(x))([1n, 2n])).toEqualTypeOf<number>();
expectTypeOf(lw.fuse((x, y) => lw.add(x, y))([1, 2], [1n, 2n])).toEqualTypeOf(i64);
expectTypeOf(lw.fuse((x, y) => lw.add(x, y))([1n, 2n], f32)).toEqualTypeOf(f32);
expectTypeOf(lw.fuse((x, y) => [lw.neg(x), lw.neg(y)])([1], [1n])).toEqualTypeOf<
  [typeof f64, typeof i64]
>();
