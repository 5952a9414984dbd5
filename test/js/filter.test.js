import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import * as reference from './reference/filter.js';
import { round } from './reference/numbers.js';
import { listOf, oneOf, place, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues, closeTo } from './support/assertions.js';
import { testEveryBackend, withBackend } from './support/backends.js';
import { relocate, watch } from './support/homes.js';
import { countOf, packed, range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const f32 = (...values) => Float32Array.from(values);

const length = oneOf([1, 2, 3, 3, 4, 4, 5, 9, 17, 40, 70, 150, 700, 9000, 40_000]);
const storage = oneOf(['float32', 'float32', 'float64', 'float16', 'pixels', 'pixels', 'int8']);

/** A shape, and one or two of its axes in ascending order. */
const image = fc
  .record({
    shape: fc.array(length, { minLength: 1, maxLength: 4 }),
    picks: listOf(fc.nat(11), 2),
  })
  .filter(({ shape }) => countOf(shape) < 90_000)
  .map(({ shape, picks }) => ({
    shape,
    axis: [...new Set(picks.map((pick) => pick % shape.length))].sort(),
  }));

const dtypeOf = (stored) => (stored.startsWith('float') ? stored : 'float32');

/** A float tensor has a few values that aren't finite, unless the kind is tame. */
function randomReal(stored, shape, seed, kind) {
  if (stored === 'int8') {
    return { ...randomTensor(stored, shape, seed), scale: 0.25, zeroPoint: 3 };
  }
  if (stored === 'pixels') {
    return { data: Uint8ClampedArray.from(randomTensor('uint8', shape, seed).data), shape };
  }
  const tensor = randomTensor(stored, shape, seed, 'tame');
  const [special] = tensorOf(stored, [kind === 'wild' ? Infinity : NaN]).data;
  if (kind !== 'tame') tensor.data[seed % countOf(shape)] = special;
  return tensor;
}

const realsOf = ({ scale = 1, zeroPoint = 0, ...tensor }) =>
  valuesOf(tensor).map((value) => (value - zeroPoint) * scale);

const inEitherOrder = (list, isReversed) => (isReversed ? list.toReversed() : list);

testProperty(
  'convolve adds its terms in the documented order, in any home and layout',
  110,
  {
    job: fc
      .record({
        image,
        counts: listOf(oneOf([1, 2, 3, 3, 5, 9, 20, 64, 65, 300]), 2),
        mode: oneOf(['full', 'same', 'valid']),
        edge: oneOf(['zero', 'clamp', 'mirror']),
        step: oneOf([1, 1, 1, 2, 3, 7, 500]),
      })
      .map(({ image: { shape, axis }, counts, ...options }) => ({
        shape,
        counts: counts.slice(0, axis.length),
        options: { ...options, axis },
      }))
      .filter(
        ({ shape, counts, options }) =>
          countOf(reference.convolvedShape(shape, counts, options)) * (countOf(counts) + 4) < 5e5,
      ),
    stored: storage,
    places: listOf(place, 3),
    isReversed: fc.boolean(),
  },
  ({ job: { shape, counts, options }, stored, places, isReversed, seed, kind }) => {
    const dtype = dtypeOf(stored);
    const x = randomReal(stored, shape, seed, kind);
    const taps = randomReal(dtype, counts, seed + 1, seed % 5 ? 'tame' : kind);
    const resultShape = reference.convolvedShape(shape, counts, options);
    const [signal, weights, out] = [x, taps, zeros(dtype, resultShape)].map((tensor, at) =>
      relocate(tensor, places[at]),
    );
    const checkUnchanged = watch([signal, weights], [out]);
    const axis = inEitherOrder(options.axis, isReversed);
    lw.convolve(signal, isReversed ? lw.transpose(weights) : weights, { ...options, axis, out });
    checkUnchanged();
    const precision = dtype === 'float64' ? Number : Math.fround;
    const sums = reference.convolve(realsOf(x), shape, realsOf(taps), counts, options, precision);
    assertValues(out, dtype === 'float16' ? sums.map((sum) => round(dtype, sum)) : sums);
  },
);

testProperty(
  'resize follows its definition, with the same bits in any home and layout',
  110,
  {
    job: fc
      .record({
        image,
        ratios: listOf(oneOf([1, 1 / 3, 0.5, 0.64, 160 / 147, 2, 3, 0.1, 0.003, 50]), 2),
      })
      .map(({ image: { shape, axis }, ratios }) => {
        const size = axis.map((each, at) => Math.ceil(shape[each] * ratios[at]));
        const resultShape = shape.map((own, each) => size[axis.indexOf(each)] ?? own);
        return { shape, axis, size, resultShape };
      })
      .filter(({ resultShape }) => countOf(resultShape) < 50_000),
    filter: oneOf(['nearest', 'linear', 'cubic']),
    antialias: fc.boolean(),
    stored: storage,
    places: listOf(place, 2),
    isReversed: fc.boolean(),
  },
  ({ job, filter, antialias, stored, places, isReversed, seed, kind }) => {
    const { shape, axis, size, resultShape } = job;
    const dtype = dtypeOf(stored);
    const x = randomReal(stored, shape, seed, kind);
    const options = { axis, filter, antialias };
    const source = relocate(x, places[0]);
    const out = relocate(zeros(dtype, resultShape), places[1]);
    const checkUnchanged = watch([source], [out]);
    lw.resize(source, inEitherOrder(size, isReversed), {
      ...options,
      axis: inEitherOrder(axis, isReversed),
      out,
    });
    checkUnchanged();
    const tolerance = { float16: 1e-3, float32: 2e-6, float64: 1e-12 }[stored] ?? 1e-4;
    assertValues(out, reference.resize(realsOf(x), shape, size, options), {
      accepts: closeTo(tolerance),
    });
    assertSameBits(
      out,
      withBackend('wasm', () => lw.resize(x, size, options)),
    );
  },
);

testEveryBackend('convolve flips its taps, and has each mode, edge and step', () => {
  const convolve = (options) => lw.convolve(f32(1, 2, 3), [100, 10, 1], options);
  assert.deepEqual(convolve(), f32(100, 210, 321, 32, 3));
  assert.deepEqual(convolve({ mode: 'same' }), f32(210, 321, 32));
  assert.deepEqual(convolve({ mode: 'valid' }), f32(321));
  assert.deepEqual(convolve({ edge: 'clamp' }), f32(111, 211, 321, 332, 333));
  assert.deepEqual(convolve({ edge: 'mirror' }), f32(123, 212, 321, 232, 123));
  assert.deepEqual(convolve({ step: 2 }), f32(100, 321, 3));
  assert.deepEqual(convolve({ step: Number.MAX_SAFE_INTEGER }), f32(100));
  assert.deepEqual(lw.convolve(f32(1), [1, 1], { mode: 'valid' }), f32());
  assert.deepEqual(lw.convolve(f32(), [1, 1], { edge: 'mirror' }), f32());
});

testEveryBackend('a tap that is not finite gives NaN where it meets a zero edge', () => {
  assertValues(lw.convolve(f32(1, 2), [Infinity, 1]), [Infinity, Infinity, NaN]);
  const taps = new Float32Array(5000).fill(1).fill(Infinity, 2500, 2501);
  const expected = range(5001).map((at) => (at === 2500 || at === 2501 ? Infinity : NaN));
  assertValues(lw.convolve(f32(1, 2), taps), expected);
});

test('a short signal takes a million taps, as its zero edge is skipped', () => {
  const result = lw.convolve(f32(1, 2), new Float32Array(1e6).fill(1));
  assert.ok(result.every((value, at) => value === (at === 0 ? 1 : at === 1e6 ? 2 : 3)));
});

testEveryBackend('a NaN reaches no output that gives it a weight of 0', () => {
  const x = new Float32Array(27).fill(1).fill(NaN, 13, 14);
  const spoilt = (size, options) => [...lw.nonzero(lw.isNaN(lw.resize(x, size, options)))];
  assert.deepEqual(spoilt(27, { filter: 'cubic' }), [13]);
  assert.deepEqual(spoilt(9, { filter: 'cubic', antialias: true }), [4]);
  assert.deepEqual(spoilt(81), [38, 39, 40, 41, 42]);
  assert.deepEqual(spoilt(81, { filter: 'cubic' }), [35, 36, 38, 39, 40, 41, 42, 44, 45]);
});

test('a constant image stays constant, at any ratio', () => {
  for (const [shape, size] of [
    [
      [300, 400, 3],
      [77, 501],
    ],
    [
      [1270, 1270],
      [10, 10],
    ],
    [[400_000], [3]],
    [
      [60_000, 2],
      [2, 60_000],
    ],
  ]) {
    const x = lw.tensor(new Float32Array(countOf(shape)).fill(0.1), shape);
    for (const filter of ['linear', 'cubic']) {
      const { data } = lw.resize(x, size, { filter, antialias: true });
      assert.ok(
        data.every((value) => Math.abs(value / 0.1 - 1) < 2e-6),
        `${filter} [${shape}]`,
      );
    }
  }
});

test('nearest is exact where floating point is not', () => {
  const [n, m] = [2 ** 21 + 1, 30_011];
  const ramp = new Float32Array(n).map((_, index) => index);
  const expected = range(m).map((i) => reference.nearestIndex(i, n, m));
  assertValues(lw.resize(ramp, m, { filter: 'nearest' }), expected);
  assertValues(lw.resize(f32(-0, NaN), 4, { filter: 'nearest' }), [-0, -0, NaN, NaN]);
});

testEveryBackend('pixels in and out are float32 results, rounded and clamped once', () => {
  const x = randomReal('pixels', [90, 120, 4], 1);
  for (const call of [
    (out) => lw.convolve(x, [-1, 3, -1], { axis: 1, mode: 'same', out }),
    (out) => lw.resize(x, [131, 77], { filter: 'cubic', out }),
    (out) => lw.resize(x, [131, 77], { filter: 'nearest', out }),
  ]) {
    const expected = Uint8ClampedArray.from(call().data);
    assert.deepEqual(call(new Uint8ClampedArray(expected.length)), expected);
  }
});

testEveryBackend('some of the channels of an image resize as a copy of them does', () => {
  for (const stored of ['pixels', 'float32']) {
    for (const home of ['ordinary', 'arena']) {
      const x = relocate(randomReal(stored, [90, 120, 4], 1, 'tame'), { home });
      for (const [view, axis] of [
        [lw.slice(x, 2, 1, 4), [0, 1]],
        [lw.transpose(lw.slice(x, 2, 0, 3), [2, 0, 1]), [1, 2]],
        [lw.unstack(x, 2)[3], [0, 1]],
      ]) {
        for (const filter of ['nearest', 'linear']) {
          const resize = (source) => lw.resize(source, [50, 70], { axis, filter });
          assertSameBits(resize(view), resize(packed(view)));
        }
      }
    }
  }
});

test('out may be the input', () => {
  const x = randomReal('float32', [200, 200], 1, 'tame');
  const options = { axis: 0, mode: 'same' };
  const expected = lw.convolve(x, [1, 2, 1], options);
  assertSameBits(lw.convolve(x, [1, 2, 1], { ...options, out: x }), expected);
});

test('plain arrays take the dtype of the other operand, or of out, or float64', () => {
  assert.deepEqual(lw.convolve([1, 2], f32(1)), f32(1, 2));
  assert.deepEqual(lw.convolve([1, 2], [1]), Float64Array.of(1, 2));
  assert.deepEqual(lw.resize([1, 3], 1, { out: f32(0) }), f32(2));
  assert.deepEqual(lw.convolve(f32(1), lw.tensor(f32(2), [1])).shape, [1]);
  assert.equal(lw.resize(tensorOf('float16', [1, 3]), 1).dtype, 'float16');
  assert.deepEqual(lw.resize(lw.tensor(f32(), [2, 0]), 5).shape, [5, 0]);
});

test('convolve names the cause of each refusal, and leaves out alone', () => {
  const x = f32(1, 2, 3);
  const out = f32(7, 7, 7, 7);
  const square = lw.tensor(f32(1, 2, 3, 4), [2, 2]);
  const refuses = (signal, taps, options, Class, ...words) =>
    assertRefuses(
      () => lw.convolve(signal, taps, { out, ...options }),
      Class,
      'convolve',
      ...words,
    );
  refuses(x, [1, 1], { mode: 'wrap' }, TypeError, 'mode', "'wrap'");
  refuses(x, [1, 1], { edge: 'toString' }, TypeError, 'edge', "'mirror'");
  refuses(x, [1, 1], { step: 0 }, RangeError, 'step');
  refuses(x, [1, 1], { step: 1.5 }, RangeError, 'step');
  refuses(x, [1, 1], { axis: 1 }, RangeError, 'axis 1');
  refuses(x, [1, 1], { axis: null }, TypeError, 'axis');
  refuses(x, [], {}, RangeError, 'taps');
  refuses(x, 2, {}, RangeError, 'taps');
  refuses(x, square, {}, RangeError, 'axis');
  refuses(square, square, { axis: 0 }, RangeError, 'taps');
  refuses(square, square, { axis: [0, -2] }, RangeError, 'twice');
  refuses(Int16Array.of(1, 2, 3), [1, 1], {}, TypeError, 'int16');
  refuses(x, Float64Array.of(1, 1), {}, TypeError, 'float32', 'float64');
  refuses(x, [1], {}, RangeError, 'out');
  const long = lw.broadcastTo(f32(1), [2 ** 21]);
  refuses(long, long, {}, RangeError, 'limit');
  assert.deepEqual(out, f32(7, 7, 7, 7));
  assertRefuses(() => lw.fuse((a) => lw.convolve(a, [1]))(x), TypeError, 'convolve');
});

test('resize names the cause of each refusal', () => {
  const x = f32(1, 2, 3);
  const refuses = (source, size, options, Class, ...words) =>
    assertRefuses(() => lw.resize(source, size, options), Class, 'resize', ...words);
  refuses(x, 0, {}, RangeError, 'size');
  refuses(x, 2.5, {}, RangeError, 'size');
  refuses(x, undefined, {}, TypeError, 'size');
  refuses(x, [1, 2, 3], {}, RangeError, 'size');
  refuses(x, [2, 2], {}, RangeError, 'axis 1');
  refuses(f32(), 2, {}, RangeError, 'empty');
  refuses(x, 2 ** 40, {}, RangeError, 'limit');
  refuses(x, 2, { filter: 'lanczos' }, TypeError, 'filter');
  refuses(x, 2, { antialias: 1 }, TypeError, 'antialias');
  refuses(Uint8Array.of(1), 2, {}, TypeError, 'uint8');
  refuses(x, 2, { out: new Float64Array(2) }, TypeError, 'out');
});
