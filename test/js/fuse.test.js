import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import * as lw from 'lanewise';
import { FLOATS } from './reference/numbers.js';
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

// Each step brings constants, or work, of which the manual states no limit.
const LONG_CHAINS = {
  relu6: (value) => lw.add(value, 1, { activation: 'relu6' }),
  'distinct constants and bounds': (value, at) =>
    lw.add(value, at / 64, { activation: [-1 - at, 0.5 + 3 * at] }),
  'two distinct constants': (value, at) => lw.mulAdd(value, 1 + at / 4096, at / 8),
  'distinct slopes': (value, at) => lw.leakyRelu(value, { alpha: 1 + at / 4096 }),
  'captured plain arrays': (value, at) => lw.add(value, [at, -at, at / 2]),
  'two captured plain arrays': (value, at) => lw.mulAdd(value, [1, -1, 1 + at / 4096], [at, 1, 2]),
  softmax: (value) => lw.softmax(value),
  logSoftmax: (value) => lw.logSoftmax(value),
};

for (const [what, step] of Object.entries(LONG_CHAINS)) {
  test(`400 steps fit, each with ${what}`, () => {
    const program = (value) => range(400).reduce(step, value);
    const fused = lw.fuse(program);
    for (const dtype of FLOATS) {
      const operand = randomTensor(dtype, [dtype === 'float64' ? 3000 : 5, 3], 1, 'tame');
      assertSameBits(fused(operand), program(operand), { dtype });
    }
  });
}

test('400 steps fit where each of 200 reductions feeds the next', () => {
  const operand = randomTensor('float32', [4, 9], 1, 'tame');
  for (const name of ['mean', 'norm', 'prod', 'variance', 'std']) {
    const options = { axis: 1, keepDims: true, skipNaN: true };
    const step = (value) => lw.div(value, lw[name](value, options));
    const program = (value) => range(200).reduce(step, value);
    assertSameBits(lw.fuse(program)(operand), program(operand), { name });
  }
});

test('a captured plain array is a constant of any dtype, copied when it is traced', () => {
  const weights = [1, 2, 3];
  const weigh = lw.fuse((a) => lw.mul(a, weights));
  assert.deepEqual(weigh(x), Float32Array.of(1, 4, 9));
  weights.fill(0.5).push(7);
  assert.deepEqual(weigh(x), Float32Array.of(1, 4, 9));
  assert.deepEqual(weigh(Int8Array.of(100)), Int8Array.of(100, -56, 44));
  assertValues(weigh(matrix), [0, 2, 6, 3, 8, 15]);
  assertRefuses(() => lw.fuse((a) => lw.mul(a, weights))(new Int8Array(4)), RangeError, '0.5');
});

test('a number among array results fills a float64 array of the unreduced shape', () => {
  const results = lw.fuse((a) => [lw.neg(a), 0.1])(x);
  assert.deepEqual(results, [Float32Array.of(-1, -2, -3), Float64Array.of(0.1, 0.1, 0.1)]);
  const [filled] = lw.fuse((a) => [7, lw.sum(a, { axis: 0 })])(matrix);
  assert.deepEqual(filled, tensorOf('float64', Array(6).fill(7), [2, 3]));
  const withLevel = lw.fuse((a, level) => [a, level]);
  for (const level of [4, 5]) assertValues(withLevel(x, level)[1], [level, level, level]);
});

testEveryBackend('a number fills its out in the dtype of that, even in place', () => {
  const opaque = lw.fuse((a) => [255, lw.neg(a)]);
  for (const home of HOMES) {
    for (const length of [3, 50_000]) {
      const [a, y] = [1, 2].map((value) => allocate(home, Float32Array, length).fill(value));
      const alpha = allocate(home, Uint8Array, length);
      opaque(a, { out: [alpha, y] });
      opaque(a, { out: [a, y] });
      assert.deepEqual([...new Set(alpha), ...new Set(a), ...new Set(y)], [255, 255, -1], home);
    }
  }
  assertRefuses(() => opaque(x, { out: [new Int8Array(3), x.slice()] }), RangeError, '255');
});

const BUILT_INS = [
  Promise.resolve(x),
  new ArrayBuffer(12),
  new SharedArrayBuffer(12),
  new DataView(x.buffer),
  new Map(),
  new Set(x),
  new WeakMap(),
  new WeakRef(x),
  new Date(0),
  new Error('mine'),
  new Blob([]),
  /x/,
  Object(1),
  x.values(),
  Math.abs,
  runInNewContext('Promise.resolve()'),
];

test('a built-in object is neither a last operand nor options', () => {
  const mix = lw.fuse((...tracks) => total(tracks));
  const negate = lw.fuse((a) => lw.neg(a));
  const calls = [
    (last) => mix(x, x, last),
    (last) => mix.prepare(x, x, last),
    (last) => negate(x, last),
    (last) => lw.fuse((a) => mix(a, a, last))(x),
    (last) => lw.add(x, x, last),
    (last) => lw.sum(x, last),
    (last) => lw.softmax(x, last),
  ];
  for (const last of BUILT_INS) {
    for (const attempt of calls) {
      assert.throws(() => attempt(last), TypeError, `${attempt} took ${inspect(last)}`);
    }
  }
});

test('options may have no prototype, a class of their own, or come from another realm', () => {
  class Options {}
  const negate = lw.fuse((a) => lw.neg(a));
  for (const options of [Object.create(null), new Options(), runInNewContext('({})')]) {
    const out = new Float32Array(3);
    assert.equal(negate(x, Object.assign(options, { out })), out);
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
  ['a captured typed array', () => call((a) => lw.add(a, x), x), TypeError, 'pass it in'],
  ['a captured tensor', () => call((a) => lw.add(a, matrix), x), TypeError, 'pass it in'],
  ['a captured nested array', () => call((a) => lw.add(a, [[1]]), x), TypeError, 'plain array'],
  ['arithmetic on a traced value', () => call((a) => a + 1, x), TypeError, 'traced'],
  ['a step with an out', () => call((a) => lw.neg(a, { out: x }), x), TypeError, 'out'],
  ['no result', () => call(() => undefined, x), TypeError, 'result'],
  ['an empty list of results', () => call(() => [], x), RangeError, 'results'],
  ['too few operands', () => call((a, b, c, d) => lw.add(a, d), x, x, x), TypeError, '3 operands'],
  ['too few rest operands', () => call((...all) => lw.neg(all[7]), x, x), TypeError, '2 operands'],
  ['a missing operand as a result', () => call((a, b, c) => [a, c], x, x), TypeError, '2 operands'],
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

test('topk, quantize and the views say that they cannot be traced', () => {
  const extras = {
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
