import * as lw from 'lanewise';
import { sum } from 'lanewise/simd';

const doubled: Float32Array = lw.mul(Float32Array.of(1, 2), 2);
export const total: number = sum(doubled);

// @ts-expect-error The types are the real ones, and not `any`.
export const text: string = sum(doubled);
