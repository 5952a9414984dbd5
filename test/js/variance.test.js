// With SIMD, one kernel gives the variance of slices that fit in a block.
// The scalar back end always takes passes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { fillRandom, seededRandom } from '../../bench/support/random.js';
import { TYPES, ulpAt } from './reference/numbers.js';
import { assertSameBits, assertValues, withinUlp } from './support/assertions.js';
import { onEveryBackend, testEveryBackend, withBackend } from './support/backends.js';
import { range, tensorOf, zeros } from './support/tensors.js';
import { patchyTensor, randomTensor } from './support/values.js';

const LENGTHS = [...range(35).slice(1), 47, 64, 255, 257, 1024, 1025, 2048, 2049];

/** Terms a few places apart, so that the rounding of their mean is much of their spread. */
function crowdedTensor(dtype, shape, seed) {
  const { data } = zeros(dtype, shape);
  const steps = fillRandom(new Int32Array(data.length), seed, 0, 2 + (seed % 40));
  return { data: data.map((_, at) => 1000.1 + steps[at] * ulpAt(dtype, 1000)), shape };
}

test('the kernel gives the bits of the passes, in rows and in columns', () => {
  const random = seededRandom(5);
  const others = ['float16', 'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64'];
  for (const [seed, length] of LENGTHS.entries()) {
    for (const axis of [0, 1]) {
      const slices =
        1 + Math.floor(random() ** 3 * (seed % 5 ? Math.min(40, 4000 / length) : 9000 / length));
      const shape = axis ? [slices, length] : [length, slices];
      const options = { axis, ddof: (seed >> axis) % 2 };
      const floats = ['float32', 'float64'].flatMap((dtype) => [
        randomTensor(dtype, shape, seed),
        patchyTensor(dtype, shape, [axis], seed),
        crowdedTensor(dtype, shape, seed),
      ]);
      for (const x of [...floats, ...others.map((dtype) => randomTensor(dtype, shape, seed))]) {
        const expected = withBackend('wasm', () => lw.variance(x, options));
        const context = { type: x.data.constructor.name, shape, seed, ...options };
        onEveryBackend(() => assertSameBits(lw.variance(x, options), expected, context));
      }
    }
  }
});

testEveryBackend('a reduction gives the same bits after steps that are emitted as a loop', () => {
  const names = ['sum', 'mean', 'prod', 'sumSquares', 'norm', 'variance', 'std', 'max', 'argmin'];
  // Slices, their length and its axis. The wide columns are taken in strips.
  const cases = [
    [9, 7, 1],
    [9, 32, 1],
    [9, 300, 1],
    [40, 4, 1],
    [3, 700, 0],
    [301, 270, 0],
  ];
  for (const name of names) {
    for (const dtype of ['float32', 'float64', 'int16', 'int32']) {
      for (const [slices, length, axis] of cases) {
        const fn = (x) => lw[name](lw.abs(lw.mul(x, x)), { axis });
        const x = randomTensor(dtype, axis ? [slices, length] : [length, slices], length, 'tame');
        const expected = withBackend('wasm', () => fn(x));
        const out = zeros(expected.dtype, [slices]);
        lw.fuse(fn).prepare(x, { out })();
        assertSameBits(out, expected, { name, dtype, slices, length });
      }
    }
  }
});

testEveryBackend('a ddof under 1 need not be whole', () => {
  for (const dtype of ['float32', 'int16', 'int32']) {
    const x = tensorOf(dtype, [1, 2, 3, 4, 5, 6, 7, 8]);
    assert.equal(lw.variance(x, { ddof: 0.125 }).toFixed(5), (42 / 7.875).toFixed(5), dtype);
  }
});

function exactVariance(terms, repeats = 1) {
  const total = (term) => BigInt(repeats) * terms.reduce((sum, x) => sum + term(BigInt(x)), 0n);
  const count = BigInt(terms.length * repeats);
  return Number(count * total((x) => x * x) - total((x) => x) ** 2n) / Number(count ** 2n);
}

/** The widest spread, the greatest squares, and a spread that is nothing beside the mean. */
function hardIntegers(dtype, length) {
  const { lowest, highest } = TYPES[dtype];
  const termsAt = [
    (at) => (at % 2 ? lowest : highest),
    () => lowest,
    (at) => (at ? highest : highest - 1n),
    (at) => (at ? lowest : lowest + 1n),
  ];
  return termsAt.map((termAt) => range(length).map(termAt));
}

const SMALL_INTEGERS = ['int8', 'uint8', 'int16', 'uint16'];

testEveryBackend('the variance of up to 2,048 small integers is correctly rounded', () => {
  for (const dtype of SMALL_INTEGERS) {
    for (const length of [2, 7, 8, 33, 1024, 1025, 2047, 2048]) {
      for (const terms of hardIntegers(dtype, length)) {
        assert.equal(
          lw.variance(tensorOf(dtype, terms)),
          exactVariance(terms),
          `${dtype} ${length}`,
        );
      }
    }
  }
});

testEveryBackend('millions of small integers lose nothing to a large mean', () => {
  const accepts = withinUlp('float64', { ulp: 0 });
  for (const dtype of SMALL_INTEGERS) {
    for (const terms of hardIntegers(dtype, 3001)) {
      for (const repeats of [87, 1001]) {
        const x = { ...tensorOf(dtype, terms), shape: [repeats, terms.length], stride: [0, 1] };
        assertValues(lw.variance(x), [exactVariance(terms, repeats)], { dtype, repeats, accepts });
      }
    }
  }
});
