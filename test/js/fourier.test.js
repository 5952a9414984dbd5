import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import * as reference from './reference/fourier.js';
import { listOf, oneOf, place, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { onEveryBackend, withBackend } from './support/backends.js';
import { relocate, watch } from './support/homes.js';
import { runIsolated } from './support/process.js';
import { countOf, range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const NAMES = ['fft', 'ifft', 'rfft', 'irfft'];
const EPSILONS = { float32: 2 ** -23, float64: 2 ** -52 };
const DTYPES = Object.keys(EPSILONS);

const noise = (dtype, shape, seed = 1) => randomTensor(dtype, shape, seed, 'tame');

const inputRow = (name, length) =>
  name === 'rfft' ? [length] : [name === 'irfft' ? Math.floor(length / 2) + 1 : length, 2];

const optionsFor = (name, length) => (name === 'irfft' ? { length } : {});

function assertNear(result, expected, context) {
  const actual = valuesOf(result);
  assert.equal(actual.length, expected.length, context);
  const error = Math.hypot(...actual.map((value, at) => value - expected[at]));
  assert.ok(error <= 8 * EPSILONS[result.dtype] * Math.hypot(...expected), context);
}

test('every length up to 300 matches a naive transform, with the same bits on every back end', () => {
  for (let length = 1; length <= 300; length++) {
    for (const name of NAMES) {
      const narrow = noise('float32', inputRow(name, length), length);
      const expected = reference[name](valuesOf(narrow), length);
      for (const x of [narrow, tensorOf('float64', valuesOf(narrow), narrow.shape)]) {
        const context = `${name} of ${length} in ${x.dtype}`;
        const call = () => lw[name](x, optionsFor(name, length));
        const result = call();
        assertNear(result, expected, context);
        onEveryBackend(() => assert.deepEqual(call(), result, context));
      }
    }
  }
});

testProperty(
  'a row in any batch, home and layout has the bits that it has alone',
  150,
  {
    name: oneOf(NAMES),
    dtype: oneOf(DTYPES),
    length: fc.oneof(fc.integer({ min: 1, max: 80 }), oneOf([400, 441, 512, 1009, 2018, 9000])),
    outer: oneOf([[], [], [1], [3], [2, 2], [0]]),
    size: oneOf([1, 300, 6000, 20_000]),
    hasWindow: fc.boolean(),
    places: listOf(place, 3),
  },
  ({ name, dtype, length, outer, size, hasWindow, places, seed, kind }) => {
    const row = inputRow(name, length);
    const batch = [...outer, Math.ceil(size / length / (countOf(outer) || 1))];
    const x = randomTensor(dtype, [...batch, ...row], seed, kind);
    const options = optionsFor(name, length);
    if (name === 'rfft' && hasWindow) options.window = noise(dtype, [length], seed);
    const expected = withBackend('wasm', () => lw[name](x, options));
    const rows = countOf(batch);
    for (const index of rows ? [seed % rows, rows - 1] : []) {
      const rowOf = ({ data }) =>
        data.slice((index * data.length) / rows, ((index + 1) * data.length) / rows);
      assertSameBits(lw[name]({ data: rowOf(x), shape: row }, options), rowOf(expected));
    }

    const moved = relocate(x, places[0]);
    const out = relocate(zeros(dtype, expected.shape), places[1]);
    if (options.window) options.window = relocate(options.window, places[2]);
    const checkRest = watch([moved, options.window ?? moved], [out]);
    assert.equal(lw[name](moved, { ...options, out }), out);
    checkRest();
    assertSameBits(out, expected);
    if (name === 'fft' || name === 'ifft') {
      assertSameBits(lw[name](moved, { out: moved }), expected);
    }
  },
);

test('a window gives the bits of a product, on frames that overlap', () => {
  const audio = noise('float32', [40_000]);
  for (const length of [1, 2, 7, 400, 401, 422]) {
    const frames = lw.windows(audio, length, { step: 160 });
    const window = noise('float32', [length], 2);
    assertSameBits(lw.rfft(frames, { window }), lw.rfft(lw.mul(frames, window)), { length });
  }
});

test('the imaginary parts that a real signal lacks are 0, and are ignored', () => {
  for (const length of [1, 2, 8, 9, 37, 74]) {
    const z = lw.rfft(noise('float64', [length]));
    const expected = lw.irfft(z, { length });
    for (const at of length % 2 ? [1] : [1, length + 1]) {
      assert.equal(z.data[at], 0);
      z.data[at] = NaN;
    }
    assertSameBits(lw.irfft(z, { length }), expected);
  }
});

test('results are tensors, and out may be a typed array that overlaps the input', () => {
  const spectrum = tensorOf('float64', [10, 0, -2, 2, -2, 0], [3, 2]);
  const accepts = (a, b) => a === b;
  assert.deepEqual(lw.irfft(spectrum), tensorOf('float64', [1, 2, 3, 4]));
  const out = Float64Array.of(0, 1, 2, 3, 4, 0);
  assert.equal(lw.rfft(out.subarray(1, 5), { out }), out);
  assertValues(out, spectrum, { accepts });
  assert.deepEqual(lw.rfft(zeros('float32', [0, 6])).shape, [0, 4, 2]);
});

test('float16, quantised data and pixels are transformed in float32, and lists borrow a dtype', () => {
  const values = [3, 1, 4, 1, 5, 9];
  const floats = Float32Array.from(values);
  const expected = lw.rfft(floats, { window: floats });
  const quantised = lw.quantize(floats, { scale: 0.5, zeroPoint: 3 });
  const halves = tensorOf('float16', values);
  for (const other of [halves, quantised, Uint8ClampedArray.from(values), values]) {
    assertSameBits(lw.rfft(other, { window: floats }), expected);
    assertSameBits(lw.rfft(floats, { window: other }), expected);
  }
  assertSameBits(lw.rfft(values), lw.rfft(Float64Array.from(values)));
  assertSameBits(lw.rfft(values, { out: new Float32Array(8) }), lw.rfft(floats));
  assertSameBits(lw.fft(lw.reshape(quantised, [3, 2])), lw.fft(lw.tensor(floats, [3, 2])));
  assertValues(lw.irfft(lw.rfft(floats), { out: new Uint8ClampedArray(6) }), values);
});

test('bad input is refused with its cause', () => {
  const x = new Float32Array(4);
  const z = zeros('float32', [3, 2]);
  const tooLong = lw.broadcastTo(x.subarray(0, 2), [2 ** 24 + 1, 2]);
  assertRefuses(() => lw.fft(x), RangeError, 'fft', '[..., n, 2]', '[4]');
  assertRefuses(() => lw.ifft([1, 2]), RangeError, 'ifft', '[2]');
  assertRefuses(() => lw.irfft(zeros('float32', [2, 3])), RangeError, '[2, 3]');
  assertRefuses(() => lw.rfft(1), RangeError, 'rfft', '[]');
  assertRefuses(() => lw.rfft([]), RangeError, 'length', 'not 0');
  assertRefuses(() => lw.fft(tooLong), RangeError, '16777216', '16777217');
  assertRefuses(() => lw.rfft(zeros('float32', Array(8).fill(1))), RangeError, '8 axes');
  assertRefuses(() => lw.irfft(z, { length: 6 }), RangeError, '4 or 5', '6');
  assertRefuses(() => lw.irfft(z, { length: '4' }), TypeError, 'length');
  assertRefuses(() => lw.irfft(zeros('float32', [1, 2])), RangeError, 'not 0');
  assertRefuses(() => lw.rfft(x, { window: [1, 2] }), RangeError, 'window of length 4');
  assertRefuses(() => lw.rfft(x, { window: new Float64Array(4) }), TypeError, 'float64');
  assertRefuses(() => lw.rfft(new Int16Array(4)), TypeError, 'int16', 'cast');
  assertRefuses(() => lw.fft(zeros('float16', [3, 2])), TypeError, 'float16');
  assertRefuses(() => lw.rfft(x, { out: new Float64Array(6) }), TypeError, 'out');
  assertRefuses(() => lw.rfft(x, { out: x }), RangeError, '[3, 2]');
  assertRefuses(() => lw.fft(z, { window: x }), TypeError, 'window');
  assertRefuses(() => lw.fuse((a) => lw.rfft(a))(x), TypeError, 'rfft');
});

test('more lengths than the cache holds leave each its own tables', () => {
  const x = noise('float64', [1600]).data;
  for (const length of [...range(1100), ...range(50)].map((index) => index + 500)) {
    const part = x.subarray(0, length);
    assertNear(lw.irfft(lw.rfft(part), { length }), [...part], `length ${length}`);
  }
});

test('a round of a few lengths, long ones too, soon makes no tables', () => {
  const counts = runIsolated((lw) => {
    let made = 0;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      get exports() {
        const all = super.exports;
        const makeTables = (...list) => all.makeTables(...list) || (made++, 0);
        return all.makeTables ? { ...all, makeTables } : all;
      }
    };
    const round = (lengths) => {
      made = 0;
      for (const length of lengths) lw.rfft(new Float64Array(length));
      return made;
    };
    const long = [400, 65_536, 96_000, 88_200, 30_011];
    const short = [400, 512, 1009];
    return [short, short, long, long, long, long, long].map(round);
  });
  assert.deepEqual([counts[0], counts[1], counts.at(-1)], [3, 0, 0]);
});
