import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import * as lw from 'lanewise';
import { DTYPES, FLOATS, INTEGERS, TYPES, round, wrap } from './reference/numbers.js';
import { assertRefuses, assertValues } from './support/assertions.js';
import { HOMES, allocate } from './support/homes.js';
import { range, tensorOf, zeros } from './support/tensors.js';
import { edgeValues } from './support/values.js';

test('the result is a tensor if any operand is, else a typed array, else a number', () => {
  const x = Float32Array.of(1, 2);
  assert.deepEqual(lw.add({ data: x, shape: [2] }, x), tensorOf('float32', [2, 4]));
  assert.deepEqual(lw.add(x, [10, 20]), Float32Array.of(11, 22));
  assert.deepEqual(lw.add([1, 2], 0.5), Float64Array.of(1.5, 2.5));
  assert.deepEqual(lw.add([1n, 2n], 1), BigInt64Array.of(2n, 3n));
  assert.deepEqual([lw.add(0.1, 0.2), lw.add(1n, 2n), lw.less(1, 2)], [0.1 + 0.2, 3n, 1]);
});

test('a new result owns its whole buffer, wherever the operands are', () => {
  for (const home of HOMES) {
    for (const length of [0, 5, 50_000]) {
      const { buffer } = lw.neg(allocate(home, Float32Array, length));
      assert.deepEqual(
        [buffer.constructor, buffer.byteLength, buffer.resizable],
        [ArrayBuffer, 4 * length, false],
      );
    }
  }
});

test('changing a result does not change the next one', () => {
  const x = tensorOf('float32', [1, 2]);
  const first = lw.neg(x);
  first.shape[0] = 9;
  first.data.fill(7);
  assert.deepEqual(lw.neg(x), tensorOf('float32', [-1, -2]));
});

test('a tensor that is changed between calls is read again', () => {
  const x = tensorOf('float32', range(6), [2, 3]);
  assertValues(lw.sum(x, { axis: 0 }), [3, 5, 7]);
  x.shape.reverse();
  assertValues(lw.sum(x, { axis: 0 }), [6, 9]);
  x.stride = [1, 3];
  assertValues(lw.sum(x, { axis: 0 }), [3, 12]);
});

test("Buffers, subclasses and another realm's arrays are typed arrays", () => {
  class Liar extends Float32Array {
    get length() {
      return 1000;
    }
  }
  assert.deepEqual(lw.add(Buffer.from([1, 2]), 1), Uint8Array.of(2, 3));
  assert.deepEqual(lw.neg(new Liar([1, 2])), Float32Array.of(-1, -2));
  for (const length of [2, 40_000]) {
    const foreign = runInNewContext(`new Int16Array(${length}).fill(3)`);
    assert.equal(lw.square(foreign, { out: foreign }), foreign);
    assert.equal(lw.sum(foreign), 9 * length);
  }
});

test('dims and type stand for shape and dtype, and the dtype names of scijs are understood', () => {
  assert.deepEqual(
    lw.neg({ data: Int32Array.of(4), dims: [1, 1], type: 'int32' }),
    tensorOf('int32', [-4], [1, 1]),
  );
  const classes = {
    uint8_clamped: Uint8ClampedArray,
    buffer: Uint8Array,
    bigint64: BigInt64Array,
    biguint64: BigUint64Array,
  };
  for (const [dtype, Class] of Object.entries(classes)) {
    assert.equal(Number(lw.sum({ data: new Class(2), shape: [2], dtype })), 0);
  }
});

test('strides may be zero or negative, and an offset lets a tensor use part of its data', () => {
  const data = Int8Array.from(range(6));
  assertValues(lw.abs({ data, shape: [2, 3], stride: [0, -2], offset: 5 }), [5, 3, 1, 5, 3, 1]);
  assertValues(lw.abs({ data, shape: [2], offset: 3 }), [3, 4]);
  assertValues(lw.abs({ data, shape: [], offset: 4 }), [4]);
});

test('a float dtype rounds a number or a bigint once', () => {
  const numbers = [
    ...edgeValues('float64'),
    0.1,
    65519.99,
    65520,
    2 ** -25,
    1 + 2 ** -11 + 2 ** -40,
  ];
  const bigints = [0n, -3n, 2n ** 60n + 2n ** 36n + 1n, -(2n ** 60n + 2n ** 36n + 1n), 10n ** 400n];
  for (const dtype of FLOATS) {
    for (const value of [...numbers, ...bigints]) {
      assertValues(lw.mul(tensorOf(dtype, [1]), value), [round(dtype, value)], { dtype, value });
    }
  }
});

test('an integer dtype takes a number only if it holds it exactly', () => {
  for (const dtype of INTEGERS) {
    const { lowest, highest } = TYPES[dtype];
    const { data } = zeros(dtype, [1]);
    for (const value of [lowest, highest]) assertValues(lw.add(data, value), [wrap(dtype, value)]);
    for (const value of [
      lowest - 1n,
      highest + 1n,
      Number(highest + 1n),
      0.5,
      NaN,
      Infinity,
      [1.5],
    ]) {
      assertRefuses(() => lw.add(data, value), RangeError, 'add', dtype);
    }
  }
});

test('numbers alone take the dtype that out implies', () => {
  for (const dtype of DTYPES) {
    assert.deepEqual(lw.add([1, 2], 3, { out: zeros(dtype, [2]) }), tensorOf(dtype, [4, 5]));
  }
  assert.deepEqual(lw.mulWide(100, 100, { out: new Int16Array(1) }), Int16Array.of(10_000));
  assertRefuses(() => lw.mulWide(200, 1, { out: new Int16Array(1) }), RangeError, 'int8');
});

test('a mask lends no dtype, and an accumulator lends half its width', () => {
  assert.deepEqual(lw.where(Uint8Array.of(9, 0), 0.5, -1), Float64Array.of(0.5, -1));
  assert.deepEqual(lw.mulWideAdd(300, 300, Int32Array.of(1)), Int32Array.of(90_001));
  assertRefuses(() => lw.mulWideAdd(40_000, 1, Int32Array.of(1)), RangeError, 'int16');
});

test("out may be a typed array of the result's length, whatever the result's shape", () => {
  const out = new Float32Array(4);
  assert.equal(lw.add(tensorOf('float32', [1, 2], [2, 1]), [10, 20], { out }), out);
  assertValues(out, [11, 21, 12, 22]);
});

test('a function that is called with more shapes than it remembers stays right', () => {
  for (const length of [...range(40), ...range(40)]) {
    assert.equal(lw.sum(new Float32Array(length).fill(2)), 2 * length);
  }
});

test("a 'bool' tensor is a mask, and a stride that is a method counts as absent", () => {
  const mask = { data: Uint8Array.of(1, 0), dims: [2], type: 'bool' };
  const x = { data: Float32Array.of(3, 4), dims: [2], type: 'float32', stride: () => [1] };
  assert.deepEqual(lw.where(mask, x, 0).data, Float32Array.of(3, 0));
  assert.deepEqual(lw.add(x, x).data, Float32Array.of(6, 8));
  assert.throws(() => lw.neg({ ...x, type: 'bool' }), TypeError);
});
