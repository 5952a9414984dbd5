// Emitted loops. `prepare` always emits them, and the block runner is their definition.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { KERNELS } from './reference/elementwise.js';
import { DTYPES, TYPES } from './reference/numbers.js';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertSameBits } from './support/assertions.js';
import { withBackend } from './support/backends.js';
import { SIMD_BACKENDS, byBlockRunner, countLoops } from './support/compiles.js';
import { relocate, resetArenas, watch } from './support/homes.js';
import { runIsolated } from './support/process.js';
import { range, tensorOf, zeros } from './support/tensors.js';
import { edgeCombinations, patchyTensor, randomTensor } from './support/values.js';

/** Each axis has a step, and a gap after it. Even one op is a loop if a step isn't 1. */
const placeWith = (home, ...axes) => ({
  home,
  layout: { lead: 1, axes: axes.map(([step, gap = 0]) => ({ order: 0, step, gap })) },
});

/** Compares a prepared call with separate ones, and returns how many loops it compiled. */
function checkEmitted(fn, operands, places, context) {
  resetArenas();
  const expected = [byBlockRunner(() => fn(...operands))].flat();
  const moved = operands.map((operand, at) => relocate(operand, places[at % places.length]));
  const out = expected.map(({ dtype, shape }, at) =>
    relocate(zeros(dtype, shape), places[(operands.length + at) % places.length]),
  );
  const checkUnharmed = watch(moved, out);
  const fused = lw.fuse((...values) => [fn(...values)].flat());
  const count = countLoops(() => fused.prepare(...moved, { out })());
  out.forEach((result, at) => assertSameBits(result, expected[at], { ...context, result: at }));
  checkUnharmed();
  return count;
}

const onSimd = (body) => SIMD_BACKENDS.forEach((name) => withBackend(name, body));
const STRIDED = [2, -1, 3].map((step) => placeWith('arena', [step]));

test('each op gives the same bits in a loop, on every combination of edge values', () => {
  const emitted = new Set();
  onSimd(() => {
    for (const { name, dtype, inputs } of KERNELS) {
      const count = checkEmitted(lw[name], edgeCombinations(inputs), STRIDED, { name, dtype });
      if (count > 0) emitted.add(`${name} ${dtype}`);
    }
  });
  const some = ['clamp float32', 'maximum float64', 'less int64', 'where uint8', 'qmul int16'];
  assert.deepEqual(
    some.filter((kernel) => !emitted.has(kernel)),
    [],
  );
});

test('each cast gives the same bits in a loop', () => {
  const ties = range(1400).map((at) => (at - 700) * (at % 3 ? 0.5 : 100.25));
  const limits = [2 ** 31, 2 ** 32, 2 ** 63].flatMap((limit) => [limit, -limit, limit - 128]);
  onSimd(() => {
    for (const from of DTYPES) {
      const sources = [...edgeCombinations([from]), randomTensor(from, [333], 1)];
      if (TYPES[from].isFloat) sources.push(tensorOf(from, [...ties, ...limits]));
      for (const to of DTYPES) {
        sources.forEach((x, at) => {
          checkEmitted((value) => lw.cast(value, to), [x], STRIDED.slice(at), { from, to });
        });
      }
    }
  });
});

test('a loop dequantises, and rounds into quantised and clamped outputs', () => {
  const halves = range(1200).map((at) => (at - 600) / 2);
  const x = tensorOf('float32', [...halves, NaN, Infinity, -Infinity, 1e30, -0]);
  const shifted = (value, bytes) => lw.add(value, lw.mul(bytes, 0));
  const OUTPUTS = [
    (length) => new Uint8ClampedArray(length),
    (length) => ({ ...zeros('uint8', [length]), scale: 0.5, zeroPoint: 7 }),
    (length) => ({ ...zeros('int8', [length]), scale: 1, zeroPoint: 0 }),
    (length) => ({ ...zeros('int8', [length]), scale: 3, zeroPoint: -128 }),
  ];
  onSimd(() => {
    for (const dtype of ['int8', 'uint8']) {
      const bytes = { ...randomTensor(dtype, x.shape, 1), scale: 0.1, zeroPoint: 9 };
      assert.equal(checkEmitted(lw.mul, [x, bytes], STRIDED, { dtype }), 1);
      for (const make of OUTPUTS) {
        const [out, expected] = [make(x.data.length), make(x.data.length)];
        byBlockRunner(() => lw.fuse(shifted)(x, bytes, { out: expected }));
        assert.equal(
          countLoops(() => lw.fuse(shifted).prepare(x, bytes, { out })()),
          1,
        );
        assert.deepEqual(out, expected);
      }
    }
  });
});

const real = (x) => lw.cast(x, 'float32');

/** Chains in which values change width, stay masks, or stay integers, from one step to the next. */
const CHAINS = {
  masks: (a, b, c) => {
    const both = lw.bitwiseAnd(lw.greater(a, 1), lw.bitwiseXor(lw.less(b, 2), lw.isNaN(c)));
    return [lw.where(both, c, 1), both, real(both), lw.add(both, both)];
  },
  bytesAsMasks: (a, b, c) => [lw.where(lw.cast(a, 'uint8'), b, 0), lw.cast(c, 'int8')],
  widths: (a, b, c) => [lw.cast(a, 'int16'), lw.cast(b, 'uint32'), lw.cast(c, 'float64')],
  sumsOfPixels: (a, b, c) => {
    const [p, q] = [real(lw.cast(a, 'uint8')), real(lw.cast(b, 'int8'))];
    const doubled = range(9).reduce((sum) => lw.add(sum, sum), lw.sub(q, p));
    return [lw.add(lw.sub(p, p), lw.mul(q, real(c))), doubled, p];
  },
  shifts: (a, b) => [lw.shiftRight(lw.cast(a, 'int16'), 19), lw.shiftLeft(lw.cast(b, 'uint8'), 3)],
  aroundExp: (a, b, c) => {
    const before = lw.mulAdd(real(a), 0.25, real(b));
    return [lw.sub(lw.mul(lw.exp(before), before), real(c)), before];
  },
};

test('sums of bytes in a loop stay exact as they outgrow 16 bits', () => {
  function doublings(byte) {
    const sums = [real(byte)];
    while (sums.length < 11) sums.push(lw.add(sums.at(-1), sums.at(-1)));
    return sums.slice(6);
  }
  onSimd(() => {
    for (const dtype of ['int8', 'uint8']) {
      assert.equal(checkEmitted(doublings, edgeCombinations([dtype]), STRIDED, { dtype }), 1);
    }
  });
});

const axisLayout = fc.tuple(oneOf([1, 1, 1, -1, 2, 3, 4, -3, 5, 19]), oneOf([0, 0, 1, 40]));
const stridedPlace = fc
  .tuple(oneOf(['arena', 'ordinary']), listOf(axisLayout, 2))
  .map(([home, axes]) => placeWith(home, ...axes));
const rows = fc.tuple(oneOf([1, 2, 7, 70]), oneOf([1, 3, 8, 15, 16, 33, 256, 300, 1100]));

testProperty(
  'a chain gives the same bits in a loop, whatever its dtypes, steps and rows',
  400,
  {
    name: oneOf(Object.keys(CHAINS)),
    dtypes: listOf(oneOf(DTYPES), 3),
    shape: rows,
    kept: listOf(oneOf([[1, 1], [1, 1], [1, 0], [0, 1], [0, 0]]), 2), // prettier-ignore
    places: listOf(stridedPlace, 5),
  },
  ({ name, dtypes, shape, kept, places, seed, kind }) => {
    const operands = dtypes.map((dtype, at) => {
      const lengths = shape.map((length, axis) => (at === 0 || kept[at - 1][axis] ? length : 1));
      return randomTensor(dtype, lengths, seed + at, kind);
    });
    // Every result must have the whole shape.
    const whole = (first) => (value) => lw.where(lw.notEqual(first, first), value, value);
    const chain = (...values) => CHAINS[name](...values).map(whole(values[0]));
    checkEmitted(chain, operands, places, { name, seed });
  },
);

testProperty(
  'a loop that ends in sums adds in the order of the row kernels',
  150,
  {
    dtype: oneOf(['float32', 'float64']),
    other: oneOf(['int16', 'float32', 'float64']),
    shape: fc.tuple(oneOf([1, 3, 40]), oneOf([32, 47, 255, 256, 257, 1000, 4096, 20_011])),
    places: listOf(stridedPlace, 3),
  },
  ({ dtype, other, shape, places, seed }) => {
    fc.pre(shape[0] * shape[1] < 200_000);
    const along = { axis: 1, keepDims: true };
    const operands = [dtype, other].map((type, at) =>
      randomTensor(type, shape, seed + at, 'gappy'),
    );
    function totals(x, weights) {
      const terms = lw.mul(lw.where(lw.isNaN(x), -0, x), lw.cast(lw.abs(weights), dtype));
      const skipping = { ...along, skipNaN: true };
      return [lw.mean(terms, skipping), lw.sumSquares(terms, skipping), lw.dot(terms, x, along)];
    }
    checkEmitted(totals, operands, places, { seed });
  },
);

test('a sum of negative zeros in a loop is a negative zero', () => {
  const total = lw.fuse((x) => lw.sum(lw.neg(lw.abs(x))));
  assert.equal(total.prepare(new Float32Array(300))(), -0);
});

testProperty(
  'a loop repairs the short slices that need it, and only those',
  100,
  {
    dtype: oneOf(['float32', 'float64']),
    shape: fc.tuple(oneOf([32, 101, 3000]), oneOf([2, 3, 4])),
    places: listOf(stridedPlace, 3),
  },
  ({ dtype, shape, places, seed }) => {
    const along = { axis: 1, keepDims: true };
    const measure = (x) => [lw.div(x, lw.norm(x, along)), lw.std(x, along), lw.norm(x, along)];
    checkEmitted(measure, [patchyTensor(dtype, shape, [1], seed)], places, { seed });
  },
);

test('a repair gives the same bits wherever a long program is cut into loops', () => {
  const x = patchyTensor('float32', [101, 3], [1], 1);
  for (const steps of range(32)) {
    function normalise(points, other) {
      const earlier = range(steps).reduce((value) => lw.sqrt(value), other);
      return [earlier, lw.div(points, lw.norm(points, { axis: 1, keepDims: true }))];
    }
    checkEmitted(normalise, [x, lw.abs(x)], [placeWith('arena', [1], [1])], { steps });
  }
});

const chain = (x, y) => lw.relu(lw.mul(lw.sub(x, y), x));
const [first, second] = [1, 2].map((seed) => randomTensor('float32', [50_000], seed).data);
const wanted = byBlockRunner(() => chain(first, second));

function callUntilHot(fused) {
  for (let turn = 0; turn < 100; turn++) assertSameBits(fused(first, second), wanted, { turn });
}

test('a call compiles nothing until it is hot, and then one loop', () => {
  const fused = lw.fuse(chain);
  assert.equal(
    countLoops(() => range(3).forEach(() => fused(first, second))),
    0,
  );
  assert.equal(
    countLoops(() => callUntilHot(fused)),
    1,
  );
});

test('a call that packs its operands is hot sooner than one that need not', () => {
  const data = lw.arena(1 << 20).from(first);
  const loopsAfter = (stride) => {
    const fused = lw.fuse((x) => lw.abs(lw.neg(x)));
    const x = { data, shape: [10_000], stride: [stride] };
    return countLoops(() => range(80).forEach(() => fused(x)));
  };
  assert.deepEqual([1, 5].map(loopsAfter), [0, 1]);
});

test('where compiling is refused, the block runner takes over, and asks only once', () => {
  assert.equal(
    countLoops(() => callUntilHot(lw.fuse(chain)), { refuses: true }),
    1,
  );
  const prepare = () => assertSameBits(lw.fuse(chain).prepare(first, second)(), wanted);
  assert.equal(countLoops(prepare, { refuses: true }), 1);
});

test('a prepared call never compiles as it runs, even once its plan is forgotten', () => {
  const run = lw.fuse(chain).prepare(first, second);
  const runOften = () => range(100).forEach(() => assertSameBits(run(), wanted));
  for (const count of range(1100)) {
    lw.fuse((x) => lw.add(lw.abs(x), count)).prepare(first.subarray(0, 9));
  }
  assert.equal(countLoops(runOften), 0);
  for (const name of lw.backends())
    assert.equal(
      withBackend(name, () => countLoops(runOften)),
      0,
    );
});

test('hundreds of prepared calls keep their loops side by side', (t) => {
  const x = lw.arena(256).alloc('float32', 64).fill(-1);
  const total = (count) => lw.fuse((v) => lw.sum(lw.add(lw.abs(v), count)));
  const runs = [];
  const prepareAll = () => range(500).forEach((count) => runs.push(total(count).prepare(x)));
  assert.equal(countLoops(prepareAll), 500);
  const instantiate = t.mock.method(WebAssembly, 'Instance');
  runs.forEach((run, count) => assert.equal(run(), 64 * (1 + count)));
  assert.equal(instantiate.mock.callCount(), 0);
});

test('nothing is compiled after init is given a module', () => {
  const compiles = runIsolated(async (lw) => {
    const { readFileSync } = await import('node:fs');
    const bytes = readFileSync(new URL(import.meta.resolve('lanewise/simd.wasm')));
    await lw.init(new WebAssembly.Module(bytes));
    let count = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct: (Module, args) => (count++, new Module(...args)),
    });
    const fused = lw.fuse((x) => lw.sqrt(lw.abs(x)));
    const x = new Float32Array(1e6).fill(-4);
    return [fused.prepare(x)()[0], ...Array.from({ length: 9 }, () => fused(x)[0]), count];
  });
  assert.deepEqual(compiles, [...Array(10).fill(2), 0]);
});
