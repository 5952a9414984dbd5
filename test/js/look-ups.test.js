import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import * as reference from './reference/indexing.js';
import { DTYPES, INTEGERS, TYPES, saturate } from './reference/numbers.js';
import { listOf, oneOf, place, shape, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { HOMES, allocate, relocate, watch } from './support/homes.js';
import { copyElements, countOf, range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const withAxes = shape.filter((lengths) => lengths.length > 0);

/** Whole numbers from 0 to below `limit`, in no order. */
const scattered = (count, limit, seed) =>
  valuesOf(randomTensor('uint8', [count], seed, 'tame')).map(
    (value, at) => (value * 7919 + at * 104_729 + seed) % limit,
  );

function picked(x, axis, indices, lengths = [indices.length]) {
  const result = zeros(x.dtype, x.shape.toSpliced(axis, 1, ...lengths));
  copyElements(result.data, undefined, x.data, reference.pickedPlaces(x.shape, axis, indices));
  return result;
}

testProperty(
  'take picks entries in any home and layout, and writes nothing else',
  150,
  {
    dtype: oneOf(DTYPES),
    indexType: oneOf(INTEGERS),
    lengths: withAxes,
    along: fc.nat(7),
    picks: oneOf([[], [0], [1], [3], [2, 5], [70], [300], [9000], [130, 150]]),
    mode: oneOf(['forward', 'negative', 'clamp']),
    places: listOf(place, 3),
  },
  ({ dtype, indexType, lengths, along, picks, mode, places, seed }) => {
    const axis = along % lengths.length;
    const length = lengths[axis];
    const whole = lengths.toSpliced(axis, 1, ...picks);
    fc.pre(length > 0 && whole.length <= 8 && countOf(whole) < 150_000);
    const clamp = mode === 'clamp';
    const low = mode === 'forward' ? 0 : -length;
    const given = scattered(countOf(picks), length - low + (clamp ? 9 : 0), seed).map((index) =>
      Number(saturate(indexType, index + low)),
    );
    const resolve = (index) =>
      index >= 0 ? Math.min(index, length - 1) : clamp ? 0 : index + length;
    const x = randomTensor(dtype, lengths, seed);
    const expected = picked(x, axis, given.map(resolve), picks);
    const inputs = [x, tensorOf(indexType, given, picks)].map((one, at) =>
      relocate(one, places[at]),
    );
    const out = relocate(zeros(dtype, whole), places[2]);
    const checkRest = watch(inputs, [out]);
    assert.equal(lw.take(...inputs, { axis: axis - lengths.length, clamp, out }), out);
    checkRest();
    assertSameBits(out, expected);
    const fresh = lw.take(...inputs, { axis, clamp });
    assert.deepEqual(fresh.shape, whole);
    assertSameBits(fresh, expected);
  },
);

test('entries of any width come from an ordinary table that is too large to copy', () => {
  const bytes = new Uint8Array(Buffer.alloc(17 << 20, Uint8Array.from(range(251))));
  for (const width of [1, 2, 3, 4, 12, 95, 96, 1000, 70_000]) {
    const length = Math.floor(bytes.length / width) - 1;
    const indices = Int32Array.from(scattered(Math.ceil(40_000 / width), length, width));
    for (const offset of [0, 1]) {
      const x = { data: bytes.subarray(offset, offset + length * width), shape: [length, width] };
      const expected = picked({ ...x, dtype: 'uint8' }, 0, indices).data;
      for (const home of ['ordinary', 'subarray', 'arena']) {
        const out = allocate(home, Uint8Array, expected.length);
        assertSameBits(lw.take(x, indices, { out }), expected, { width, offset, home });
      }
    }
  }
});

test('many indices into an ordinary table of a few megabytes give its entries', () => {
  const table = new Int32Array(1e6).map((_, at) => 3 * at);
  const indices = Int32Array.from(scattered(50_000, table.length, 1));
  const out = allocate('arena', Int32Array, indices.length);
  assertSameBits(
    lw.take(table, indices, { out }),
    indices.map((index) => 3 * index),
  );
});

testEveryBackend('a bad index is named with its position, and out is untouched', () => {
  const out = new Float32Array(20_000).fill(5);
  for (const dtype of INTEGERS) {
    const { lowest, highest, isSigned } = TYPES[dtype];
    for (const bad of [3, highest, ...(isSigned ? [-4, lowest] : [])]) {
      const indices = tensorOf(
        dtype,
        new Array(out.length).fill(isSigned ? -3 : 2).with(17_001, bad),
      );
      const words = [`index ${bad} `, 'position 17001 '];
      assertRefuses(() => lw.take(out.subarray(0, 3), indices, { out }), RangeError, ...words);
    }
  }
  assert.ok(out.every((value) => value === 5));
  const turned = lw.transpose(lw.tensor(Int8Array.of(0, 9, 0, 0, 0, 0), [2, 3]));
  assertRefuses(() => lw.take([1], turned), RangeError, 'take', 'index 9 ', 'position 2 ');
  assertRefuses(() => lw.take([1], [0, 2 ** 32]), RangeError, '4294967296', 'position 1 ');
  assertRefuses(() => lw.take([], [0], { clamp: true }), RangeError, 'length 0');
});

test('take reads lists, numbers and pixels as indices, and may overwrite them', () => {
  const table = Int32Array.of(5, 6, 7);
  assert.deepEqual(lw.take(table, [-1, 0n]), Int32Array.of(7, 5));
  assert.deepEqual(lw.take(table, [2 ** 40, -(2 ** 40)], { clamp: true }), Int32Array.of(7, 5));
  assert.deepEqual(lw.take([0.5, 2], Uint8ClampedArray.of(1)), Float64Array.of(2));
  assert.deepEqual(lw.take(table, 1), { data: Int32Array.of(6), shape: [], dtype: 'int32' });
  assertValues(lw.take(lw.broadcastTo(Int8Array.of(4), [2 ** 35]), [2 ** 35 - 1, -1]), [4, 4]);
  const indices = Int32Array.of(2, 0, 1);
  assertValues(lw.take(table, indices, { out: indices }), [7, 5, 6]);
  assertValues(lw.take(table, [1, 2, 0], { out: table }), [6, 7, 5]);
});

/** Keeps about that share of the elements, and makes the rest 0. */
function thinned(tensor, share, seed) {
  const draws = scattered(tensor.data.length, 100, seed);
  const zero = zeros(tensor.dtype, [1]).data[0];
  return { ...tensor, data: tensor.data.map((value, at) => (draws[at] < share ? value : zero)) };
}

const masking = {
  share: oneOf([0, 1, 50, 50, 99, 100]),
  home: oneOf(HOMES),
  spare: oneOf([0, 1, 99]),
};

/** Runs a function with an `out` that has elements to spare, and without one. */
function checkFilled(run, inputs, expected, { home, spare }) {
  const { length } = expected.data;
  const out = allocate(home, expected.data.constructor, length + spare);
  const checkRest = watch(inputs, [{ data: out, shape: [length] }]);
  const result = run({ out });
  checkRest();
  const data = result.data ?? result;
  assert.ok(data.buffer === out.buffer && data.byteOffset === out.byteOffset);
  assertSameBits(result, expected);
  assertValues(run({}), expected);
}

testProperty(
  'nonzero lists the elements that are not 0, and leaves the rest of out alone',
  50,
  { ...masking, dtype: oneOf(DTYPES), indexType: oneOf(INTEGERS), lengths: shape, place },
  (drawn) => {
    const { dtype, indexType, lengths, share, seed } = drawn;
    const mask = thinned(randomTensor(dtype, lengths, seed), share, seed);
    const fitting = countOf(lengths) - 1 > TYPES[indexType].highest ? 'uint32' : indexType;
    const expected = tensorOf(fitting, reference.nonzero(valuesOf(mask)));
    const moved = relocate(mask, drawn.place);
    const run = ({ out }) =>
      out ? lw.nonzero(moved, { out }) : lw.cast(lw.nonzero(moved), fitting);
    checkFilled(run, [moved], expected, drawn);
  },
);

testProperty(
  'compress keeps the marked entries, and leaves the rest of out alone',
  90,
  {
    ...masking,
    dtype: oneOf(DTYPES),
    lengths: fc.oneof(withAxes, fc.tuple(fc.nat(30_000), oneOf([1, 1, 2, 3, 4]))),
    along: oneOf([0, 0, 0, 1, 2, 7]),
    places: listOf(place, 2),
  },
  (drawn) => {
    const { dtype, lengths, along, share, places, seed } = drawn;
    const axis = along % lengths.length;
    const mask = thinned(randomTensor('uint8', [lengths[axis]], seed), share, seed);
    const x = randomTensor(dtype, lengths, seed);
    const expected = picked(x, axis, reference.nonzero(valuesOf(mask)));
    const inputs = [mask, x].map((one, at) => relocate(one, places[at]));
    checkFilled((options) => lw.compress(...inputs, { ...options, axis }), inputs, expected, drawn);
    assert.deepEqual(lw.compress(...inputs, { axis }).shape, expected.shape);
  },
);

test('a quantised element is 0 at its zero point, and moved elements keep their storage', () => {
  const q = { data: Int8Array.of(0, 3, 5), shape: [3], dtype: 'int8', scale: 0.5, zeroPoint: 3 };
  assert.deepEqual(lw.nonzero(q), Int32Array.of(0, 2));
  assert.deepEqual(lw.nonzero([0, -0, NaN, 5e-324]), Int32Array.of(2, 3));
  const kept = { ...q, data: Int8Array.of(5), shape: [1] };
  assert.deepEqual(lw.take(q, [2]), kept);
  assert.deepEqual(lw.compress([0, 0, 1], q, { out: new Int8Array(3) }), kept);
  assert.deepEqual(lw.compress([1, 0], Uint8ClampedArray.of(8, 9)), Uint8ClampedArray.of(8));
});

test('compress may write over its input', () => {
  const x = Float32Array.from(range(50_000));
  const mask = Uint8Array.from(x, (value) => value % 2);
  assertValues(
    lw.compress(mask, x, { out: x }),
    range(25_000).map((at) => 2 * at + 1),
  );
  assert.equal(x[25_000], 25_000);
});

test('look-ups refuse operands that do not suit them', () => {
  const x = Float32Array.of(1, 2);
  assertRefuses(() => lw.take(x, x), TypeError, 'take', 'integers', 'float32');
  assertRefuses(() => lw.take(x, [0.5]), RangeError, 'take', '0.5');
  assertRefuses(() => lw.take(x), TypeError, 'take', 'undefined');
  assertRefuses(() => lw.take(x, [0], { axis: 1 }), RangeError, 'axis 1');
  assertRefuses(() => lw.take(x, [0], { clamp: 1 }), TypeError, 'clamp');
  assertRefuses(() => lw.take(x, [0], { out: x }), RangeError, '[1]', '[2]');
  assertRefuses(() => lw.nonzero(x, { out: new Int32Array(1) }), RangeError, 'nonzero', '2', '1');
  assertRefuses(() => lw.nonzero(x, { out: x }), TypeError, 'integer');
  assertRefuses(
    () => lw.nonzero(new Uint8Array(300), { out: new Uint8Array(1) }),
    RangeError,
    '299',
  );
  assertRefuses(() => lw.compress(x, x), TypeError, 'compress', 'uint8', 'float32');
  assertRefuses(() => lw.compress([1], x), RangeError, '[1]', '[2]');
  assertRefuses(() => lw.compress([1, 1], x, { out: lw.tensor(x, [2]) }), TypeError, 'typed array');
  assertRefuses(() => lw.fuse((a) => lw.take(a, [0]))(x), TypeError, "can't be traced");
});
