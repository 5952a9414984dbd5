import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import * as reference from './reference/indexing.js';
import { DTYPES, INTEGERS, TYPES } from './reference/numbers.js';
import { listOf, oneOf, place, shape, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { allocate, relocate, watch } from './support/homes.js';
import { range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const countType = oneOf(['int32', 'int32', 'uint32', 'int64', 'uint64']);

testProperty(
  'bincount counts keys or totals weights in index order, in any home and layout',
  80,
  {
    keyType: oneOf(INTEGERS),
    count: oneOf([0, 1, 7, 100, 3000, 8192, 40_001]),
    length: oneOf([1, 2, 16, 256, 300, 5000, 70_000]),
    dtype: oneOf(DTYPES),
    row: oneOf([undefined, undefined, [], [], [0], [1], [3], [17], [9000]]),
    countType,
    places: listOf(place, 3),
  },
  ({ keyType, count, length, dtype, row, countType, places, seed }) => {
    const width = row?.[0] ?? 1;
    fc.pre(Math.max(count, length) * width < 150_000);
    const limit = Math.min(length, Number(TYPES[keyType].highest) + 1);
    const keys = range(count).map((at) => (at * at * seed + seed) % limit);
    const weights = row && randomTensor(dtype, [count, ...row], seed, 'tame');
    const totals = reference.bincount(keys, length, weights && valuesOf(weights), width);
    const expected = tensorOf(row ? 'float64' : countType, totals, [length, ...(row ?? [])]);
    const inputs = [tensorOf(keyType, keys), weights]
      .filter(Boolean)
      .map((one, at) => relocate(one, places[at]));
    const out = relocate(zeros(expected.dtype, expected.shape), places[2]);
    const checkRest = watch(inputs, [out]);
    assert.equal(lw.bincount(inputs[0], { weights: inputs[1], out }), out);
    checkRest();
    assertValues(out, expected);
    const used = keys.reduce((most, key) => Math.max(most, key + 1), 0);
    assertValues(lw.bincount(inputs[0], { weights: inputs[1] }), totals.slice(0, used * width));
  },
);

test('the length is the one given, or that of out, or one more than the largest key', () => {
  assert.deepEqual(lw.bincount([1, 1], { length: 3 }), Int32Array.of(0, 2, 0));
  assert.deepEqual(lw.bincount([1, 1], { out: new Uint8Array(4) }), Uint8Array.of(0, 2, 0, 0));
  assert.deepEqual(lw.bincount([]), new Int32Array(0));
  assert.deepEqual(lw.bincount([1, 1], { weights: [2, 0.5] }), Float64Array.of(0, 2.5));
  const weights = lw.tensor(Int8Array.of(1, 2), [1, 2]);
  assertValues(lw.bincount([1], { weights, out: new Float64Array(6) }), [0, 0, 1, 2, 0, 0]);
  assert.equal(lw.bincount([3_000_000]).at(-1), 1);
});

testEveryBackend('a bad key is named with its position, and out is untouched', () => {
  const count = 10_003;
  const [single, rows] = [[count], [count, 3]].map((lengths) =>
    randomTensor('float32', lengths, 1),
  );
  for (const dtype of INTEGERS) {
    const { highest, isSigned } = TYPES[dtype];
    for (const [bad, position] of [
      [3, 9001],
      [highest, count - 1],
      [isSigned ? -1 : 4, 0],
    ]) {
      const keys = tensorOf(dtype, new Array(count).fill(2).with(position, bad));
      for (const weights of [undefined, single, rows, zeros('int8', [count, 0])]) {
        const out = zeros(weights ? 'float64' : 'int32', weights?.shape.with(0, 3) ?? [3]);
        const checkAll = watch([out]);
        const words = [`key ${bad} `, `position ${position} `];
        assertRefuses(() => lw.bincount(keys, { weights, out }), RangeError, ...words);
        checkAll();
      }
    }
  }
  const long = allocate('arena', Int32Array, 1e6).fill(5);
  assertRefuses(() => lw.bincount([0, 1e6], { out: long }), RangeError, 'position 1 ');
  assert.ok(long.every((value) => value === 5));
});

test('a negative key is refused though its bits, read as unsigned, are in range', () => {
  for (const Keys of [Int8Array, Int16Array]) {
    const out = allocate('arena', Int32Array, 1e6).fill(5);
    assertRefuses(() => lw.bincount(Keys.of(1, -1), { out }), RangeError, 'key -1 ');
    assert.ok(out.every((value) => value === 5));
  }
});

test('bincount refuses huge keys and lengths, and operands that do not suit it', () => {
  assertRefuses(() => lw.bincount([0, 2 ** 31 - 1]), RangeError, 'bincount', '2147483647');
  assertRefuses(() => lw.bincount([2n ** 60n]), RangeError, String(2n ** 60n));
  assertRefuses(() => lw.bincount([-1]), RangeError, 'key -1 ');
  assertRefuses(() => lw.bincount([0], { length: 2 ** 40 }), RangeError, 'length');
  assertRefuses(() => lw.bincount([0], { length: -1 }), RangeError, 'length');
  assertRefuses(() => lw.bincount([0], { length: 2, out: new Int32Array(3) }), RangeError, '[2]');
  assertRefuses(() => lw.bincount(Float32Array.of(1)), TypeError, 'integers');
  assertRefuses(() => lw.bincount(lw.tensor(Int8Array.of(1), [1, 1])), RangeError, '[1, 1]');
  assertRefuses(() => lw.bincount([0], { weights: [1, 2] }), RangeError, '[1]', '[2]');
  assertRefuses(() => lw.bincount([0], { weights: [1], out: new Float32Array(1) }), TypeError);
  assertRefuses(
    () => lw.bincount(new Uint8Array(256), { out: new Uint8Array(1) }),
    RangeError,
    '256',
  );
});

const RANGES = [
  [0, 1],
  [-2, 2],
  [0.1, 0.7],
  [0, 255],
  [-50, 50],
  [1000, 1000.1],
  [1, 1 + 2 ** -44],
  [-8e307, 8e307],
  [-1e-320, 3e-320],
  [-1, -1e-60],
];

const increase = (edges) =>
  edges.every((edge, at) => Number.isFinite(edge) && (at === 0 || edge > edges[at - 1]));

testProperty(
  'a histogram agrees with its edges, in any home and layout',
  80,
  {
    dtype: oneOf(DTYPES),
    lengths: shape,
    bins: oneOf([1, 2, 10, 49, 256, 3000, 20_000]),
    ends: fc.oneof(oneOf(RANGES), fc.constant(undefined)),
    countType,
    places: listOf(place, 2),
  },
  ({ dtype, lengths, bins, ends, countType, places, seed, kind }) => {
    const x = randomTensor(dtype, lengths, seed, kind);
    const edges = reference.edgesOf(ends ?? reference.finiteRange(valuesOf(x)), bins);
    const moved = relocate(x, places[0]);
    const out = relocate(zeros(countType, [bins]), places[1]);
    const checkRest = watch([moved, out], increase(edges) ? [out] : []);
    const run = () => lw.histogram(moved, { bins, range: ends, out });
    if (increase(edges)) {
      assert.deepEqual(run(), { counts: out, edges: Float64Array.from(edges) });
      assertValues(out, tensorOf(countType, reference.histogram(valuesOf(x), edges)));
    } else {
      assertRefuses(run, RangeError, 'histogram', 'edges');
    }
    checkRest();
  },
);

testEveryBackend('values on an edge and next to it fall on the right sides', () => {
  for (const ends of RANGES) {
    for (const bins of [1, 3, 10, 100, 255, 4096]) {
      const edges = reference.edgesOf(ends, bins);
      for (const [Floats, Bits, one] of [
        [Float32Array, Int32Array, 1],
        [Float64Array, BigInt64Array, 1n],
      ]) {
        const on = new Bits(Floats.from(edges).buffer);
        const x = new Floats(Bits.from([...on].flatMap((at) => [at - one, at, at + one])).buffer);
        if (!increase(edges)) continue;
        const { counts } = lw.histogram(x, { bins, range: ends });
        assertValues(counts, reference.histogram([...x], edges), { ends, bins });
      }
    }
  }
});

test('quantised elements count by their values, and pixels as bytes', () => {
  for (const length of [4, 4000]) {
    const data = Uint8ClampedArray.from(range(length), (at) => at % 4);
    const q = { data: Uint8Array.from(data), shape: [length], scale: 0.5, zeroPoint: 1 };
    const counts = Int32Array.of(length / 2, length / 2);
    assert.deepEqual(lw.histogram(q, { bins: 2 }), {
      counts,
      edges: Float64Array.of(-0.5, 0.25, 1),
    });
    assert.deepEqual(lw.histogram(data, { bins: 2 }), {
      counts,
      edges: Float64Array.of(0, 1.5, 3),
    });
  }
});

test('histogram has ten bins by default, and refuses options that make none', () => {
  assertValues(lw.histogram([NaN]).edges, reference.edgesOf([0, 1], 10));
  assertRefuses(() => lw.histogram([1], { bins: 0 }), RangeError, 'histogram', 'bins');
  assertRefuses(() => lw.histogram([1], { bins: 2 ** 40 }), RangeError, 'bins');
  assertRefuses(() => lw.histogram([1], { bins: [0, 1] }), TypeError, 'bins');
  assertRefuses(() => lw.histogram([1], { range: [1] }), TypeError, 'range');
  assertRefuses(() => lw.histogram([1], { range: null }), TypeError, 'range');
  assertRefuses(() => lw.histogram([1], { range: [2, 1] }), RangeError, '[2, 1]');
  assertRefuses(() => lw.histogram([1], { range: [0, Infinity] }), RangeError, 'finite');
  assertRefuses(() => lw.histogram([1], { out: new Int32Array(3) }), RangeError, '[10]');
});
