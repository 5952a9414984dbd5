// Pages that are only read cost no memory, so these arrays are mostly zeros.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { MAX_HEAP_BYTES } from '../../../bindings/js/machine/machine.js';
import { assertRefuses, assertValues } from '../support/assertions.js';
import { onEveryBackend } from '../support/backends.js';
import { runIsolated } from '../support/process.js';

const GIB = 2 ** 30;

test('an ordinary array of over 2^31 elements is read and written to its end', () => {
  const length = 2 * GIB + 1000;
  const x = new Uint8Array(length);
  x[5] = 1;
  x[length - 2] = 9;
  assert.equal(lw.argmax(x), length - 2);
  assertRefuses(() => lw.argmax(x, { axis: 0 }), RangeError, 'int32');
  lw.add(x, 1, { out: x });
  assert.equal(lw.sum(x), length + 10);
  assertValues(x.subarray(-3), [1, 10, 1]);
});

test('views reach past 2 GiB of an ordinary array, forwards and backwards', () => {
  const data = new Float64Array((3 * GIB) / 8);
  const rows = { data, shape: [3, 20_000], stride: [-GIB / 8, 1], offset: data.length - 20_000 };
  lw.add(rows, { data: Float64Array.of(1, 2, 3), shape: [3, 1] }, { out: rows });
  assertValues(lw.sum(rows, { axis: 1 }), [20_000, 40_000, 60_000]);
  assertValues(lw.neg(data.subarray(-2)), [-1, -1]);
  assertValues(lw.neg(lw.slice(data, 0, -2)), [-1, -1]);
});

test('every kind of call works at arena addresses over 2 GiB, up to the last byte', () => {
  const capacity = MAX_HEAP_BYTES;
  const length = 4096;
  const arena = lw.arena(capacity);
  const low = arena.alloc('float32', length).fill(1);
  arena.alloc('uint8', capacity - 12 * length);
  const [x, out] = [0, 1].map(() => arena.alloc('float32', length));
  x.set(x.map((_, index) => index % 1000));
  const calls = [
    (a, options) => lw.add(a, low, options),
    (a, options) => lw.mul(lw.slice(a, 0, undefined, undefined, -1), low.slice(), options),
    (a, options) => lw.softmax(a, options),
    (a, options) => lw.fuse((value) => lw.sqrt(lw.abs(value))).prepare(a, options)(),
    (a) => lw.variance(lw.tensor(a, [64, 64]), { axis: 0 }),
    (a) => lw.topk(a, 5).indices,
    (a) => lw.topk(a, 500).indices,
  ];
  onEveryBackend(() => {
    for (const call of calls)
      assertValues(call(x, { out }), call(x.slice(), {}), { call: `${call}` });
  });
});

test('an arena may be too large to share its memory with a machine', () => {
  const capacity = 4_292_214_784;
  const arena = lw.arena(capacity);
  arena.alloc('uint8', capacity - 64);
  const x = arena.alloc('float32', 16).fill(2);
  assert.equal(lw.sum(lw.mul(x, x, { out: x })), 64);
  assertRefuses(() => lw.arena(capacity + 1), RangeError);
});

test('one arena array may span the 2 GiB mark', () => {
  const x = lw.arena(3 * GIB).alloc('float32', (3 * GIB) / 4);
  x[x.length - 1] = 5;
  x[0] = 2;
  assert.equal(lw.argmax(x), x.length - 1);
  assertValues(lw.neg(lw.slice(x, 0, undefined, undefined, 1 - x.length)), [-5, -2]);
});

test(
  'a request past a limit is refused under a cap on memory',
  { skip: process.platform !== 'linux' },
  () => {
    const attemptAll = (library) => {
      const repeated = (...shape) => ({
        data: new Float64Array(1),
        shape,
        stride: shape.map(() => 0),
      });
      const requests = [
        () => library.arena(2 ** 32),
        () => library.arena(3 * 2 ** 30),
        () => library.neg(repeated(2 ** 30)),
        () => library.add(repeated(2 ** 20, 1), repeated(2 ** 20)),
        () => library.sum(repeated(2 ** 36 + 1)),
        () => library.topk(repeated(2 ** 30), 2 ** 29),
      ];
      const outcomes = requests.map((request) => {
        try {
          return typeof request();
        } catch (error) {
          return error.name;
        }
      });
      return { outcomes, peak: 1024 * process.resourceUsage().maxRSS, sum: library.add(1, 2) };
    };
    const launcher = ['sh', '-c', 'ulimit -d 1000000 && ulimit -t 20 && exec "$@"', 'sh'];
    const { outcomes, peak, sum } = runIsolated(attemptAll, { launcher });
    assert.deepEqual({ outcomes, sum }, { outcomes: Array(6).fill('RangeError'), sum: 3 });
    assert.ok(peak < GIB / 4, `the refusals took ${peak} bytes`);
  },
);
