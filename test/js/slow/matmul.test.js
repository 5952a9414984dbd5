import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runIsolated } from '../support/process.js';

test('products of 100 MB ordinary arrays, with out, raise memory by under 16 MB', () => {
  const { growth, results } = runIsolated((lw) => {
    const side = 5000;
    const [a, out] = [2, 1].map((value) => new Float32Array(side * side).fill(value));
    const matrix = lw.tensor(a, [side, side]);
    const part = (array, ...shape) => lw.tensor(array.subarray(0, shape[0] * shape[1]), shape);
    const last = (x, y, rows, columns) =>
      lw.matmul(x, y, { out: part(out, rows, columns) }).data.at(-1);
    lw.matmul([1], [1]);
    const before = process.memoryUsage.rss();
    const sums = [
      last(part(a, 20, side), matrix, 20, side),
      last(lw.transpose(matrix), part(a, side, 1), side, 1),
      last(part(a, side, 20), part(a, 20, side), side, side),
      last(part(a, 8e6, 3), part(a, 3, 3), 8e6, 3),
      last(part(a, 5, 5e6), part(a, 5e6, 5), 5, 5),
    ];
    return { growth: 1024 * process.resourceUsage().maxRSS - before, results: sums };
  });
  assert.deepEqual(results, [20_000, 20_000, 80, 12, 2e7]);
  assert.ok(growth < 16e6, `memory rose by ${growth / 1e6} MB`);
});
