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
  // The digits of the turn choose the steps, so each loop is a module that no engine has seen.
  'different fused functions, each with an emitted loop': [
    100_000,
    (lw, turn) => {
      const ops = [lw.add, lw.sub, lw.mul, lw.maximum];
      const digits = [...(4 ** 9 + turn).toString(4)];
      lw
        .fuse((x) => digits.reduce((v, digit) => ops[digit](v, x), x))
        .prepare(new Float32Array(8))();
    },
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
    const measure = `(lw) => [1, 3].map((quarters) => {
      for (let turn = 0; turn < ${turns / 4} * quarters; turn++) {
        (${body})(lw, turn + (quarters === 1 ? 0 : ${turns / 4}));
      }
      return 1024 * process.resourceUsage().maxRSS;
    })`;
    // Left alone, Node 24 doubles its young generation until that takes 192 MB.
    const [early, late] = runIsolated(measure, { flags: ['--max-semi-space-size=16'] });
    assertUnder(late - early, 100 * MB);
  });
}

// Each takes an arena, and returns what to do on each turn.
const CHANGING_CALLS = {
  'a new arena array for each frame': (lw, arena) => {
    const motion = lw.fuse((current, previous) => lw.mean(lw.abs(lw.sub(current, previous))));
    let previous = arena.alloc('float32', 16);
    return (turn) => {
      if (turn % 1000 === 0) arena.reset();
      const current = arena.alloc('float32', 16);
      motion(current, previous);
      previous = current;
    };
  },
  'single calls that chain new views of an arena': (lw, arena) => {
    const data = arena.alloc('float32', 4096);
    let previous = data.subarray(0, 16);
    return (turn) => {
      const start = 16 * (turn % 251);
      const current = data.subarray(start, start + 16);
      lw.add(lw.tensor(previous, [4, 4]), turn, { out: current, activation: [-turn, turn] });
      previous = current;
    };
  },
  'several passes with changing shapes, arrays and numbers': (lw, arena) => {
    const rows = { axis: -1, keepDims: true };
    const rescale = lw.fuse((x, gain) => lw.mul(lw.sub(x, lw.mean(x, rows)), gain));
    return (turn) => {
      if (turn % 100 === 0) arena.reset();
      const shape = [1 + ((turn >> 3) % 37), 1 + ((turn >> 3) % 11)];
      const length = shape[0] * shape[1];
      const data = turn % 3 ? arena.alloc('float32', length) : new Float32Array(length);
      rescale({ data, shape }, turn / 7, { out: data });
    };
  },
  'options that never repeat': (lw, arena) => {
    const data = arena.alloc('uint8', 16);
    return (turn) =>
      lw.std({ data, shape: [16], scale: 1 + (turn >> 2) }, { ddof: (turn >> 2) / 1e6 });
  },
};

for (const [what, setUp] of Object.entries(CHANGING_CALLS)) {
  test(`memory stays flat over a million calls: ${what}`, () => {
    const measure = `(lw) => {
      const step = (${setUp})(lw, lw.arena(1 << 20));
      let turn = 0;
      return [100_000, 1_100_000].map((end) => {
        for (; turn < end; turn++) step(turn);
        gc();
        gc(); // The first only starts to free buffers.
        const { heapUsed, external } = process.memoryUsage();
        return heapUsed + external;
      });
    }`;
    const [early, late] = runIsolated(measure, { flags: ['--expose-gc'] });
    assertUnder(late - early, 2 * MB);
  });
}

test('no call keeps an old frame or a dropped arena alive', () => {
  const measure = async (lw) => {
    const motion = lw.fuse((current, previous) => lw.softmax(lw.sub(current, previous)));
    const kept = lw.arena(1 << 20);
    const watched = { ordinaryFrames: [], arenaFrames: [], arenas: [] };
    function run(list, allocate, watchedPart = (frame) => frame) {
      const frames = Array.from({ length: 40 }, allocate);
      frames.forEach((frame, at) => {
        list.push(new WeakRef(watchedPart(frame)));
        for (let repeat = 0; repeat < 3; repeat++) {
          motion(frame, frames.at(at - 1), { out: frame });
          lw.add(frame, frame, { out: frame });
          lw.sum(lw.reshape(frame, [2, -1]), { axis: 0 });
        }
      });
    }
    run(watched.ordinaryFrames, () => new Float32Array(64));
    run(watched.arenaFrames, () => kept.alloc('float32', 64));
    run(
      watched.arenas,
      () => lw.arena(4096).alloc('float32', 64),
      (frame) => frame.buffer,
    );
    // A WeakRef holds its target until the current job ends.
    for (let round = 0; round < 3; round++) {
      await new Promise((resolve) => setTimeout(resolve));
      globalThis.gc();
    }
    const alive = Object.entries(watched).map(([what, list]) => [
      what,
      list.filter((reference) => reference.deref()).length,
    ]);
    motion(kept.alloc('float32', 64), 1); // The function and its cache were alive throughout.
    return Object.fromEntries(alive);
  };
  assert.deepEqual(runIsolated(measure, { flags: ['--expose-gc'] }), {
    ordinaryFrames: 0,
    arenaFrames: 0,
    arenas: 0,
  });
});

test('a function of several passes makes no full-size temporary', () => {
  const { growth, results } = runIsolated((lw) => {
    const data = new Float32Array(5e7).fill(2);
    const rows = { axis: -1, keepDims: true };
    const normalise = lw.fuse((x) => lw.softmax(lw.div(lw.exp(x), lw.norm(lw.exp(x), rows))));
    lw.add(1, 2);
    const before = process.memoryUsage.rss();
    const firsts = [500, 2.5e7].map((width) => {
      normalise(lw.reshape(data, [-1, width]), { out: data });
      return Math.round(100 * data[0] * width);
    });
    return { growth: 1024 * process.resourceUsage().maxRSS - before, results: firsts };
  });
  assert.deepEqual(results, [100, 100]);
  assertUnder(growth, 16 * MB);
});
