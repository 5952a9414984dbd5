import * as lw from 'lanewise/simd';
import simd from 'lanewise/simd.wasm?module';

export const runtime = 'edge';

export async function GET() {
  await lw.init(simd);
  const x = lw.arena(64).from(Float32Array.of(1, 3, 2));
  return Response.json([lw.sum(x), lw.topk(x, 1).values[0], lw.log(x)[0]]);
}
