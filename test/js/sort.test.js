import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { DTYPES, TYPES, round } from './reference/numbers.js';
import * as reference from './reference/sort.js';
import { oneOf, place, shape, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { relocate, watch } from './support/homes.js';
import { countOf, range, slicesOf, tensorOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const f32 = (...values) => Float32Array.from(values);

const OPERANDS = {
  dtype: oneOf(DTYPES),
  lengths: shape.filter((list) => list.length > 0 && countOf(list) < 70_000),
  along: fc.nat(7),
  from: place,
  to: place,
};

testProperty(
  'slices in any home and layout are sorted, and nothing else is written',
  120,
  { ...OPERANDS, name: oneOf(['sort', 'argsort']), descending: fc.boolean() },
  ({ name, dtype, lengths, along, from, to, descending, seed, kind }) => {
    const axis = along % lengths.length;
    const x = relocate(randomTensor(dtype, lengths, seed, kind), from);
    const out = relocate(zeros(name === 'sort' ? dtype : 'int32', lengths), to);
    const expected = slicesOf(x, [axis]).flatMap((slice) => reference[name](slice, descending));
    const checkRest = watch([x], [out]);
    assert.equal(lw[name](x, { axis, descending, out }), out);
    checkRest();
    assertValues(slicesOf(out, [axis]).flat(), expected);
    if (name === 'sort') assertSameBits(lw.sort(x, { axis, descending, out: x }), out);
  },
);

testProperty(
  'quantiles in any home and layout match the reference, and nothing else is written',
  120,
  {
    ...OPERANDS,
    isWhole: fc.boolean(),
    skipNaN: fc.boolean(),
    q: fc.array(oneOf([0, 0.001, 0.25, 1 / 3, 0.5, 0.9, 1]), { maxLength: 7 }),
  },
  ({ dtype, lengths, along, from, to, isWhole, skipNaN, q, seed, kind }) => {
    const axis = isWhole ? undefined : along % lengths.length;
    const kept = isWhole ? [] : lengths.toSpliced(axis, 1);
    const type = TYPES[dtype].isFloat ? dtype : 'float64';
    const x = relocate(randomTensor(dtype, lengths, seed, kind), from);
    const out = relocate(zeros(type, [q.length, ...kept]), to);
    const slices = slicesOf(x, isWhole ? range(lengths.length) : [axis]);
    const rows = slices.map((slice) => reference.quantiles(slice, q, skipNaN));
    const checkRest = watch([x], [out]);
    assert.equal(lw.quantile(x, q, { axis, skipNaN, out }), out);
    checkRest();
    assertValues(
      out,
      q.flatMap((_, at) => rows.map((row) => round(type, row[at]))),
    );
  },
);

/** Each gives the bits of element `at`, as a bigint. */
const PATTERNS = {
  rising: (at) => at,
  falling: (at) => -at,
  constant: () => 7n,
  organPipe: (at) => (at < 4500n ? at : 9000n - at),
  twoValues: (at) => -(at % 2n),
  oneOutlier: (at) => (at === 77n ? -1n << 30n : at % 50n),
  powersOfTwo: (at) => (1n << ((at * 37n) % 64n)) + (at % 3n),
  clusters: (at) => ((at % 5n) << 60n) + ((at % 7n) << 28n) + ((at * 7919n) % 1000n),
  mostlyNaN: (at) => (at % 9n ? -1n - at : at * 0x123456789abcn),
};

for (const [pattern, bitsAt] of Object.entries(PATTERNS)) {
  testEveryBackend(`a long row is ordered whatever its bits: ${pattern}`, () => {
    const wide = BigInt64Array.from(range(9000), (at) => bitsAt(BigInt(at)));
    const narrow = Int32Array.from(wide, (bits) => Number(BigInt.asIntN(32, bits)));
    const floats = [new Float64Array(wide.buffer), new Float32Array(narrow.buffer)];
    for (const x of [wide, narrow, ...floats]) {
      const [values, q] = [[...x], [0, 0.3, 0.5, 1]];
      const order = reference.argsort(values);
      const dtype = x instanceof Float32Array ? 'float32' : 'float64';
      assertValues(lw.argsort(x), order);
      assertValues(
        lw.sort(x),
        order.map((at) => values[at]),
      );
      assertValues(
        lw.quantile(x, q, { skipNaN: true }),
        reference.quantiles(values, q, true).map((value) => round(dtype, value)),
      );
    }
  });
}

test('-0 is below +0, NaN is last, and ties stay in order, in both directions', () => {
  const x = f32(NaN, 0, -0, 1, -NaN, 0, -Infinity);
  assert.deepEqual(lw.sort(x), f32(-Infinity, -0, 0, 0, 1, NaN, NaN));
  assert.deepEqual(lw.sort(x, { descending: true }), f32(1, 0, 0, -0, -Infinity, NaN, NaN));
  assert.deepEqual(lw.argsort(x), Int32Array.of(6, 2, 1, 5, 3, 0, 4));
  assert.deepEqual(lw.argsort(x, { descending: true }), Int32Array.of(3, 1, 5, 2, 6, 0, 4));
});

test('sort keeps the class, storage and quantisation of its operand', () => {
  const q = { data: Int8Array.of(5, -3), shape: [2], dtype: 'int8', scale: 0.5, zeroPoint: 1 };
  assert.deepEqual(lw.sort(q), { ...q, data: Int8Array.of(-3, 5) });
  assert.deepEqual(lw.sort(Uint8ClampedArray.of(9, 3)), Uint8ClampedArray.of(3, 9));
  assert.deepEqual(lw.sort(tensorOf('float16', [2, -1])), tensorOf('float16', [-1, 2]));
  assert.deepEqual(lw.sort([2, 1]), Float64Array.of(1, 2));
  assert.deepEqual(lw.sort([2n, 1n]), BigInt64Array.of(1n, 2n));
  assert.deepEqual(lw.sort([2, 1], { out: new Int8Array(2) }), Int8Array.of(1, 2));
});

test('a quantile is an element where it can be, and does not overflow between two', () => {
  assert.equal(lw.median(f32(1, Infinity, Infinity, Infinity)), Infinity);
  assert.equal(lw.median(f32(1, 2, Infinity)), 2);
  assert.equal(lw.quantile(f32(-Infinity, 1), 0.999), -Infinity);
  assert.equal(lw.median(f32(-Infinity, Infinity)), NaN);
  assert.equal(lw.median(f32(-0, -0)), -0);
  assert.equal(lw.median([-Number.MAX_VALUE, Number.MAX_VALUE]), 0);
  assert.equal(lw.quantile([-(2 ** 1023), 2 ** 1023], 0.75), 2 ** 1022);
  assert.equal(lw.median([Number.MIN_VALUE, Number.MIN_VALUE]), Number.MIN_VALUE);
  assert.equal(lw.median(BigUint64Array.of(0n, 2n ** 64n - 2048n, 2n ** 64n - 1n)), 2 ** 64 - 2048);
  assert.equal(lw.median(BigInt64Array.of(-(2n ** 63n), 2n ** 53n - 1n, 2n ** 62n)), 2 ** 53 - 1);
});

test('quantiles have the kinds and dtypes of a mean, and an array of q adds an axis', () => {
  const x = lw.tensor(Uint8ClampedArray.of(1, 2, 4, 255, 254, 0), [2, 3]);
  assert.equal(lw.median(x), 3);
  assert.equal(lw.median(5), 5);
  assert.equal(lw.median(f32()), NaN);
  assert.equal(lw.median(f32(1, NaN)), NaN);
  assert.equal(lw.median(tensorOf('float16', [1, 2])), 1.5);
  assert.equal(lw.median({ data: Int8Array.of(3, 5), shape: [2], scale: 0.5, zeroPoint: 1 }), 1.5);
  assert.deepEqual(lw.median(x, { axis: -1 }), tensorOf('float64', [2, 254]));
  assert.deepEqual(lw.median(x, { keepDims: true }), tensorOf('float64', [3], [1, 1]));
  assert.deepEqual(lw.median(f32(1, 2), { axis: 0 }), tensorOf('float32', [1.5], []));
  assert.deepEqual(lw.quantile(f32(1, 2), f32(1, 0.25)), tensorOf('float32', [2, 1.25]));
  assert.deepEqual(lw.quantile(x, [0], { axis: 0, keepDims: true }).shape, [1, 1, 3]);
  assert.deepEqual(lw.median([1, 2], { out: new Uint8ClampedArray(1) }), Uint8ClampedArray.of(2));
});

test('percentiles of pixels can leave out the alpha channel', () => {
  const rgba = Uint8ClampedArray.from(range(80_000), (at) =>
    at % 4 === 3 ? 255 : (at * at) % 199,
  );
  const q = [0, 0.01, 0.5, 0.99, 1];
  const colours = [...rgba].filter((_, at) => at % 4 < 3);
  assertValues(
    lw.quantile(lw.slice(lw.tensor(rgba, [-1, 4]), 1, 0, 3), q),
    reference.quantiles(colours, q),
  );
});

test('the median of windows is a median filter', () => {
  const signal = Int16Array.from(range(3000), (at) => (at % 7 ? at : -999));
  const expected = range(2996).map((at) => signal.slice(at, at + 5).sort()[2]);
  assertValues(lw.median(lw.windows(signal, 5), { axis: -1 }), expected);
});

test('bad calls are refused, and leave out alone', () => {
  const [x, out] = [f32(2, 1), f32(7)];
  const repeated = (length) => lw.broadcastTo(f32(1), [length]);
  assertRefuses(() => lw.sort(x, { axis: 1 }), RangeError, 'sort', 'axis 1');
  assertRefuses(() => lw.sort(1), RangeError, 'axis');
  assertRefuses(() => lw.sort(x, { descending: 1 }), TypeError, 'descending');
  assertRefuses(() => lw.sort(x, (a, b) => a - b), TypeError, 'options');
  assertRefuses(() => lw.sort(x, { out }), RangeError, '[2]', '[1]');
  assertRefuses(() => lw.sort(x, { out: new Int32Array(2) }), TypeError, 'float32', 'int32');
  assertRefuses(() => lw.argsort(x, { out: x }), TypeError, 'argsort', 'integer');
  assertRefuses(() => lw.argsort(repeated(129), { out: new Int8Array(129) }), RangeError, 'int8');
  for (const q of [-0.1, 50, NaN, [0.5, 2]]) {
    assertRefuses(() => lw.quantile(x, q, { out }), RangeError, 'quantile', 'from 0 to 1');
  }
  assertRefuses(() => lw.quantile(x), TypeError, 'quantile', 'undefined');
  assertRefuses(() => lw.quantile(x, 1n), TypeError, 'q', '1n');
  assertRefuses(() => lw.quantile(x, lw.tensor(f32(0), [1, 1])), RangeError, 'q', '[1, 1]');
  assertRefuses(() => lw.quantile(repeated(2 ** 32), Array(9).fill(0)), RangeError, 'limit');
  assertRefuses(() => lw.median(x, { axis: [0] }), TypeError, 'median', 'axis');
  assertRefuses(() => lw.median(Int8Array.of(1), { out }), TypeError, 'float64');
  assertRefuses(() => lw.fuse((a) => lw.median(a))(x), TypeError, "can't be traced");
  assert.deepEqual(out, f32(7));
});
