import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertValues } from './support/assertions.js';
import {
  broadcastTo,
  countOf,
  indicesOf,
  range,
  rowMajor,
  tensorOf,
  valuesOf,
} from './support/tensors.js';

const data = Float32Array.from(range(24));
const cube = { data, shape: [2, 3, 4], dtype: 'float32' };

test('tensor gives data a shape that must fill it', () => {
  assert.deepEqual(lw.tensor(data, [2, 3, 4]), cube);
  assert.deepEqual(lw.tensor(data, [2, -1, 4]), cube);
  assertRefuses(() => lw.tensor(data, [-1, -1]), RangeError, 'tensor');
  assertRefuses(() => lw.tensor(data, [5, 5]), RangeError, 'tensor', '[5, 5]');
});

test('reshape works out one length of -1', () => {
  assert.deepEqual(lw.reshape(cube, [4, -1]).shape, [4, 6]);
  assertValues(lw.reshape(lw.slice(cube, 0, 1), [-1]), range(24).slice(12));
  for (const shape of [[-1, -1], [5, -1], [-2, -12], [0, -1], [25]]) {
    assertRefuses(() => lw.reshape(cube, shape), RangeError, 'reshape');
  }
});

test('a reshape that no strides can express points to cast', () => {
  assertRefuses(() => lw.reshape(lw.transpose(cube), [24]), RangeError, 'cast');
});

test('transpose reverses the axes, or orders them as it is told', () => {
  assert.deepEqual(lw.transpose(cube), {
    ...cube,
    shape: [4, 3, 2],
    stride: [1, 4, 12],
    offset: 0,
  });
  assert.deepEqual(lw.transpose(cube, [1, -1, 0]).stride, [4, 1, 12]);
  for (const axes of [
    [0, 1],
    [0, 1, 1],
    [0, 1, 3],
  ]) {
    assertRefuses(() => lw.transpose(cube, axes), RangeError, 'transpose');
  }
});

test("slice follows Python's rules", () => {
  const x = data.subarray(0, 6);
  const cases = [
    [[], [0, 1, 2, 3, 4, 5]],
    [[2], [2, 3, 4, 5]],
    [[-2], [4, 5]],
    [
      [1, -1, 2],
      [1, 3],
    ],
    [
      [-99, 99, 4],
      [0, 4],
    ],
    [[4, 2], []],
    [[6], []],
    [
      [undefined, undefined, -1],
      [5, 4, 3, 2, 1, 0],
    ],
    [
      [99, 1, -2],
      [5, 3],
    ],
    [
      [2, -99, -1],
      [2, 1, 0],
    ],
    [[-99, undefined, -1], []],
    [[1, undefined, 2 ** 52], [1]],
  ];
  for (const [bounds, expected] of cases) {
    assertValues(lw.abs(lw.slice(x, 0, ...bounds)), expected, { bounds });
  }
  assertRefuses(() => lw.slice(x, 0, 0, 1, 0), RangeError, 'step');
  assertRefuses(() => lw.slice(x, 1), RangeError, 'axis');
  assertRefuses(() => lw.slice(x, 0, 0.5), RangeError, 'start');
});

test('views of views compose', () => {
  const view = lw.slice(lw.transpose(lw.slice(cube, -1, 3, 0, -2)), 1, 1, 2);
  assert.deepEqual(view.shape, [2, 1, 2]);
  assert.deepEqual(valuesOf(view), [7, 19, 5, 17]);
});

test('views share their data and keep dtype and quantisation', () => {
  const quantised = { ...tensorOf('int8', range(4)), scale: 0.5, zeroPoint: 3 };
  for (const x of [quantised, tensorOf('float16', range(4))]) {
    for (const view of [
      lw.reshape(x, [2, 2]),
      lw.transpose(x),
      lw.slice(x, 0, 1),
      ...lw.unstack(x),
      lw.windows(x, 2),
      lw.broadcastTo(x, [2, 4]),
    ]) {
      assert.equal(view.data, x.data);
      assert.deepEqual([view.dtype, view.scale, view.zeroPoint], [x.dtype, x.scale, x.zeroPoint]);
    }
  }
});

const anyView = fc
  .array(fc.tuple(oneOf([0, 1, 1, 2, 2, 3, 4, 6]), oneOf([0, 1, -1, 2, -2, 3, 4, 6, 8, 12])), {
    maxLength: 4,
  })
  .map((axes) => ({
    data: new Uint8Array(600),
    shape: axes.map(([length]) => length),
    stride: axes.map(([, stride]) => stride),
    offset: 300,
  }));

const withAxes = anyView.filter(({ shape }) => shape.length > 0);

/** The index in `data` of the element at a position. */
const indexAt = ({ stride, offset }, position) =>
  position.reduce((index, at, axis) => index + at * stride[axis], offset);

/** Checks a view against a function from its positions to indices in `data`. */
function assertView(view, shape, indexOf) {
  const positionOf = (at) =>
    rowMajor(shape).map((unit, axis) => Math.floor(at / unit) % shape[axis]);
  assert.deepEqual(view.shape, shape);
  assert.deepEqual([...indicesOf(view)], range(countOf(shape)).map(positionOf).map(indexOf));
  lw.abs(view); // It is a valid operand, even if it is empty.
}

testProperty(
  'reshape succeeds exactly where some strides visit the same elements',
  3000,
  { x: anyView, factors: listOf(oneOf([1, 2, 2, 3, 4, 6]), 4) },
  ({ x, factors }) => {
    const indices = indicesOf(x);
    const shape = [];
    for (const factor of factors) {
      if (indices.length % (countOf(shape) * factor) === 0) shape.push(factor);
    }
    shape.push(indices.length / countOf(shape));
    const stride = rowMajor(shape).map((unit) => (indices[unit] ?? indices[0]) - indices[0]);
    const candidate = indicesOf({ shape, stride, offset: indices[0] });
    if (candidate.every((index, at) => index === indices[at])) {
      const view = lw.reshape(x, shape.with(-1, -1));
      assert.deepEqual([view.shape, indicesOf(view)], [shape, indices]);
    } else {
      assertRefuses(() => lw.reshape(x, shape), RangeError, 'cast');
    }
  },
);

testProperty(
  'unstack gives a view for each index of an axis',
  300,
  { x: withAxes, along: fc.nat() },
  ({ x, along }) => {
    const axis = along % x.shape.length;
    const views = lw.unstack(x, along & 4 ? axis : axis - x.shape.length);
    assert.equal(views.length, x.shape[axis]);
    views.forEach((view, index) =>
      assertView(view, x.shape.toSpliced(axis, 1), (at) =>
        indexAt(x, at.toSpliced(axis, 0, index)),
      ),
    );
  },
);

testProperty(
  'windows gives each window that fits',
  500,
  { x: withAxes, along: fc.nat(), size: oneOf([1, 2, 3, 7]), step: oneOf([1, 2, 3, 2 ** 52]) },
  ({ x, along, size, step }) => {
    const axis = along % x.shape.length;
    const count = range(x.shape[axis]).filter((at) => at * step + size <= x.shape[axis]).length;
    assertView(lw.windows(x, size, { axis, step }), [...x.shape.with(axis, count), size], (at) =>
      indexAt(x, at.slice(0, -1).with(axis, at[axis] * step + at.at(-1))),
    );
  },
);

testProperty(
  'broadcastTo repeats along new axes and those of length 1',
  300,
  { x: anyView, added: fc.array(fc.nat(3), { maxLength: 2 }), stretched: fc.nat(3) },
  ({ x, added, stretched }) => {
    const shape = [...added, ...x.shape.map((length) => (length === 1 ? stretched : length))];
    assertView(lw.broadcastTo(x, shape), shape, (at) => indexAt(broadcastTo(x, shape), at));
  },
);

test('unstack takes the first axis by default, and windows the last', () => {
  assert.deepEqual(lw.unstack(cube)[1].shape, [3, 4]);
  assert.deepEqual(lw.windows(cube, 2).shape, [2, 3, 3, 2]);
});

test('unstack, windows and broadcastTo name what they refuse', () => {
  assertRefuses(() => lw.unstack(cube, 3), RangeError, 'unstack', 'axis 3');
  assertRefuses(() => lw.unstack([1, 2]), TypeError, 'unstack');
  assertRefuses(() => lw.windows(data, 0), RangeError, 'size');
  assertRefuses(() => lw.windows(data), TypeError, 'size');
  assertRefuses(() => lw.windows(data, 2, { step: -1 }), RangeError, 'step');
  assertRefuses(() => lw.windows(data, 2, { hop: 1 }), TypeError, 'hop');
  assertRefuses(
    () => lw.windows(lw.tensor(data, [1, 1, 1, 1, 1, 1, 1, -1]), 2),
    RangeError,
    'rank',
  );
  for (const shape of [[], [12], [24, 2], [-1, 24]]) {
    assertRefuses(() => lw.broadcastTo(data, shape), RangeError, 'broadcastTo', '[24]');
  }
  for (const view of [lw.unstack, (x) => lw.windows(x, 2), (x) => lw.broadcastTo(x, [2, 24])]) {
    assertRefuses(() => lw.fuse((x) => view(x))(data), TypeError, "can't be traced");
  }
});
