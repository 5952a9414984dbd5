// What a bundler is left with must be enough, and `init` must get all of it ready.
import { fuse, init, log, prod, topk } from 'lanewise/simd';

await init();
WebAssembly.Module = WebAssembly.Instance = undefined;
const x = Float64Array.of(1, 3, 2);
const results = [fuse((a) => log(a))(x)[0], prod(x), topk(x, 1, { largest: false }).indices[0]];
console.log(JSON.stringify(results));
