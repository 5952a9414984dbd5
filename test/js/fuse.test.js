import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { HOMES, allocate } from './support/homes.js';
import { range, tensorOf } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const x = Float32Array.of(1, 2, 3);
const matrix = tensorOf('float32', range(6), [2, 3]);
const total = (values) => values.reduce((sum, value) => lw.add(sum, value));
const chain = (steps) => (value) => range(steps).reduce((result) => lw.add(result, 1), value);

test('a function is traced once, though its operands change shape, dtype and value', () => {
  let traces = 0;
  const scale = lw.fuse((a, factor) => {
    traces++;
    return lw.add(lw.mul(a, factor), 1);
  });
  assert.deepEqual(scale(x, 2), Float32Array.of(3, 5, 7));
  assert.deepEqual(scale(x, 3), Float32Array.of(4, 7, 10));
  assert.deepEqual(scale(Int8Array.of(100), 2), Int8Array.of(-55));
  assert.deepEqual(scale(matrix, [0, 1, 0]), tensorOf('float32', [1, 2, 1, 1, 5, 1], [2, 3]));
  assert.deepEqual([scale(2, 3), scale(2n, 3n), traces], [7, 7n, 1]);
});

test('a function with rest parameters takes any number of operands', () => {
  const mix = lw.fuse((...tracks) => total(tracks));
  for (const count of [2, 5, 1, 64])
    assertValues(mix(...Array(count).fill(x)), [count, 2 * count, 3 * count]);
});

test('several results come back as an array, or go into an array of outs', () => {
  const stats = lw.fuse((a) => [lw.neg(a), lw.sum(a), lw.argmax(a), a]);
  assert.deepEqual(stats(x), [Float32Array.of(-1, -2, -3), 6, 2, x]);
  const out = [new Float32Array(3), new Float32Array(1), new Uint8Array(1), new Float32Array(3)];
  assert.equal(stats(x, { out }), out);
  assertValues(
    out.flatMap((array) => [...array]),
    [-1, -2, -3, 6, 2, 1, 2, 3],
  );
});

testEveryBackend('results may swap their operands in place', () => {
  const butterfly = lw.fuse((a, b) => [lw.add(a, b), a, lw.sum(b)]);
  for (const home of HOMES) {
    for (const length of [3, 50_000]) {
      const [a, b] = [1, 2].map((value) => allocate(home, Float32Array, length).fill(value));
      const [, , [sum]] = butterfly(a, b, { out: [a, b, new Float32Array(1)] });
      assert.deepEqual(
        [new Set(a), new Set(b), sum],
        [new Set([3]), new Set([1]), 2 * length],
        home,
      );
    }
  }
});

test('steps on numbers alone give a number, as they do unfused', () => {
  const gain = (a, decibels) => lw.mul(a, lw.pow(10, lw.div(decibels, 20)));
  const fused = lw.fuse(gain);
  for (const decibels of [-6, 3]) assertSameBits(fused(x, decibels), gain(x, decibels));
});

test('activation bounds and alpha may be operands', () => {
  const fused = lw.fuse((a, limit) =>
    lw.leakyRelu(lw.sub(a, 2, { activation: [-9, limit] }), { alpha: limit }),
  );
  assertValues(fused(x, 0.5), [-0.5, 0, 0.5]);
});

test('a fused function can be a part of another', () => {
  const double = lw.fuse((a) => lw.add(a, a));
  assertValues(lw.fuse((a) => lw.neg(double(double(a))))(x), [-4, -8, -12]);
});

test('a prepared call runs on the current contents of its arrays', () => {
  const step = lw.fuse((a, amount) => lw.add(a, amount));
  for (const home of HOMES) {
    for (const length of [3, 50_000]) {
      const state = allocate(home, Int32Array, length);
      const [addOne, addTen] = [1, 10].map((amount) => step.prepare(state, amount, { out: state }));
      assert.equal(state[0], 0);
      state.fill(100);
      for (const run of [addOne, addTen, addOne]) assert.equal(run(), state);
      assert.deepEqual(new Set(state), new Set([112]), home);
    }
  }
});

test('a prepared call reads a plain array again for each run', () => {
  const gains = [1, 2];
  const out = new Int16Array(2);
  const run = lw.fuse(lw.mul).prepare(Int16Array.of(3, 4), gains, { out });
  gains[1] = 10;
  assertValues(run(), [3, 40]);
  gains[0] = 0.5;
  assert.throws(run, RangeError);
  gains.length = 0;
  assert.throws(run, TypeError);
  assertValues(out, [3, 40]);
});

test('a prepared call with no out returns its results', () => {
  const data = x.slice();
  const prepared = lw.fuse((a) => [lw.sum(a), lw.neg(a)]).prepare(data);
  data[0] = 5;
  assert.deepEqual(prepared(), [10, Float32Array.of(-5, -2, -3)]);
});

testEveryBackend('64 operands, 400 steps and 32 results fit, on arrays that stream', () => {
  const operands = range(64).map((seed) => randomTensor('float64', [9000], seed, 'tame').data);
  const programs = [
    (...values) => [chain(337)(total(values))],
    (...values) => range(32).map((at) => lw.mul(values[at], values[at + 32])),
    (...values) => range(32).map((at) => lw.dot(values[at], values[at + 32])),
    (...values) => {
      const live = values.map((value) => lw.exp(value));
      const sum = total(live);
      return [total(live.map((value) => lw.div(value, sum)))];
    },
  ];
  for (const program of programs) {
    const expected = program(...operands);
    lw.fuse(program)(...operands).forEach((result, at) =>
      assertSameBits(result, expected[at], { program: `${program}` }),
    );
  }
});

const call = (fn, ...args) => lw.fuse(fn)(...args);
const pair = (a) => [lw.neg(a), lw.abs(a)];

const FAULTS = [
  ['something that is no function', () => lw.fuse(1), TypeError, 'function'],
  [
    'mixed dtypes',
    () => call((a, b) => lw.add(lw.neg(a), b), x, new Int8Array(3)),
    TypeError,
    'step 2',
    'add',
    'int8',
  ],
  [
    'dequantize of plain floats',
    () => call((a) => lw.dequantize(a), x),
    TypeError,
    'step 1',
    'scale',
  ],
  ['a captured array', () => call((a) => lw.add(a, x), x), TypeError, 'pass it in'],
  [
    'a reduction that feeds a step',
    () => call((a) => lw.sub(a, lw.mean(a)), x),
    TypeError,
    'mean',
    'result',
  ],
  ['arithmetic on a traced value', () => call((a) => a + 1, x), TypeError, 'traced'],
  ['a step with an out', () => call((a) => lw.neg(a, { out: x }), x), TypeError, 'out'],
  ['no result', () => call(() => undefined, x), TypeError, 'result'],
  ['an empty list of results', () => call(() => [], x), RangeError, 'results'],
  ['too few operands', () => call((a, b) => lw.add(a, b), x), TypeError, 'undefined'],
  ['an array where options belong', () => call((a) => lw.neg(a), x, x), TypeError, '{ out }'],
  ['an unknown option', () => call(pair, x, { axis: 0 }), TypeError, 'axis'],
  ['one out for several results', () => call(pair, x, { out: x }), TypeError, 'out'],
  ['too few outs', () => call(pair, x, { out: [x] }), RangeError, '2 results'],
  ['outs that overlap', () => call(pair, x, { out: [x, x] }), RangeError, 'overlap'],
  [
    'results of two shapes',
    () => call((a, b) => [lw.neg(a), lw.neg(b)], x, matrix),
    RangeError,
    '[2, 3]',
  ],
  [
    'reductions on two axes',
    () => call((a) => range(2).map((axis) => lw.sum(a, { axis })), matrix),
    RangeError,
    'axes',
  ],
  ['65 operands', () => call((...values) => total(values), ...Array(65).fill(x)), RangeError, '64'],
  ['401 steps', () => call(chain(401), x), RangeError, 'step 401', '400'],
  ['33 results', () => call((a) => Array(33).fill(a), x), RangeError, '32'],
];

for (const [fault, attempt, Class, ...words] of FAULTS) {
  test(`fuse refuses ${fault}, and stays usable`, () => {
    assertRefuses(attempt, Class, ...words);
    assertValues(call(chain(2), x), [3, 4, 5]);
  });
}

test('the functions of several passes and the views say that they cannot be traced', () => {
  const extras = {
    variance: undefined,
    softmax: undefined,
    topk: 1,
    quantize: { scale: 1 },
    tensor: [3],
    reshape: [3],
    transpose: undefined,
    slice: 0,
  };
  for (const [name, extra] of Object.entries(extras)) {
    assertRefuses(() => call((a) => lw[name](a, extra), x), TypeError, name, 'traced');
  }
});

test('what a traced function throws reaches the caller, and its traced values are dead', () => {
  let leaked;
  const failure = new Error('mine');
  const leaky = lw.fuse((a) => {
    leaked = a;
    throw failure;
  });
  assert.throws(() => leaky(x), failure);
  assertRefuses(() => lw.neg(leaked), TypeError, 'leaked');
  assertRefuses(() => call((a) => lw.add(a, leaked), x), TypeError, 'leaked');
  assertRefuses(() => call(() => leaked, x), TypeError, 'leaked');
  assertRefuses(() => call((a) => a, leaked), TypeError, 'leaked');
});
