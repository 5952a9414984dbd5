import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { assertRefuses, assertValues } from './support/assertions.js';
import { range, tensorOf, valuesOf } from './support/tensors.js';

const data = Float32Array.from(range(24));
const cube = { data, shape: [2, 3, 4], dtype: 'float32' };

test('tensor gives data a shape that must fill it', () => {
  assert.deepEqual(lw.tensor(data, [2, 3, 4]), cube);
  assertRefuses(() => lw.tensor(data, [5, 5]), RangeError, 'tensor', '[5, 5]');
});

test('reshape works out one length of -1', () => {
  assert.deepEqual(lw.reshape(cube, [4, -1]).shape, [4, 6]);
  assertValues(lw.reshape(lw.slice(cube, 0, 1), [-1]), range(24).slice(12));
  for (const shape of [[-1, -1], [5, -1], [-2, -12], [0, -1], [25]]) {
    assertRefuses(() => lw.reshape(cube, shape), RangeError, 'reshape');
  }
});

test('reshape of a view that is not row-major points to cast', () => {
  assertRefuses(() => lw.reshape(lw.transpose(cube), [24]), RangeError, 'cast');
});

test('transpose reverses the axes, or orders them as it is told', () => {
  assert.deepEqual(lw.transpose(cube), {
    ...cube,
    shape: [4, 3, 2],
    stride: [1, 4, 12],
    offset: 0,
  });
  assert.deepEqual(lw.transpose(cube, [1, -1, 0]).stride, [4, 1, 12]);
  for (const axes of [
    [0, 1],
    [0, 1, 1],
    [0, 1, 3],
  ]) {
    assertRefuses(() => lw.transpose(cube, axes), RangeError, 'transpose');
  }
});

test("slice follows Python's rules", () => {
  const x = data.subarray(0, 6);
  const cases = [
    [[], [0, 1, 2, 3, 4, 5]],
    [[2], [2, 3, 4, 5]],
    [[-2], [4, 5]],
    [
      [1, -1, 2],
      [1, 3],
    ],
    [
      [-99, 99, 4],
      [0, 4],
    ],
    [[4, 2], []],
    [[6], []],
    [
      [undefined, undefined, -1],
      [5, 4, 3, 2, 1, 0],
    ],
    [
      [99, 1, -2],
      [5, 3],
    ],
    [
      [2, -99, -1],
      [2, 1, 0],
    ],
    [[-99, undefined, -1], []],
    [[1, undefined, 2 ** 52], [1]],
  ];
  for (const [bounds, expected] of cases) {
    assertValues(lw.abs(lw.slice(x, 0, ...bounds)), expected, { bounds });
  }
  assertRefuses(() => lw.slice(x, 0, 0, 1, 0), RangeError, 'step');
  assertRefuses(() => lw.slice(x, 1), RangeError, 'axis');
  assertRefuses(() => lw.slice(x, 0, 0.5), RangeError, 'start');
});

test('views of views compose', () => {
  const view = lw.slice(lw.transpose(lw.slice(cube, -1, 3, 0, -2)), 1, 1, 2);
  assert.deepEqual(view.shape, [2, 1, 2]);
  assert.deepEqual(valuesOf(view), [7, 19, 5, 17]);
});

test('views share their data and keep dtype and quantisation', () => {
  const quantised = { ...tensorOf('int8', range(4)), scale: 0.5, zeroPoint: 3 };
  for (const x of [quantised, tensorOf('float16', range(4))]) {
    for (const view of [lw.reshape(x, [2, 2]), lw.transpose(x), lw.slice(x, 0, 1)]) {
      assert.equal(view.data, x.data);
      assert.deepEqual([view.dtype, view.scale, view.zeroPoint], [x.dtype, x.scale, x.zeroPoint]);
    }
  }
});
