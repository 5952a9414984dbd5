import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { DTYPES } from './reference/numbers.js';
import { listOf, oneOf, place, shape, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { relocate, watch } from './support/homes.js';
import { countOf, range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const MOST_PARTS = 35;

/** For each index of the axes before `axis`, each part in turn gives an equal share. */
function joined(parts, axis, lengths) {
  const rows = countOf(lengths.slice(0, axis));
  const lists = parts.map(valuesOf);
  const values = range(rows).flatMap((row) =>
    lists.flatMap((list) =>
      list.slice((row * list.length) / rows, ((row + 1) * list.length) / rows),
    ),
  );
  return tensorOf(parts[0].dtype, values, lengths);
}

testProperty(
  'parts in any home and layout are joined, and nothing else is written',
  150,
  {
    name: oneOf(['concat', 'stack']),
    dtype: oneOf(DTYPES),
    lengths: shape.filter((list) => list.length > 0),
    along: fc.nat(7),
    count: oneOf([1, 2, 2, 3, 4, 5, 16, 17, MOST_PARTS]),
    shares: listOf(oneOf([0, 0.3, 1, 1]), MOST_PARTS),
    places: listOf(place, 4),
  },
  ({ name, dtype, lengths, along, count, shares, places, seed }) => {
    const axis = along % lengths.length;
    const widths = range(count).map((at) =>
      name === 'stack' ? 1 : Math.ceil((shares[at] * lengths[axis]) / count),
    );
    fc.pre(countOf(lengths.with(axis, count)) < 300_000);
    const parts = widths.map((width, at) =>
      randomTensor(
        dtype,
        name === 'stack' ? lengths.toSpliced(axis, 1) : lengths.with(axis, width),
        seed + at,
      ),
    );
    const whole = lengths.with(
      axis,
      widths.reduce((total, width) => total + width),
    );
    const expected = joined(parts, axis, whole);
    const moved = parts.map((part, at) => relocate(part, places[at % 3]));
    const out = relocate(zeros(dtype, whole), places[3]);
    const checkRest = watch(moved, [out]);
    assert.equal(lw[name](moved, { axis: axis - whole.length, out }), out);
    checkRest();
    assertSameBits(out, expected);
    const fresh = lw[name](moved, { axis });
    assert.deepEqual(fresh.shape, whole);
    assertSameBits(fresh, expected);
  },
);

test("the result keeps the first array's class and quantisation, and lists take its dtype", () => {
  const pixels = Uint8ClampedArray.of(1, 2);
  assert.deepEqual(lw.concat([[9], pixels, Uint8Array.of(3)]), Uint8ClampedArray.of(9, 1, 2, 3));
  assert.deepEqual(lw.concat([[1], [2n]]), BigInt64Array.of(1n, 2n));
  assert.deepEqual(lw.stack([1, 2]), { data: Float64Array.of(1, 2), shape: [2], dtype: 'float64' });
  const q = { data: Int8Array.of(5), shape: [1], dtype: 'int8', scale: 0.5, zeroPoint: 1 };
  assert.deepEqual(lw.concat([q, q]), { ...q, data: Int8Array.of(5, 5), shape: [2] });
  assert.equal(lw.concat([tensorOf('float16', [1])]).dtype, 'float16');
});

test('out may overlap the parts, as when a buffer is shifted along', () => {
  for (const length of [5, 50_000]) {
    const buffer = Float32Array.from(range(length));
    lw.concat([buffer.subarray(2), buffer.subarray(0, 2)], { out: buffer });
    assertValues(
      buffer,
      range(length).map((at) => (at + 2) % length),
    );
  }
  const planes = Int16Array.of(1, 2, 3, 4, 5, 6);
  lw.stack(lw.unstack(lw.tensor(planes, [2, 3])), { axis: 1, out: planes });
  assertValues(planes, [1, 4, 2, 5, 3, 6]);
});

test('parts that do not join are refused', () => {
  const x = Float32Array.of(1, 2);
  const q = { data: Int8Array.of(5), shape: [1], scale: 0.5 };
  assertRefuses(() => lw.concat([]), RangeError, 'concat', 'empty');
  assertRefuses(() => lw.concat(x), TypeError, 'concat', 'Float32Array');
  assertRefuses(() => lw.concat([x, undefined]), TypeError, 'undefined');
  assertRefuses(() => lw.concat([x, Int8Array.of(1)]), TypeError, 'float32', 'int8');
  assertRefuses(() => lw.concat([q, { ...q, scale: 2 }]), TypeError, '0.5', '2');
  assertRefuses(() => lw.concat([x, lw.tensor(x, [2, 1])]), RangeError, '[2]', '[2, 1]');
  assertRefuses(() => lw.concat([x], { axis: 1 }), RangeError, 'axis 1');
  assertRefuses(() => lw.concat([x, x], { out: x }), RangeError, '[4]');
  assertRefuses(() => lw.stack([x, [1]]), RangeError, 'stack', '[2]', '[1]');
  assertRefuses(() => lw.stack([lw.tensor(x, [1, 1, 1, 1, 1, 1, 1, 2])]), RangeError, '8 axes');
  assertRefuses(() => lw.fuse((a) => lw.stack([a, a]))(x), TypeError, "can't be traced");
});
