import * as lw from 'lanewise';

export const f16 = new Float16Array(6);
export const f32 = new Float32Array(6);
export const f64 = new Float64Array(6);
export const u8 = new Uint8Array(6);
export const i16 = new Int16Array(6);
export const i32 = new Int32Array(6);
export const i64 = new BigInt64Array(6);
export const pixels = new Uint8ClampedArray(6);
export const matrix = { data: f32, shape: [2, 3] };
export const quantised = { data: u8, shape: [6], scale: 0.5 };
export const rawHalves = lw.cast(f32, 'float16');

export type TensorOf<Name extends lw.DType> = lw.Tensor<lw.ArrayOf<Name>, Name>;
