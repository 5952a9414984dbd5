// Each measurement has a process to itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runIsolated } from '../support/process.js';

const MB = 1e6;

function assertUnder(bytes, limit) {
  assert.ok(bytes < limit, `memory rose by ${bytes / MB} MB, and the limit is ${limit / MB} MB`);
}

test('400 MB calls on ordinary arrays, with out, raise memory by under 16 MB', () => {
  const { growth, results } = runIsolated((lw) => {
    const [a, b] = [1, 2].map((value) => new Float32Array(1e8).fill(value));
    lw.add(1, 2);
    const before = process.memoryUsage.rss();
    lw.add(a, b, { out: b });
    const sum = lw.sum(b);
    const dot = lw.fuse((x, y) => lw.dot(lw.neg(x), y))(a, b);
    return { growth: 1024 * process.resourceUsage().maxRSS - before, results: [sum, dot] };
  });
  assert.deepEqual(results, [3e8, -3e8]);
  assertUnder(growth, 16 * MB);
});

test('a million prepared calls make no garbage, in an arena or on small ordinary arrays', () => {
  const measure = async (lw) => {
    const { GCProfiler } = await import('node:v8');
    const step = lw.fuse((state, amount) => [lw.add(state, amount), lw.max(state)]);
    const arena = lw.arena(4096);
    return [(array) => array, (array) => arena.from(array)].map((place) => {
      const [state, peak] = [128, 1].map((length) => place(new Int32Array(length)));
      const prepared = step.prepare(state, 1, { out: [state, peak] });
      const repeat = (count) => {
        for (let call = 0; call < count; call++) prepared();
      };
      repeat(200_000);
      globalThis.gc();
      const profiler = new GCProfiler();
      profiler.start();
      const before = process.memoryUsage().heapUsed;
      repeat(1e6);
      const growth = process.memoryUsage().heapUsed - before;
      return { growth, collections: profiler.stop().statistics.length, count: state[0] };
    });
  };
  for (const { growth, collections, count } of runIsolated(measure, { flags: ['--expose-gc'] })) {
    assert.deepEqual({ collections, count }, { collections: 0, count: 1_200_000 });
    assertUnder(growth, MB);
  }
});

// Were any of these to keep what it makes, it would pass the limit several times over.
const LOOPS = {
  'calls with new shapes': [
    100_000,
    (lw, turn) => lw.sum({ data: new Float32Array(1), shape: [turn % 50, 1], stride: [0, turn] }),
  ],
  'fused functions made and dropped': [
    40_000,
    (lw, turn) => lw.fuse((x) => lw.add(lw.exp(x), turn))(new Float32Array(8)),
  ],
  'arenas made and dropped': [
    600,
    (lw) =>
      lw.sum(
        lw
          .arena(4 << 20)
          .alloc('uint8', 4 << 20)
          .fill(1),
      ),
  ],
  'calls of topk with a large k': [3000, (lw) => lw.topk(new Float32Array(8000), 8000)],
};

for (const [what, [turns, body]] of Object.entries(LOOPS)) {
  test(`memory stays flat over a long synchronous loop of ${what}`, () => {
    const [early, late] = runIsolated(`(lw) => [1, 3].map((quarters) => {
      for (let turn = 0; turn < ${turns / 4} * quarters; turn++) (${body})(lw, turn);
      return 1024 * process.resourceUsage().maxRSS;
    })`);
    assertUnder(late - early, 100 * MB);
  });
}
