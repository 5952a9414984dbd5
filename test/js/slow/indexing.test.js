import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { runIsolated } from '../support/process.js';

test('look-ups, counts and scans of 100 MB ordinary arrays raise memory by under 24 MB', () => {
  const { growth, results } = runIsolated((lw) => {
    const length = 25e6;
    const [x, out] = [1, 2].map((value) => new Float32Array(length).fill(value));
    const indices = new Int32Array(1e6).map((_, at) => (at * 7919) % length);
    const mask = new Uint8Array(length).fill(1);
    lw.cumsum([1]);
    const before = process.memoryUsage.rss();
    const results = [
      lw.take(lw.tensor(x, [-1, 1000]), indices.subarray(0, 3)).data.length,
      lw.take(x, indices, { out: out.subarray(0, 1e6) }).at(-1),
      lw.compress(mask, x, { out }).length,
      lw.nonzero(x, { out: new Int32Array(out.buffer) }).at(-1),
      lw.bincount(mask, { weights: x })[1],
      lw.histogram(x, { bins: 1 }).counts[0],
      lw.cumsum(x, { out: x }).at(-1),
    ];
    return { growth: 1024 * process.resourceUsage().maxRSS - before, results };
  });
  assert.deepEqual(results, [3000, 1, 25e6, 25e6 - 1, 25e6, 25e6, 25e6]);
  assert.ok(growth < 24e6, `memory rose by ${growth / 1e6} MB`);
});

test('each running total of ten million float32 tenths is correctly rounded', () => {
  const tenth = Math.fround(0.1);
  const totals = lw.cumsum(new Float32Array(1e7).fill(tenth));
  assert.ok(totals.every((total, at) => total === Math.fround((at + 1) * tenth)));
});

test('columns are stacked into other columns of their matrix with no temporary', () => {
  const { growth, last } = runIsolated((lw) => {
    const matrix = lw.tensor(new Float32Array(2e7).fill(1), [-1, 4]);
    const [first, second] = lw.unstack(matrix, 1);
    matrix.data.set([5, 6], 2e7 - 4);
    const before = process.memoryUsage.rss();
    lw.stack([second, first], { axis: 1, out: lw.slice(matrix, 1, 2) });
    const growth = 1024 * process.resourceUsage().maxRSS - before;
    return { growth, last: [...matrix.data.subarray(-4)] };
  });
  assert.deepEqual(last, [5, 6, 6, 5]);
  assert.ok(growth < 24e6, `memory rose by ${growth / 1e6} MB`);
});
