import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { KERNELS } from './reference/elementwise.js';
import { DTYPES, cast, fromHalfBits, quantize } from './reference/numbers.js';
import { REDUCTIONS } from './reference/reductions.js';
import { assertSameBits, assertValues } from './support/assertions.js';
import { onEveryBackend, testEveryBackend } from './support/backends.js';
import { asTensor, bare, range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { edgeValues, randomTensor } from './support/values.js';

const QUANTIZATIONS = [
  { dtype: 'uint8', scale: 0.1, zeroPoint: 131 },
  { dtype: 'int8', scale: 0.5, zeroPoint: -7 },
];

const FLOAT32_KERNELS = KERNELS.filter(
  ({ dtype, name }) => dtype === 'float32' && name !== 'where',
);

const realValues = ({ data, scale, zeroPoint }) =>
  Float32Array.from(data, (q) => (q - zeroPoint) * Math.fround(scale));

for (const from of DTYPES) {
  test(`cast rounds or saturates ${from} to every dtype`, () => {
    const nearLimits = DTYPES.flatMap(edgeValues).map((value) => cast(from, value));
    const values = [...nearLimits, ...valuesOf(randomTensor(from, [500], 1))];
    const x = bare(tensorOf(from, values));
    for (const to of DTYPES) {
      const expected = values.map((value) => cast(to, value));
      onEveryBackend(() => {
        const result = lw.cast(x, to);
        assert.equal(asTensor(result).dtype, to);
        assertValues(result, expected, { from, to, inputs: [values] });
      });
    }
  });
}

testEveryBackend('cast rounds once, where rounding twice would land on a tie', () => {
  assertValues(lw.cast(Float64Array.of(1 + 2 ** -11 + 2 ** -40), 'float16'), [1 + 2 ** -10]);
  assertValues(lw.cast(BigInt64Array.of(2n ** 60n + 2n ** 36n + 1n), 'float32'), [
    2 ** 60 + 2 ** 37,
  ]);
});

test('cast to the same dtype copies', () => {
  const x = Int16Array.of(1, 2);
  const copy = lw.cast(x, 'int16');
  assert.deepEqual(copy, x);
  assert.notEqual(copy.buffer, x.buffer);
});

testEveryBackend('every float16 value survives a trip through float32', () => {
  const halves = { data: Uint16Array.from(range(65536)), shape: [65536], dtype: 'float16' };
  const wide = lw.cast(halves, 'float32');
  assertValues(wide, range(65536).map(fromHalfBits));
  assertValues(lw.cast(wide, 'float16'), halves);
});

test('cast to float16 gives a tensor of raw bits', () => {
  const expected = { data: Uint16Array.of(0x3c00, 0xc000), shape: [2], dtype: 'float16' };
  assert.deepEqual(lw.cast(Float32Array.of(1, -2), 'float16'), expected);
});

test(
  'a float16 result is stored as its first float16 operand is',
  { skip: !globalThis.Float16Array },
  () => {
    const { Float16Array } = globalThis;
    const native = Float16Array.of(1, 2);
    const raw = tensorOf('float16', [3, 4]);
    assert.deepEqual(lw.add(native, 1), Float16Array.of(2, 3));
    assert.deepEqual(lw.add(native, raw).data, Float16Array.of(4, 6));
    assert.deepEqual(lw.add(raw, native), tensorOf('float16', [4, 6]));
    assert.deepEqual(
      lw.cast([0.5, 8], 'float16', { out: new Float16Array(2) }),
      Float16Array.of(0.5, 8),
    );
    assert.deepEqual(lw.neg(lw.arena(64).from(native)), Float16Array.of(-1, -2));
  },
);

testEveryBackend('quantize rounds ties to even, saturates and sends NaN to the zero point', () => {
  const ties = range(40).map((step) => (step - 20) / 4);
  const x = Float32Array.from([
    ...ties,
    ...edgeValues('float32'),
    ...randomTensor('float32', [300], 1).data,
  ]);
  for (const parameters of QUANTIZATIONS) {
    const { data, ...fields } = lw.quantize(x, parameters);
    assert.deepEqual(fields, {
      ...parameters,
      shape: [x.length],
      scale: Math.fround(parameters.scale),
    });
    assertValues(
      data,
      [...x].map((value) => quantize(value, parameters)),
      { parameters, inputs: [x] },
    );
  }
});

test('quantize defaults to uint8 with a zero point of 0', () => {
  const expected = {
    data: Uint8Array.of(0, 3),
    shape: [2],
    dtype: 'uint8',
    scale: 2,
    zeroPoint: 0,
  };
  assert.deepEqual(lw.quantize(Float32Array.of(-4, 6), { scale: 2 }), expected);
});

testEveryBackend('dequantize and cast give the real values', () => {
  for (const parameters of QUANTIZATIONS) {
    const q = { ...tensorOf(parameters.dtype, range(256)), ...parameters };
    assert.deepEqual(lw.dequantize(q), { data: realValues(q), shape: [256], dtype: 'float32' });
    assertValues(
      lw.cast(q, 'int16'),
      [...realValues(q)].map((value) => cast('int16', value)),
    );
  }
});

testEveryBackend('a quantised operand counts as float32 in every function', () => {
  const quantised = range(3).map((seed) => {
    const parameters = QUANTIZATIONS[seed % 2];
    return { ...randomTensor(parameters.dtype, [77], seed), ...parameters };
  });
  const arities = [
    ...FLOAT32_KERNELS.map(({ name, inputs }) => [name, inputs.length]),
    ...[...REDUCTIONS, 'softmax'].map((name) => [name, 1]),
    ['dot', 2],
  ];
  for (const [name, arity] of arities) {
    const inputs = quantised.slice(0, arity);
    assertSameBits(lw[name](...inputs), lw[name](...inputs.map(realValues)), { name });
  }
  assertSameBits(lw.topk(quantised[0], 5).values, lw.topk(realValues(quantised[0]), 5).values);
});

testEveryBackend('a quantised out quantises any float32 result', () => {
  const x = randomTensor('float32', [9, 11], 1, 'gappy');
  const calls = [
    (options) => lw.mul(x, 7, options),
    (options) => lw.sub(x, 1, { ...options, activation: 'relu' }),
    (options) => lw.sum(x, { ...options, axis: 0, skipNaN: true }),
    (options) => lw.variance(x, { ...options, axis: 1 }),
    (options) => lw.softmax(x, options),
  ];
  for (const call of calls) {
    for (const parameters of QUANTIZATIONS) {
      const real = call({});
      const out = { ...zeros(parameters.dtype, real.shape), ...parameters };
      const expected = valuesOf(real).map((value) => quantize(value, parameters));
      assertValues(call({ out }), expected, { call: `${call}`, parameters });
    }
  }
});

testEveryBackend('pixels compute in float32, round ties to even and saturate', () => {
  const pixels = Uint8ClampedArray.from(range(256));
  const expected = pixels.map((value) => value * 1.5);
  assert.deepEqual(
    lw.mul(pixels, 1.5),
    Float32Array.from(pixels, (value) => value * 1.5),
  );
  assert.deepEqual(lw.mul(pixels, 1.5, { out: pixels }), expected);
});

test('pixels are plain uint8 in integer functions, masks, casts and reductions', () => {
  const pixels = Uint8ClampedArray.of(0, 200, 255);
  assertValues(lw.shiftLeft(pixels, 1), [0, 144, 254]);
  assert.deepEqual(lw.where(pixels, Int8Array.of(1), 2), Int8Array.of(2, 1, 1));
  assert.deepEqual(lw.cast(pixels, 'int8'), Int8Array.of(0, 127, 127));
  assert.equal(lw.max(pixels, { axis: 0 }).dtype, 'uint8');
  assertValues(lw.add(Uint8Array.of(1, 2, 250), 10, { out: pixels }), [11, 12, 4]);
});

test('a clamped out takes a float32 result from any function', () => {
  const pixels = Uint8ClampedArray.of(1, 2, 200, 255);
  const into = (length) => ({ out: new Uint8ClampedArray(length) });
  const pairs = { axis: 1, dtype: 'float32', ...into(2) };
  assert.deepEqual([...lw.mean(lw.tensor(pixels, [2, 2]), pairs)], [2, 228]);
  assert.deepEqual([...lw.sum(Float32Array.of(200, 99.5), into(1))], [255]);
  assert.deepEqual([...lw.cast(Float32Array.of(2.5, -3), 'float32', into(2))], [2, 0]);
  assert.deepEqual([...lw.softmax(pixels, into(4))], [0, 0, 0, 1]);
  assert.deepEqual(lw.logSoftmax(pixels), lw.logSoftmax(Float32Array.from(pixels)));
});
