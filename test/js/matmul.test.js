import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { product } from './reference/matmul.js';
import { TYPES, isBig, round, wrap } from './reference/numbers.js';
import { listOf, oneOf, place, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues, closeTo } from './support/assertions.js';
import { testEveryBackend, withBackend } from './support/backends.js';
import { relocate, watch } from './support/homes.js';
import { broadcastTo, countOf, range, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const f32 = (...values) => Float32Array.from(values);
const square = lw.tensor(f32(1, 2, 3, 4), [2, 2]);

/** The shapes of both factors and of their batch, for each of the driver's ways. */
const SHAPES = [
  [[5, 7], [7, 9], []],
  [[21, 300], [300, 43], []],
  [[6, 40], [40, 1030], []],
  [[9001, 3], [3, 3], []],
  [[50, 101, 4], [4, 2], [50]],
  [[9001, 4], [4], []],
  [[3, 3], [3, 5001], []],
  [[130, 277], [277], []],
  [[277], [277, 600], []],
  [[2, 35], [35, 301], []],
  [[3, 4200], [4200, 18], []],
  [[90, 100], [100, 4], []],
  [[70_001], [70_001], []],
  [[1500, 4, 4], [1500, 4, 4], [1500]],
  [[1500, 3, 2], [1500, 2, 3], [1500]],
  [
    [7, 1, 6, 5],
    [30, 5, 6],
    [7, 30],
  ],
  [
    [3, 5, 2, 33],
    [3, 1, 33, 17],
    [3, 5],
  ],
  [[20], [40, 20, 16], [40]],
  [[90, 1], [1, 100], []],
  [[3, 0], [0, 4], []],
  [[0, 3, 2], [2, 4], [0]],
];

const resultShape = ([a, b, batch]) => [...batch, ...a.slice(-2, -1), ...b.slice(1).slice(-1)];

const FLOAT_DTYPES = [
  ['float32', 'float32'],
  ['float32', 'float32'],
  ['float64', 'float64'],
  ['float16', 'float16'],
  ['float16', 'float32'],
  ['int8', 'float64'],
  ['int16', 'float32'],
];
const INTEGER_DTYPES = [
  ['int8', 'int32'],
  ['int8', 'int32'],
  ['int8', 'int8'],
  ['uint8', 'int16'],
  ['uint8', 'int64'],
  ['int16', 'int32'],
  ['uint16', 'uint32'],
  ['int32', 'int32'],
  ['uint64', 'uint64'],
];

/** Every sum of their products is exact in float32, in any order. */
const smallWholes = (dtype, shape, seed) =>
  tensorOf(
    dtype,
    valuesOf(randomTensor('uint8', shape, seed)).map((value) => (value % 7) - 3),
    shape,
  );

const ACTIVATIONS = [
  [undefined, -Infinity, Infinity],
  ['relu', 0, Infinity],
  ['relu6', 0, 6],
  [[-20, 100], -20, 100],
];

testProperty(
  'a product matches its definition in any home and layout, and nothing else is written',
  90,
  {
    shapes: oneOf(SHAPES),
    dtypes: oneOf([...FLOAT_DTYPES, ...INTEGER_DTYPES]),
    biasAxes: fc.nat(4),
    clamp: oneOf(ACTIVATIONS),
    places: listOf(place, 4),
  },
  ({ shapes, dtypes: [terms, dtype], biasAxes, clamp: [activation, low, high], places, seed }) => {
    const { isFloat } = TYPES[dtype];
    const draw = isFloat ? smallWholes : randomTensor;
    const convert = isFloat ? Number : BigInt;
    const shape = resultShape(shapes);
    const inputs = [draw(terms, shapes[0], seed), draw(terms, shapes[1], seed + 1)];
    if (biasAxes <= shape.length) inputs.push(draw(dtype, shape.slice(biasAxes), seed + 2));
    const addends = inputs[2] && valuesOf(broadcastTo(inputs[2], shape));
    const expected = product(inputs[0], inputs[1], shapes[2], convert).map((sum, at) => {
      const total = (isFloat ? round : wrap)(dtype, sum + convert(addends?.[at] ?? 0));
      const limited = total < low ? low : total > high ? high : total;
      return isBig(dtype) ? BigInt(limited) : limited;
    });
    const moved = inputs.map((input, at) => relocate(input, places[at]));
    const out = relocate(zeros(dtype, shape), places[3]);
    const checkRest = watch(moved, [out]);
    assert.equal(lw.matmul(moved[0], moved[1], { bias: moved[2], activation, dtype, out }), out);
    checkRest();
    assertValues(out, expected, { shapes, terms, dtype });
  },
);

testProperty(
  'the bits of a product depend on neither back end, home nor layout',
  70,
  { shapes: oneOf(SHAPES), dtype: oneOf(['float32', 'float64']), places: listOf(place, 2) },
  ({ shapes, dtype, places, seed }) => {
    const factors = [0, 1].map((at) =>
      tensorOf(
        dtype,
        range(countOf(shapes[at])).map((index) => Math.sin(index + at + seed)),
        shapes[at],
      ),
    );
    assertSameBits(
      lw.matmul(...factors.map((factor, at) => relocate(factor, places[at]))),
      withBackend('wasm', () => lw.matmul(...factors)),
      { shapes },
    );
  },
);

test('two vectors give a number, and anything else a tensor', () => {
  assert.equal(lw.matmul(f32(1, 2), [3, 4]), 11);
  assert.equal(lw.matmul([1n, 2n], [3, 4]), 11n);
  assert.equal(lw.matmul(tensorOf('float16', [0.5, 2]), [3, 4], { bias: 1 }), 10.5);
  assert.equal(lw.matmul([], []), 0);
  assert.deepEqual(lw.matmul(square, [1, 1]), { data: f32(3, 7), shape: [2], dtype: 'float32' });
  assert.deepEqual(lw.matmul([1, 1], square).data, f32(4, 6));
  assert.deepEqual(lw.matmul([1, 2], [3, 4], { out: f32(0) }), f32(11));
});

test('pixels and quantised tensors count as float32, unless the product is of integers', () => {
  const pixels = lw.tensor(Uint8ClampedArray.of(10, 20, 200, 100), [2, 2]);
  const quantized = { data: Int8Array.of(2, 4), shape: [2], scale: 0.5, zeroPoint: 1 };
  assert.deepEqual(lw.matmul(pixels, [0.5, 0.25]).data, f32(10, 125));
  assert.deepEqual(lw.matmul(pixels, quantized).data, f32(35, 250));
  assert.deepEqual(lw.matmul(pixels, Uint8Array.of(1, 2)).data, Float64Array.of(50, 400));
  assert.deepEqual(lw.matmul(pixels, [1, 2], { dtype: 'int32' }).data, Int32Array.of(50, 400));
  const out = new Uint8ClampedArray(2);
  assertValues([...lw.matmul(pixels, [1, 2], { bias: Uint8ClampedArray.of(1), out })], [51, 255]);
});

testEveryBackend('an activation treats NaN, zeros and bounds as that of add does', () => {
  const values = f32(NaN, -Infinity, Infinity, -1, 0, 7);
  for (const activation of ['relu', 'relu6', [-0, 0], [-1, -0], [NaN, 1], [2, 1]]) {
    const result = lw.matmul(lw.tensor(values, [6, 1]), [1], { activation });
    assertSameBits(result, lw.add(values, 0, { activation }), { activation });
  }
  const big = [2n ** 62n + 1n];
  assert.equal(lw.matmul(big, [1], { activation: [-Infinity, 2n ** 62n] }), 2n ** 62n);
  assert.equal(lw.matmul(big, [1], { activation: [0, 2n ** 70n] }), big[0]);
});

testEveryBackend('large products of int16 are exact at odd depths, with b either way round', () => {
  for (const depth of [255, 257, 300]) {
    const a = randomTensor('int16', [7, depth], 1);
    const upright = randomTensor('int16', [depth, 43], 2);
    for (const b of [upright, lw.transpose(randomTensor('int16', [43, depth], 3))]) {
      const expected = product(a, b, [], BigInt).map((sum) => wrap('int32', sum));
      assertValues(lw.matmul(a, b, { dtype: 'int32' }), expected, { depth });
    }
  }
});

testEveryBackend('a NaN reaches only its own row or column', () => {
  for (const [rows, depth, columns] of [
    [9, 3, 3],
    [9, 5, 11],
    [2, 21, 19],
    [19, 21, 2],
  ]) {
    const [a, b] = [
      [rows, depth],
      [depth, columns],
    ].map((shape) => zeros('float32', shape));
    a.data[depth] = b.data[columns] = NaN;
    const isSpoilt = (at) => at % columns === 0 || Math.floor(at / columns) === 1;
    assertValues(
      lw.matmul(a, b),
      range(rows * columns).map((at) => (isSpoilt(at) ? NaN : 0)),
    );
  }
});

testEveryBackend('long sums stay accurate, and those of bytes exact', () => {
  for (const [width, depth] of [
    [1, 100_000],
    [5, 100_000],
    [1, 3_000_000],
  ]) {
    const tenths = lw.broadcastTo(f32(0.1), [width, depth]);
    const sums = lw.matmul(tenths, lw.broadcastTo(f32(1), [depth, width]));
    assertValues(sums, Array(width * width).fill(depth / 10), { accepts: closeTo(1e-5) });
  }
  for (const length of [33_025, 33_026]) {
    const bytes = new Uint8Array(length).fill(255);
    assert.equal(lw.matmul(bytes, bytes), length * 255 ** 2);
  }
});

test('out may be a factor or the bias', () => {
  for (const count of [2, 30_000]) {
    const points = lw.tensor(Float32Array.from(range(2 * count)), [count, 2]);
    const expected = lw.matmul(points, square, { bias: points });
    assertSameBits(lw.matmul(points, square, { bias: points, out: points }), expected);
  }
});

test('factors that do not multiply are refused', () => {
  const out = f32(5, 5, 5, 5);
  const refuses = (a, b, options, ...rest) =>
    assertRefuses(() => lw.matmul(a, b, { out, ...options }), ...rest, 'matmul');
  const bytes = lw.tensor(new Int8Array(4), [2, 2]);
  const batch = (length) => lw.broadcastTo(square, [length, 2, 2]);
  const huge = lw.broadcastTo(f32(1), [20_000, 20_000]);
  refuses(square, [1, 2, 3], {}, RangeError, '[2, 2]', '[3]');
  refuses(square, 2, {}, RangeError, '[]');
  refuses(2, 2, {}, RangeError, '[]');
  refuses(batch(2), batch(3), {}, RangeError, 'broadcast');
  refuses(square, [1, 2], {}, RangeError, 'out');
  refuses(huge, huge, {}, RangeError, 'limit');
  refuses(square, bytes, {}, TypeError, 'float32', 'int8');
  refuses(bytes, bytes, {}, TypeError, 'float64');
  refuses(bytes, [0.5, 1], {}, RangeError, '0.5');
  refuses(square, square, { dtype: 'int32' }, TypeError, 'int32');
  refuses(square, square, { bias: [1, 2, 3] }, RangeError, 'bias');
  refuses(square, square, { bias: batch(1) }, RangeError, 'bias');
  refuses(square, square, { bias: bytes }, TypeError, 'bias', 'int8');
  refuses(square, square, { activation: 'gelu' }, TypeError, 'gelu');
  refuses(bytes, bytes, { dtype: 'int32', activation: [0, 0.5] }, RangeError, '0.5');
  refuses(square, square, { axis: 0 }, TypeError, 'axis');
  assertRefuses(() => lw.fuse((x) => lw.matmul(x, x))(square), TypeError, "can't be traced");
  const bounded = lw.fuse((x) => lw.matmul([1], [1], { activation: [0, x] }));
  assertRefuses(() => bounded(1), TypeError, "can't be traced");
  assertValues(out, [5, 5, 5, 5]);
});
