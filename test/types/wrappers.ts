// Functions that users write around ours.
import { expectTypeOf } from 'expect-type';
import * as lw from 'lanewise';
import { f32, f64, i64, pixels, u8 } from './operands.js';

type Floats = Float32Array | Float64Array;

// A result is known as far as the constraint on the array's type tells.
export const total = <T extends Floats>(x: T): number => lw.sum(x);
export const bigTotal = <T extends BigInt64Array>(x: T): bigint => lw.sum(x);
export const anyTotal = <T extends lw.TypedArray>(x: T): number | bigint => lw.max(x);
export const spread = <T extends lw.TypedArray>(x: T): number => lw.std(x) + lw.argmax(x);
export const cosine = <T extends Floats>(a: T, b: T): number => lw.dot(a, b) / lw.norm(a);
export const doubled = <T extends Floats>(x: T): Floats => lw.mul(x, 2);
export const limited = <T extends Floats>(x: T): Floats => lw.clamp(x, 0, 1);
export const energy = <T extends Floats>(x: T): number => lw.sum(lw.exp(lw.mul(x, x)));
export const positive = <T extends Floats>(x: T): Uint8Array => lw.greater(x, 0);
// @ts-expect-error The sum of 64-bit integers is a bigint.
export const wrongTotal = <T extends lw.TypedArray>(x: T): number => lw.sum(x);

// A wrapper's result has a public name, and follows each call's operand.
const scaled = <T extends Floats>(x: T): lw.BinaryResult<T, number> => lw.mul<T, number>(x, 2);
const inferred = <T extends lw.TypedArray>(x: T) => lw.mul(x, 2);
expectTypeOf(scaled(f64)).toEqualTypeOf(f64);
expectTypeOf(inferred(i64)).toEqualTypeOf(i64);

// A fused function's out may be optional.
const blend = lw.fuse((a, b) => lw.add(a, b));
const blendInto = (out?: Float32Array<ArrayBuffer>) => blend(f32, f32, { out });
const blendWith = (options?: { out?: Uint8ClampedArray }) => blend.prepare(f32, 1, options);
expectTypeOf(blendInto()).toEqualTypeOf(f32);
expectTypeOf(blendWith()()).toEqualTypeOf<typeof f32 | Uint8ClampedArray>();

// A fused call needs an operand for each parameter that has no default.
// @ts-expect-error One is missing.
blend(f32);
// @ts-expect-error Options are no operand.
blend(f32, { out: f32 });
// @ts-expect-error The same goes for prepare.
blend.prepare(f32);
blend(...[f32, f32].slice(), { out: f32 });
const offset = lw.fuse((x, by?: lw.Traced) => lw.add(x, by ?? 1));
offset(f32);
offset(f32, 2);
export const anyFused: lw.Fused = lw.fuse((a: lw.Traced, b: lw.Traced) => lw.add(a, b));

// A result is on a plain ArrayBuffer, and a bare Float32Array may be on a shared one.
export function either(x: Float32Array) {
  let narrow = lw.mul(x, 2);
  let wide: Float32Array = lw.neg(narrow);
  // @ts-expect-error The variable took the result's narrower type.
  if (x.length) narrow = x;
  if (x.length) wide = x;
  return [narrow, wide];
}

// Other libraries' tensors.
lw.neg({ data: f32, dims: [2], type: 'float32', stride: () => [1] });
lw.where({ data: u8, dims: [2], type: 'bool' }, f32, 0);

expectTypeOf(lw.popcount(pixels)).toEqualTypeOf(u8);
expectTypeOf(lw.atan2(pixels, 1)).toEqualTypeOf(f32);
expectTypeOf(lw.isFinite(f64)).toEqualTypeOf(u8);
expectTypeOf(lw.topk(f32, 1, { skipNaN: true }).values).toEqualTypeOf(f32);
