// Fused functions in which a reduction or a softmax feeds later steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { reduce } from './reference/reductions.js';
import { assertRefuses, assertSameBits, assertValues, closeTo } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { relocate, resetArenas } from './support/homes.js';
import { range, slicesOf, tensorOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const x = Float32Array.of(1, 2, 6);
const matrix = tensorOf('float32', range(6), [2, 3]);
const square = tensorOf('float32', range(9), [3, 3]);
const cube = tensorOf('float32', range(27), [3, 3, 3]);
const eachRow = { axis: -1, keepDims: true };
const call = (fn, ...args) => lw.fuse(fn)(...args);

const standardise = (a) => lw.div(lw.sub(a, lw.mean(a, eachRow)), lw.std(a, eachRow));

testEveryBackend('rows are standardised in place, whether or not one fits in the cache', () => {
  const fused = lw.fuse(standardise);
  for (const shape of [
    [5, 9],
    [130, 768],
    [2, 110_001],
  ]) {
    const rows = randomTensor('float32', shape, 1, 'tame');
    const expected = slicesOf(rows, [1]).flatMap((row) => {
      const [mean, std] = ['mean', 'std'].map((name) => reduce(name, 'float64', row));
      return row.map((value) => (value - mean) / std);
    });
    for (const home of ['ordinary', 'arena']) {
      resetArenas();
      const out = relocate(rows, { home });
      assertValues(fused(out, { out }), expected, { shape, home, accepts: closeTo(1e-5) });
    }
  }
});

test('a reduced value takes operands of the reduced shape', () => {
  const dense = lw.fuse((weights, input, bias) =>
    lw.relu(lw.add(lw.dot(weights, input, { axis: 1 }), bias)),
  );
  assert.deepEqual(dense(matrix, x, [-20, 1]), tensorOf('float32', [0, 42]));
  assert.deepEqual(dense(square, x, [-20, 1, 2]), tensorOf('float32', [0, 42, 70]));
});

test('one operand may meet a reduced value along one axis, and the terms along another', () => {
  const program = (a, v) => lw.add(lw.dot(a, v, { axis: 1 }), v);
  assertValues(call(program, square, x), [15, 43, 74]);
});

test('reductions with and without keepDims may be results together', () => {
  const program = (a) => [
    lw.sqrt(lw.sum(a, { axis: 1 })),
    lw.neg(lw.max(a, eachRow)),
    lw.sub(lw.max(a, { axis: 1 }), lw.min(a, { axis: -1 })),
    standardise(a),
  ];
  assert.deepEqual(call(program, square), program(square));
});

test('a reduction needs no keepDims where its values land on their own slices', () => {
  const cases = [
    [square, 0],
    [cube, [0, 1]],
    [cube, [0, 1, 2]],
    [cube, []],
    [tensorOf('float32', range(3), [1, 3]), 1],
  ];
  for (const [operand, axis] of cases) {
    const program = (a) => lw.sub(a, lw.mean(a, { axis }));
    assert.deepEqual(call(program, operand), program(operand), `axis ${axis}`);
  }
});

test('a reduction that would land on other slices is refused, with keepDims as the cure', () => {
  const cases = [
    [square, 1],
    [matrix, 1],
    [cube, 1],
    [cube, [0, 2]],
  ];
  for (const [operand, axis] of cases) {
    const direct = (a) => lw.sub(a, lw.mean(a, { axis }));
    const indirect = (a) => lw.mul(lw.rsqrt(lw.add(lw.variance(a, { axis }), 1)), a);
    for (const program of [direct, indirect]) {
      assertRefuses(() => call(program, operand), RangeError, 'keepDims');
    }
  }
});

test('a function that suits one shape is checked again for the next', () => {
  const centre = lw.fuse((a) => lw.sub(a, lw.mean(a, { axis: -1 })));
  assertValues(centre(x), [-2, -1, 3]);
  assertRefuses(() => centre(square), RangeError, 'keepDims');
  assertValues(centre(x), [-2, -1, 3]);
});

test('a whole-array reduction counts as a number for the kind of result', () => {
  const unit = lw.fuse((a) => lw.div(a, lw.norm(a)));
  assert.deepEqual(unit(Float32Array.of(3, 4)), Float32Array.of(0.6, 0.8));
  assert.deepEqual(unit(tensorOf('float32', [3, 4])), tensorOf('float32', [0.6, 0.8]));
  assert.equal(
    call((a) => lw.sub(lw.max(a), lw.min(a)), matrix),
    5,
  );
  assert.equal(
    call((a) => lw.neg(lw.sum(a)), BigInt64Array.of(1n, 2n)),
    -3n,
  );
  assert.deepEqual(
    call((a) => lw.neg(lw.sum(a, { axis: 0 })), x),
    tensorOf('float32', [-9], []),
  );
});

test('a whole-array reduction keeps its dtype', () => {
  const bytes = Int8Array.of(100, 1);
  assert.equal(
    call((a) => lw.sqrt(lw.mean(a)), x),
    Math.fround(Math.sqrt(3)),
  );
  assert.equal(
    call((a) => lw.add(lw.max(a), 100), bytes),
    -56,
  );
  assert.equal(
    call((a) => lw.div(lw.argmax(a), 4), x),
    0,
  );
  assertRefuses(() => call((a) => lw.sub(a, lw.mean(a)), bytes), TypeError, 'int8', 'float64');
  const excess = (a) => lw.sub(lw.cast(a, 'int16'), lw.sum(a, { dtype: 'int16' }));
  assert.deepEqual(call(excess, bytes), Int16Array.of(-1, -100));
});

test('an index feeds later steps as int32', () => {
  const oneHot = lw.fuse((a, columns) => lw.equal(lw.argmax(a, eachRow), columns));
  assertValues(oneHot(matrix, Int32Array.of(0, 1, 2)), [0, 0, 1, 0, 0, 1]);
  const both = lw.fuse((a) => [lw.argmax(a), lw.neg(lw.argmax(a))]);
  const out = [new Uint8Array(1), new Int32Array(1)];
  assert.deepEqual(both(x, { out }), [Uint8Array.of(2), Int32Array.of(-2)]);
});

test('variance and std keep their options as steps, whatever the ddof', () => {
  const data = randomTensor('float64', [6, 9], 1, 'gappy');
  for (const ddof of [0, 1, 0.1, 8.999999999, 1e300]) {
    const options = { ...eachRow, ddof, skipNaN: true };
    const program = (a) => lw.mulAdd(a, lw.std(a, options), lw.variance(a, eachRow));
    assertSameBits(call(program, data), program(data), { ddof });
  }
});

test('a softmax is a step of the kind of its operand, and may feed a reduction', () => {
  assert.deepEqual(
    call((a) => lw.softmax(lw.mul(a, 0)), x.subarray(1)),
    Float32Array.of(0.5, 0.5),
  );
  const entropy = (a) => lw.neg(lw.dot(lw.softmax(a), lw.logSoftmax(a), { axis: -1 }));
  assertValues(call(entropy, zeros('float64', [2, 8])), [Math.log(8), Math.log(8)], {
    accepts: closeTo(1e-15),
  });
  const best = (a) => lw.max(lw.softmax(a));
  assert.equal(call(best, x), best(x));
});

test('pixels and quantised tensors pass through several passes as they do through separate calls', () => {
  const pixels = { data: Uint8ClampedArray.from(range(6), (at) => 50 * at), shape: [2, 3] };
  const quantised = { data: Int8Array.of(-9, 0, 4, 100, 7, 1), shape: [2, 3], scale: 0.25 };
  const program = (a) => lw.div(a, lw.cast(lw.max(a, eachRow), 'float32'));
  for (const operand of [pixels, quantised])
    assertSameBits(call(program, operand), program(operand));
  const levels = () => ({ data: new Uint8Array(6), shape: [2, 3], scale: 1 / 255 });
  assert.deepEqual(
    call((a) => lw.softmax(a), quantised, { out: levels() }),
    lw.softmax(quantised, { out: levels() }),
  );
});

test('slices with one term or none give what separate calls give', () => {
  const program = (a) => [standardise(a), lw.add(lw.prod(a, eachRow), 1), lw.logSoftmax(a)];
  for (const shape of [
    [3, 1],
    [3, 0],
    [0, 3],
  ]) {
    const operand = randomTensor('float32', shape, 1, 'tame');
    assert.deepEqual(
      call(program, operand).map(({ data, shape: lengths }) => [[...data], lengths]),
      program(operand).map(({ data, shape: lengths }) => [[...data], lengths]),
    );
  }
});

test('a reduced result may replace its bias', () => {
  const totals = Float32Array.of(10, 20);
  const accumulate = lw.fuse((a, sofar) => lw.add(lw.sum(a, { axis: 1 }), sofar));
  for (const expected of [
    [13, 32],
    [16, 44],
  ]) {
    assertValues(accumulate(matrix, totals, { out: totals }), expected);
  }
});

const FAULTS = [
  ['passes on two axes', (a) => lw.sum(standardise(a), { axis: 0 }), 'axes'],
  ['a softmax on another axis', (a) => lw.softmax(standardise(a), { axis: 0 }), 'axes'],
  ['a whole reduction beside one of rows', (a) => lw.div(standardise(a), lw.max(a)), 'axes'],
  ['a reduction of a reduced value', (a) => lw.max(lw.sum(a, eachRow), eachRow), '[3, 1]'],
  ['reductions of two shapes', (a, v) => lw.add(standardise(a), lw.softmax(v)), '[3]'],
  ['a result wider than what was reduced', (a, v, c) => lw.add(standardise(a), c), '[3, 3, 3]'],
];

for (const [fault, program, ...words] of FAULTS) {
  test(`fuse refuses ${fault}, with a RangeError`, () => {
    const operands = [square, x, cube].slice(0, program.length);
    assertRefuses(() => call(program, ...operands), RangeError, ...words);
  });
}
