// The rules that the algorithms share with the element-wise functions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { assertRefuses, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { range } from './support/tensors.js';
import { randomTensor } from './support/values.js';

/** Each gives as many elements as `x` has. */
const MOVES = {
  take: (x, out) => lw.take(x, range(x.length).reverse(), { out }),
  takeByBytes: (x, out) => lw.take(x, Uint8Array.from(range(x.length)), { out }),
  compress: (x, out) => lw.compress(new Uint8Array(x.length).fill(1), x, { out }),
  sort: (x, out) => lw.sort(x, { out }),
  concat: (x, out) => lw.concat([x.slice(1), x.slice(0, 1)], { out }),
  stack: (x, out) => lw.stack([x], { axis: 1, out }),
};

testEveryBackend('a clamped or quantised out takes float32 elements that are only moved', () => {
  for (const [name, move] of Object.entries(MOVES)) {
    for (const length of [5, 40_000]) {
      const x = lw.mul(randomTensor('float32', [length], 1, 'gappy').data, 200);
      const floats = move(x, new Float32Array(length));
      const pixels = move(x, new Uint8ClampedArray(length));
      assertValues(pixels.data ?? pixels, [...Uint8ClampedArray.from(floats)], { name, length });
      if (name === 'compress') continue;
      const expected = lw.quantize(floats, { scale: 3, zeroPoint: 9, dtype: 'int8' });
      const shape = name === 'stack' ? [length, 1] : [length];
      const out = { ...expected, shape, data: new Int8Array(length) };
      assertValues(move(x, out).data, expected.data, { name, length });
    }
  }
});

test('a plain array that is only moved takes the dtype of out', () => {
  for (const [name, move] of Object.entries(MOVES)) {
    for (const Class of [Int16Array, Float32Array, Uint8ClampedArray]) {
      const expected = move(Class.of(3, 1, 2), new Class(3));
      assert.deepEqual(move([3, 1, 2], new Class(3)), expected, name);
    }
  }
});

testEveryBackend("a plain factor takes matmul's dtype, as it does in dot", () => {
  assert.equal(lw.matmul(Float32Array.of(1), [0.1], { dtype: 'float64' }), 0.1);
  assert.equal(lw.matmul([1.5, 2], Uint8Array.of(1, 2), { dtype: 'float32' }), 5.5);
  const rows = lw.tensor(new Int8Array(200).fill(-100), [5, 40]);
  for (const dtype of ['int32', 'int64', 'float32', 'float64']) {
    const { data } = lw.matmul(rows, Array(40).fill(70_000), { dtype });
    assertValues([...data].map(Number), Array(5).fill(-280_000_000), { dtype });
  }
});

test('a result that its dtype cannot hold is refused before any pass over the input', () => {
  const zeros = lw.broadcastTo(Uint8Array.of(0), [2 ** 36]);
  assertRefuses(() => lw.nonzero(zeros), RangeError, 'nonzero', 'int32');
  assertRefuses(() => lw.compress(zeros, zeros, { out: new Int8Array(1) }), TypeError, 'int8');
  assertRefuses(() => lw.bincount(zeros), RangeError, 'bincount', 'int32');
});

test('an index in a plain array that is no integer is named, with its position', () => {
  assertRefuses(() => lw.take([1, 2], [0, 1.5]), RangeError, 'take', '1.5', 'position 1');
  assertRefuses(() => lw.bincount([1e30]), RangeError, 'bincount', '1e+30', 'position 0');
});

test("a subclass's constructor has no say in where a result goes", () => {
  class Counts extends Int32Array {
    constructor(length) {
      super(length);
    }
  }
  const out = new Counts(3);
  assert.deepEqual(lw.nonzero([0, 1, 1], { out }), Int32Array.of(1, 2));
  assertValues([...out], [1, 2, 0]);
});

testEveryBackend('entries of many short runs are picked whole, in any home', () => {
  const { data } = randomTensor('int16', [2 * 300 * 40 * 4], 1);
  const rows = range(200).map((at) => (at * 7) % 300);
  const mask = Uint8Array.from(range(300), (at) => at % 3);
  for (const home of [data, lw.arena(1 << 20).from(data)]) {
    const colours = lw.slice(lw.tensor(home, [2, 300, 40, 4]), 3, 0, 3);
    for (const [x, axis] of [
      [colours, 1],
      [lw.unstack(colours)[1], 0],
    ]) {
      const entries = (kept) =>
        lw.stack(
          kept.map((at) => lw.unstack(x, axis)[at]),
          { axis },
        );
      assert.deepEqual(lw.take(x, rows, { axis }), entries(rows));
      assert.deepEqual(lw.take(x, [5], { axis }), entries([5]));
      assert.deepEqual(
        lw.compress(mask, x, { axis }),
        entries(range(300).filter((at) => mask[at])),
      );
    }
  }
});
