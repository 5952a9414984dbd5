import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runIsolated } from '../support/process.js';

test('filters of 60 MB, as an image or as one row, raise memory by under 16 MB', () => {
  const { growth, results } = runIsolated((lw) => {
    const [pixels, out] = [200, 1].map((value) => new Uint8ClampedArray(6e7).fill(value));
    const image = lw.tensor(pixels, [3000, 5000, 4]);
    const taps = lw.tensor(new Float32Array(4).fill(0.125), [2, 2]);
    const valueOf = (result) => (lw.min(result) === lw.max(result) ? Math.round(result[0]) : NaN);
    valueOf(lw.resize(Float32Array.of(1), 2));
    const before = process.memoryUsage.rss();
    const results = [
      () => lw.convolve(image, taps, { axis: [0, 1], mode: 'same', edge: 'mirror', out }),
      () => lw.convolve(pixels, [0.125, 0.125], { mode: 'same', edge: 'clamp', out }),
      () => lw.resize(image, [5000, 3000], { filter: 'cubic', out }),
      () => lw.resize(pixels, 1, { antialias: true }),
    ].map((call) => valueOf(call()));
    return { growth: 1024 * process.resourceUsage().maxRSS - before, results };
  });
  assert.deepEqual(results, [100, 50, 200, 200]);
  assert.ok(growth < 16e6, `memory rose by ${growth / 1e6} MB`);
});
