import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { runIsolated } from '../support/process.js';

test('an hour of audio in an ordinary array raises memory by under 16 MB', () => {
  const { growth, last } = runIsolated((lw) => {
    const frames = lw.windows(new Float32Array(3600 * 8000).fill(1), 200, { step: 160 });
    const window = new Float32Array(200).fill(0.5);
    const out = new Float32Array(frames.shape[0] * 202).fill(1);
    lw.rfft(window);
    const before = process.memoryUsage.rss();
    lw.rfft(frames, { window, out });
    return { growth: 1024 * process.resourceUsage().maxRSS - before, last: out.at(-202) };
  });
  assert.equal(last, 100);
  assert.ok(growth < 16e6, `memory rose by ${growth} bytes`);
});

test('the longest row, and a long prime, turn a delayed impulse into roots of unity', () => {
  for (const length of [2 ** 24, 1_048_573]) {
    const x = new Float32Array(length);
    x[1] = 1;
    const { data } = lw.rfft(x);
    for (let k = 0; 2 * k <= length; k += 997) {
      const angle = (-2 * Math.PI * k) / length;
      const error = Math.hypot(data[2 * k] - Math.cos(angle), data[2 * k + 1] - Math.sin(angle));
      assert.ok(error < 2e-6, `point ${k} of ${length} is off by ${error}`);
    }
  }
});
