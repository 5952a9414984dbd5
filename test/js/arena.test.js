import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { DTYPES } from './reference/numbers.js';
import { assertRefuses, assertValues } from './support/assertions.js';
import { withBackend } from './support/backends.js';
import { bytesOf, detach, zeros } from './support/tensors.js';

test('alloc gives zeroed typed arrays on a plain ArrayBuffer', () => {
  const arena = lw.arena(4096);
  for (const dtype of DTYPES) {
    const array = arena.alloc(dtype, 5);
    assert.deepEqual(array, zeros(dtype, [5]).data);
    assert.deepEqual([array.buffer.constructor, array.buffer.resizable], [ArrayBuffer, false]);
  }
});

test('from gives a copy of the same class', () => {
  const arena = lw.arena(4096);
  for (const source of [Uint8ClampedArray.of(1, 2), BigInt64Array.of(-1n), new Float32Array(0)]) {
    const copy = arena.from(source);
    assert.deepEqual(copy, source);
    assert.notEqual(copy.buffer, source.buffer);
  }
});

test('an arena holds its bytes, less up to 64 of padding an array, and then refuses', () => {
  assert.equal(lw.arena(1001).alloc('uint8', 1001).length, 1001);
  const arena = lw.arena(1000);
  arena.alloc('uint8', 1);
  assertRefuses(() => arena.alloc('uint8', 1000), RangeError, 'alloc', '1000');
  assert.equal(arena.alloc('uint8', 935).length, 935);
  assertRefuses(() => arena.from(new Uint8Array(65)), RangeError, 'from');
});

test('after reset the space is used again, and is zeroed again', () => {
  const arena = lw.arena(1000);
  for (const lengths of [[1000], [10], [300, 600]]) {
    for (const length of lengths) {
      const array = arena.alloc('uint8', length);
      assert.deepEqual(array, new Uint8Array(length));
      array.fill(255);
    }
    arena.reset();
  }
});

test('calls of every kind leave the other arrays of an arena attached and unchanged', () => {
  const arena = lw.arena(1 << 20);
  const [before, x, after] = [1, 2, 3].map((value) => arena.alloc('float32', 50_000).fill(value));
  const ordinary = new Float32Array(1e6).fill(1);
  lw.add(lw.tensor(ordinary, [20, 50_000]), x);
  lw.softmax(x, { out: x });
  lw.topk(x, 1000);
  lw.variance(x);
  assert.ok(bytesOf(before).equals(bytesOf(new Float32Array(50_000).fill(1))));
  assert.ok(bytesOf(after).equals(bytesOf(new Float32Array(50_000).fill(3))));
});

test('arenas, fused functions and prepared calls survive any change of back end', () => {
  for (const first of lw.backends()) {
    const step = lw.fuse((a) => lw.add(a, 1));
    const x = withBackend(first, () => lw.arena(4096).alloc('int32', 99));
    const prepared = withBackend(first, () => step.prepare(x, { out: x }));
    for (const next of [...lw.backends(), first]) {
      const expected = [...x].map((value) => value + 3);
      withBackend(next, () => lw.add(step(prepared(), { out: x }), 1, { out: x }));
      assertValues(x, expected, { first, next });
    }
  }
});

test('bad sizes, dtypes and sources are refused', () => {
  const arena = lw.arena(64);
  for (const size of [-1, 1.5, NaN, Infinity, 2 ** 32, 2 ** 53]) {
    assertRefuses(() => lw.arena(size), RangeError, 'arena');
    assertRefuses(() => arena.alloc('uint8', size), RangeError, 'alloc');
  }
  assertRefuses(() => lw.arena('64'), TypeError, 'arena');
  assertRefuses(() => arena.alloc('float', 1), TypeError, 'float');
  assertRefuses(() => arena.from([1]), TypeError, 'from');
  assertRefuses(() => arena.from(detach(new Int8Array(1))), TypeError, 'detached');
  assert.equal(arena.alloc('uint8', 64).length, 64);
});
