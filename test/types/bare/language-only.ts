// The declarations compile, and stay precise, with no library for the DOM, Node or Float16Array.
import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';

const x = new Float32Array(4);

expectTypeOf(lw.add(x, 1)).toEqualTypeOf(x);
expectTypeOf(lw.cast(x, 'float16').dtype).toEqualTypeOf<'float16'>();
expectTypeOf(lw.cast(x, 'float16')).toExtend<lw.Tensor>();
expectTypeOf(lw.init()).toEqualTypeOf<Promise<void>>();
