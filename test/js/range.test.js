// A norm, product or variance leaves the range of its dtype only if the answer does.
import assert from 'node:assert/strict';
import * as lw from 'lanewise';
import { DTYPES, ulpAt } from './reference/numbers.js';
import { reduce } from './reference/reductions.js';
import { oneOf, place, testProperty } from './support/arbitraries.js';
import { assertSameBits, assertValues, withinUlp } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { relocate } from './support/homes.js';
import { range, slicesOf, tensorOf, valuesOf } from './support/tensors.js';
import { edgeValues, patchyTensor, randomTensor } from './support/values.js';

/** Each has a function, a dtype, the terms and the answer. */
const CASES = [
  ['norm', 'float32', [3e19, 4e19], 5e19],
  ['norm', 'float32', [3e-24, 4e-24], 5e-24],
  ['norm', 'float32', [3 * 2 ** -149, -4 * 2 ** -149], 5 * 2 ** -149],
  ['norm', 'float32', [3e38, 3e38], Infinity],
  ['norm', 'float64', [3e200, 4e200], 5e200],
  ['norm', 'float64', [3e-200, 4e-200], 5e-200],
  ['norm', 'float64', [1, -Infinity], Infinity],
  ['norm', 'float64', [Infinity, NaN], NaN],
  ['norm', 'float64', [-0, 0], 0],
  ['prod', 'float32', range(64), 0],
  ['prod', 'float16', range(64), 0],
  ['prod', 'float64', range(400), 0],
  ['prod', 'float32', [1e30, 0, -1e30, 1], -0],
  ['prod', 'float32', [2 ** 100, 2 ** -100, 3 * 2 ** 100, 2 ** -100], 3],
  ['prod', 'float64', [2 ** 900, 2 ** -900, -(2 ** 900), 2 ** -900], -1],
  ['prod', 'float16', range(32).map((at) => (at % 2 ? 2 ** 14 : 2 ** -14)), 1],
  ['prod', 'float32', [1e30, -1e30], -Infinity],
  ['prod', 'float32', [1e-30, -1e-30], -0],
  ['prod', 'float32', [1e-30, -Infinity, 1e-30], -Infinity],
  ['prod', 'float32', [0, Infinity], NaN],
  ['prod', 'int32', [...Array(99).fill(-1e9), 0], 0],
  ['variance', 'float32', [1e30, 1e30, 1e30], 0],
  ['variance', 'float32', [1.5e19, -1.5e19], 2.25e38],
  ['variance', 'float64', [1e154, -1e154], 1e308],
  ['variance', 'float32', [3e38, 3e38, -3e38], Infinity],
  ['variance', 'float32', [Infinity, Infinity], NaN],
  ['std', 'float64', [1.7e308, 1.7e308, 1.7e308], 0],
];

testEveryBackend('a result is right though a value on the way to it is out of range', () => {
  for (const [name, dtype, terms, answer] of CASES) {
    const isExact = answer === 0 || !Number.isFinite(answer);
    const accepts = isExact ? Object.is : withinUlp(dtype, { ulp: 3 });
    const x = tensorOf(dtype, terms);
    const context = { name, dtype, terms, accepts };
    assertValues(lw[name](x), [answer], context);
    assertValues(lw.fuse((a) => lw[name](a))(x), [answer], context);
    if (dtype.startsWith('float') && !terms.includes(NaN)) {
      assertValues(
        lw[name](tensorOf(dtype, [NaN, ...terms]), { skipNaN: true }),
        [answer],
        context,
      );
    }
  }
});

testEveryBackend('equal finite values of any size and count have a variance of exactly 0', () => {
  for (const dtype of DTYPES) {
    const values = [...edgeValues(dtype), ...valuesOf(randomTensor(dtype, [60], 1))];
    const { data } = tensorOf(
      dtype,
      values.filter((value) => Number.isFinite(Number(value))),
    );
    for (const length of [2, 3, 7, 257, 3001]) {
      const x = { data, dtype, shape: [data.length, length], stride: [1, 0] };
      for (const options of [{}, { ddof: 1.5, skipNaN: true }]) {
        for (const name of ['variance', 'std']) {
          const context = { name, dtype, length, options, inputs: [data] };
          assertValues(lw[name](x, { axis: 1, ...options }), Array(data.length).fill(0), context);
        }
      }
    }
  }
});

/** The reference adds in order, and every multiplication rounds, so errors grow with the length. */
function acceptsFor(name, dtype, length) {
  const isWithin = withinUlp(dtype, { ulp: 32 + 2 * length });
  // The square root magnifies the rounding of a subnormal variance.
  const slack = name === 'std' ? 2 * Math.sqrt(ulpAt(dtype, 0)) : 0;
  return (actual, exact) =>
    isWithin(actual, exact) || (exact !== 0 && Math.abs(actual - exact) <= slack);
}

testProperty(
  'slices that leave the range are right, and have the bits that they have alone',
  80,
  {
    name: oneOf(['norm', 'prod', 'variance', 'std']),
    dtype: oneOf(['float32', 'float64']),
    sizes: oneOf([
      [40, 5],
      [9001, 2],
      [700, 37],
      [50, 530],
      [3, 17_000],
    ]),
    axis: oneOf([0, 1]),
    place,
  },
  ({ name, dtype, sizes, axis, seed, ...drawn }) => {
    const x = patchyTensor(dtype, axis ? sizes : sizes.toReversed(), [axis], seed);
    const result = lw[name](relocate(x, drawn.place), { axis });
    const slices = slicesOf(x, [axis]);
    const expected = slices.map((slice) => reduce(name, dtype, slice));
    assertValues(result, expected, { name, accepts: acceptsFor(name, dtype, sizes[1]) });
    const alone = slices.map((slice) => lw[name](x.data.constructor.from(slice)));
    assertSameBits(result, tensorOf(dtype, alone), { name });
  },
);

testEveryBackend('a prepared call repairs what needs it on each run', () => {
  const [x, out] = [new Float32Array(2), new Float32Array(2)];
  const normalise = lw.fuse((a) => lw.div(a, lw.norm(a))).prepare(x, { out });
  for (const scale of [1, 2 ** 100, 2, 2 ** -100, 1]) {
    x.set([3 * scale, 4 * scale]);
    assert.deepEqual(normalise(), Float32Array.of(0.6, 0.8), `scale ${scale}`);
  }
});
