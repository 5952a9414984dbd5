import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { DTYPES, FLOATS } from './reference/numbers.js';
import { logSoftmax, ranking, softmax } from './reference/reductions.js';
import { assertValues, withinUlp } from './support/assertions.js';
import { onEveryBackend, testEveryBackend } from './support/backends.js';
import { range, slicesOf, tensorOf } from './support/tensors.js';
import { randomTensor } from './support/values.js';

function checkTopk(x, k, options) {
  const { axis, largest } = options;
  const slices = slicesOf(x, [axis]);
  const indices = slices.map((slice) => ranking(slice, largest).slice(0, k));
  const values = indices.flatMap((best, at) => best.map((index) => slices[at][index]));
  const context = { dtype: x.dtype, shape: x.shape, k, options };
  onEveryBackend(() => {
    const result = lw.topk(x, k, options);
    assert.deepEqual(result.values.shape, x.shape.with(axis, k));
    assert.deepEqual([result.values.dtype, result.indices.dtype], [x.dtype, 'int32']);
    assertValues(slicesOf(result.indices, [axis]).flat(), indices.flat(), context);
    assertValues(slicesOf(result.values, [axis]).flat(), values, context);
  });
}

testEveryBackend('softmax matches its reference along every axis', () => {
  for (const dtype of FLOATS) {
    for (const shape of [[1], [1500], [70, 3], [5, 37, 6], [0, 4]]) {
      const x = randomTensor(dtype, shape, 1, 'tame');
      const accepts = withinUlp(dtype, { ulp: 24 });
      for (const axis of shape.keys()) {
        const actual = slicesOf(lw.softmax(x, { axis }), [axis]).flat();
        assertValues(actual, slicesOf(x, [axis]).flatMap(softmax), { dtype, shape, axis, accepts });
      }
    }
  }
});

testEveryBackend(
  'softmax is stable for large inputs, and a slice with no finite peak is NaN',
  () => {
    const rows = [
      [60000, 60000],
      [-Infinity, 1],
      [NaN, 1],
      [Infinity, 1],
      [-Infinity, -Infinity],
    ];
    for (const dtype of FLOATS) {
      const expected = [0.5, 0.5, 0, 1, ...Array(6).fill(NaN)];
      assertValues(lw.softmax(tensorOf(dtype, rows.flat(), [5, 2])), expected, { dtype });
    }
  },
);

testEveryBackend('logSoftmax matches its reference along every axis', () => {
  for (const dtype of FLOATS) {
    for (const shape of [[1], [1500], [70, 3], [5, 37, 6], [0, 4]]) {
      const x = randomTensor(dtype, shape, 1, 'tame');
      const accepts = withinUlp(dtype, { ulp: 4, isAbsolute: true });
      for (const axis of shape.keys()) {
        const actual = slicesOf(lw.logSoftmax(x, { axis }), [axis]).flat();
        const expected = slicesOf(x, [axis]).flatMap(logSoftmax);
        assertValues(actual, expected, { dtype, shape, axis, accepts });
      }
    }
  }
});

testEveryBackend('logSoftmax is finite where softmax underflows, and has its rules for NaN', () => {
  const rows = [
    [60000, 0],
    [-Infinity, 1],
    [NaN, 1],
    [Infinity, 1],
    [-Infinity, -Infinity],
  ];
  for (const dtype of FLOATS) {
    const expected = [0, -60000, -Infinity, 0, ...Array(6).fill(NaN)];
    assertValues(lw.logSoftmax(tensorOf(dtype, rows.flat(), [5, 2])), expected, { dtype });
  }
});

test('softmax and topk return the kind of array that they were given', () => {
  assert.deepEqual(lw.softmax(Float32Array.of(3, 3)), Float32Array.of(0.5, 0.5));
  assert.deepEqual(lw.logSoftmax(Float32Array.of(3)), Float32Array.of(0));
  const expected = { values: Int8Array.of(9, 4), indices: Int32Array.of(1, 0) };
  assert.deepEqual(lw.topk(Int8Array.of(4, 9, 1), 2), expected);
});

for (const largest of [true, false]) {
  test(`topk ranks NaN first and ties by index, with largest ${largest}`, () => {
    for (const dtype of DTYPES) {
      for (const k of [0, 1, 10, 256, 257, 700])
        checkTopk(randomTensor(dtype, [700], k), k, { axis: 0, largest });
      for (const axis of range(3))
        checkTopk(randomTensor(dtype, [4, 19, 3], 1), 3, { axis, largest });
    }
  });

  test(`topk handles sorted and constant input, with largest ${largest}`, () => {
    const x = tensorOf(
      'float32',
      [...range(5000), ...range(5000).reverse(), ...Array(5000).fill(1)],
      [3, 5000],
    );
    for (const k of [5, 300]) checkTopk(x, k, { axis: 1, largest });
  });
}

test('topk finds elements that only tie with the best of other parts of a long row', () => {
  for (const dtype of ['float32', 'float64', 'int32']) {
    for (const length of [160, 512, 513, 2100]) {
      const rows = [() => 7, (at) => at % 16, (at) => at % 37, (at) => at >> 4, (at) => 9 - at];
      const values = rows.flatMap((valueAt) => range(length).map(valueAt));
      const x = tensorOf(dtype, values, [rows.length, length]);
      for (const k of [1, 8, 10, 32]) checkTopk(x, k, { axis: 1, largest: length !== 512 });
    }
  }
});

test('topk writes into the values and indices of out, and returns it', () => {
  const out = { values: new Float32Array(2), indices: new Uint8Array(2) };
  assert.equal(lw.topk(Float32Array.of(4, 9, 1), 2, { out }), out);
  assert.deepEqual(out, { values: Float32Array.of(9, 4), indices: Uint8Array.of(1, 0) });
});

testEveryBackend('skipNaN ranks NaN after every number, in both directions', () => {
  for (const length of [7, 40, 300, 3000]) {
    const numbers = [-Infinity, 2, Infinity];
    const x = new Float32Array(length).fill(NaN);
    x.set(numbers, length - 4);
    const [low, middle, high] = numbers.map((number) => x.indexOf(number));
    const best = (largest) => [...lw.topk(x, 5, { skipNaN: true, largest }).indices];
    assert.deepEqual(best(true), [high, middle, low, 0, 1], `of ${length}`);
    assert.deepEqual(best(false), [low, middle, high, 0, 1], `of ${length}`);
  }
});
