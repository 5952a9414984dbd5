import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import * as reference from './reference/indexing.js';
import { DTYPES, TYPES, isBig } from './reference/numbers.js';
import { listOf, oneOf, place, shape, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { relocate, watch } from './support/homes.js';
import { range, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

function sumTakes(terms, dtype) {
  try {
    lw.sum(zeros(terms, [1]), { dtype });
    return true;
  } catch {
    return false;
  }
}

testProperty(
  'running totals have the same bits in any home and layout, and in place',
  80,
  {
    terms: oneOf([...DTYPES, 'float32', 'float32']),
    chosen: oneOf(DTYPES),
    lengths: shape.filter((list) => list.length > 0),
    along: fc.nat(7),
    places: listOf(place, 2),
  },
  ({ terms, chosen, lengths, along, places, seed, kind }) => {
    const axis = along % lengths.length;
    const dtype = sumTakes(terms, chosen) ? chosen : undefined;
    const totals = dtype ?? (TYPES[terms].isFloat || isBig(terms) ? terms : 'float64');
    const x = randomTensor(terms, lengths, seed, kind);
    const expected = reference.cumsum(valuesOf(x), lengths, axis, totals);
    const moved = relocate(x, places[0]);
    const out = totals === terms && seed % 2 ? moved : relocate(zeros(totals, lengths), places[1]);
    const checkRest = watch([moved], [out]);
    assert.equal(lw.cumsum(moved, { axis: axis - lengths.length, dtype, out }), out);
    checkRest();
    assertValues(out, expected);
  },
);

test('a reversed operand may start past the end of an out that it overlaps', () => {
  const length = 100_000;
  const data = lw
    .arena(1 << 20)
    .alloc('float64', length + 10)
    .fill(1);
  const x = { data, shape: [length], stride: [-1], offset: length + 9 };
  const out = { data, shape: [length], offset: 0 };
  assertValues(
    lw.cumsum(x, { out }),
    range(length).map((at) => at + 1),
  );
});

test('cumsum takes the dtypes that sum does', () => {
  for (const terms of DTYPES) {
    for (const dtype of DTYPES) {
      const run = () => lw.cumsum(zeros(terms, [1]), { dtype });
      if (sumTakes(terms, dtype)) assert.equal(run().dtype, dtype);
      else assertRefuses(run, TypeError, 'cumsum', terms, dtype);
    }
  }
  assert.deepEqual(lw.cumsum(Uint8ClampedArray.of(200, 200)), Float64Array.of(200, 400));
  assert.deepEqual(lw.cumsum([100, 100], { dtype: 'int8' }), Int8Array.of(100, -56));
  assert.deepEqual(lw.cumsum([1n, 2n]), BigInt64Array.of(1n, 3n));
  const q = { data: Int8Array.of(3, 4), shape: [2], scale: 0.5, zeroPoint: 1 };
  assertValues(lw.cumsum(q), [1, 2.5]);
  assertValues(lw.cumsum(Float32Array.of(1.4, 300), { out: new Uint8ClampedArray(2) }), [1, 255]);
});

testEveryBackend('totals of narrow integers stay exact past 32 bits', () => {
  for (const length of [32_767, 32_768, 32_769, 65_536, 65_537, 70_000]) {
    assert.equal(lw.cumsum(new Uint16Array(length).fill(65_535)).at(-1), 65_535 * length);
    assert.equal(lw.cumsum(new Int16Array(length).fill(-32_768)).at(-1), -32_768 * length);
  }
});

testEveryBackend(
  'float64 totals of integers are those of adding one by one, even past 2^53',
  () => {
    for (const length of [1003, 2 ** 21, 2 ** 21 + 1000]) {
      const x = new Uint32Array(length).map((_, at) => 2 ** 32 - 1 - (at % 3));
      let total = 0;
      assert.deepEqual(
        lw.cumsum(x),
        new Float64Array(x).map((term) => (total += term)),
      );
    }
  },
);

testEveryBackend('totals never fall while no term is negative, nor depend on later terms', () => {
  const x = Float32Array.from(range(20_000), (at) => (at % 3 ? 0 : Math.exp(30 * Math.sin(at))));
  const totals = lw.cumsum(x);
  assert.ok(totals.every((total, at) => at === 0 || total >= totals[at - 1]));
  for (const end of [1, 2, 3, 4, 5, 7, 8, 9, 4099, 19_999]) {
    assertValues(lw.cumsum(x.slice().fill(NaN, end)).subarray(0, end), totals.subarray(0, end));
    assertValues(lw.cumsum(x.subarray(0, end)), totals.subarray(0, end));
  }
});

testEveryBackend('special values and overflow are as in a plain loop with a float64 total', () => {
  const runs = [[Infinity, 1, -Infinity], [NaN], [3e38, 3e38, -3e38], [1e308, 1e308, -1e308], [0]];
  for (const Class of [Float32Array, Float64Array]) {
    for (const run of runs) {
      for (const start of range(12)) {
        const x = new Class(19).fill(-0);
        x.set(run, start);
        let total = -0;
        assertValues(
          lw.cumsum(x),
          x.map((term) => (total += term)),
        );
      }
    }
  }
});

test('cumsum refuses a missing axis and the wrong out', () => {
  const x = Float32Array.of(1, 2);
  assertRefuses(() => lw.cumsum(1), RangeError, 'cumsum', 'axis');
  assertRefuses(() => lw.cumsum(x, { axis: 1 }), RangeError, 'axis 1');
  assertRefuses(() => lw.cumsum(x, { out: new Float64Array(2) }), TypeError, 'float32', 'float64');
  assertRefuses(() => lw.cumsum(x, { out: new Float32Array(3) }), RangeError, '[2]', '[3]');
  assertRefuses(() => lw.cumsum(x, { dtype: 'real' }), TypeError, 'real');
});
