// The library remembers how it planned and placed recent calls. Calls that differ in one detail must
// not be mistaken for each other.
import fc from 'fast-check';
import * as lw from 'lanewise';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertSameBits } from './support/assertions.js';
import { withBackend } from './support/backends.js';
import { HOMES, allocate } from './support/homes.js';
import { randomTensor } from './support/values.js';

const LENGTH = 32;
const square = (data, fields) => ({ data, shape: [4, 4], offset: 0, ...fields });
const affine = lw.fuse((x, amount) => lw.mulAdd(x, amount, lw.add(amount, 1)));
const weighted = lw.fuse((x, amount) => lw.sum(lw.mul(x, amount)));

/** Each makes one of three calls, as `variant` says, on the arrays `x` and `bytes`, into `y`. */
const CALLS = {
  scalar: ({ x, y }, variant) => lw.mul(square(x), variant, { out: square(y) }),
  list: ({ x, y }, variant) => lw.mul(square(x), [1, 2, 3, variant], { out: square(y) }),
  offset: ({ x, y }, offset) => lw.neg(square(x, { offset }), { out: square(y) }),
  outOffset: ({ x }, offset) => lw.neg(square(x), { out: square(x, { offset }) }),
  stride: ({ x, y }, variant) => lw.neg(square(x, { stride: [variant, 4] }), { out: square(y) }),
  activation: ({ x, y }, variant) =>
    lw.sub(x, y, { activation: [undefined, 'relu', [-1, 1]][variant], out: y }),
  axis: ({ x, y }, variant) => lw.sum(square(x), { axis: variant - 1, out: y.subarray(0, 4) }),
  softmax: ({ x, y }, variant) => lw.softmax(square(x), { axis: variant - 1, out: square(y) }),
  skipNaN: ({ x }, variant) => lw.max(square(x), { skipNaN: variant === 1 }),
  ddof: ({ x }, ddof) => lw.variance(x, { ddof, skipNaN: true }),
  scale: ({ bytes, y }, variant) =>
    lw.dequantize(square(bytes, { scale: variant + 1 }), { out: square(y) }),
  zeroPoint: ({ x, bytes }, zeroPoint) => lw.quantize(x, { scale: 0.1, zeroPoint, out: bytes }),
  fused: ({ x, y }, variant) => affine(x, variant, { out: y }),
  prepared: ({ x, y }, variant) => affine.prepare(x, variant, { out: y })(),
  fusedNumber: ({ bytes }, variant) => weighted(bytes, variant),
};

testProperty(
  'a call is not confused with an earlier one on the same arrays',
  200,
  {
    names: listOf(oneOf(Object.keys(CALLS)), 2),
    turns: listOf(fc.tuple(fc.nat(1), fc.nat(2), oneOf(lw.backends())), 12),
    homes: listOf(oneOf(['arena', 'arena', 'arena', 'arena', ...HOMES]), 3),
  },
  ({ names, turns, homes, seed }) => {
    const x = allocate(homes[0], Float32Array, LENGTH);
    const y = allocate(homes[1], Float32Array, LENGTH);
    const bytes = allocate(homes[2], Uint8Array, LENGTH);
    turns.forEach(([choice, variant, backend], turn) => {
      x.set(randomTensor('float32', [LENGTH], seed + turn, 'gappy').data);
      bytes.set(randomTensor('uint8', [LENGTH], seed + turn).data);
      const call = CALLS[names[choice]];
      const copies = { x: x.slice(), y: y.slice(), bytes: bytes.slice() };
      const expected = call(copies, variant);
      const actual = withBackend(backend, () => call({ x, y, bytes }, variant));
      assertSameBits(actual, expected, { name: names[choice], turn, seed });
    });
  },
);
