// The library remembers how it planned and placed recent calls. Calls that differ in one detail must
// not be mistaken for each other. What each should give is worked out without the library.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { quantize } from './reference/numbers.js';
import { logSoftmax, reduce, softmax } from './reference/reductions.js';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertValues, closeTo } from './support/assertions.js';
import { withBackend } from './support/backends.js';
import { HOMES, allocate } from './support/homes.js';
import { range, slicesOf, valuesOf } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const LENGTH = 32;
const square = (data, fields) => ({ data, shape: [4, 4], offset: 0, ...fields });
const affine = lw.fuse((x, amount) => lw.mulAdd(x, amount, lw.add(amount, 1)));
const weighted = lw.fuse((x, amount) => lw.sum(lw.mul(x, amount)));
const filled = lw.fuse((x, level) => [lw.neg(x), level]);
const lowered = lw.fuse((x, amount) =>
  lw.mulAdd(lw.max(x, { axis: -1, keepDims: true, skipNaN: true }), amount, x),
);

const negated = (tensor) => valuesOf(tensor).map((value) => -value);
const linesOf = (x, axis) => slicesOf(square(x), [Math.abs(axis)]);
const affineOf = ({ x }, amount) => valuesOf(x).map((value) => value * amount + amount + 1);
const BOUNDS = [
  [-Infinity, Infinity],
  [0, Infinity],
  [-1, 1],
];

function normalised(formula, x, axis) {
  const lines = linesOf(x, axis).map(formula);
  return axis === 0 ? range(16).map((at) => lines[at % 4][at >> 2]) : lines.flat();
}

/**
 * Each makes one of three calls, as `variant` says, on the arrays `x` and `bytes`, into `y`. Beside it
 * are the values that it must give.
 */
const CALLS = {
  scalar: [
    ({ x, y }, variant) => lw.mul(square(x), variant, { out: square(y) }),
    ({ x }, variant) => valuesOf(square(x)).map((value) => value * variant),
  ],
  list: [
    ({ x, y }, variant) => lw.mul(square(x), [1, 2, 3, variant], { out: square(y) }),
    ({ x }, variant) => valuesOf(square(x)).map((value, at) => value * [1, 2, 3, variant][at % 4]),
  ],
  offset: [
    ({ x, y }, offset) => lw.neg(square(x, { offset }), { out: square(y) }),
    ({ x }, offset) => negated(square(x, { offset })),
  ],
  outOffset: [
    ({ x }, offset) => lw.neg(square(x), { out: square(x, { offset }) }),
    ({ x }) => negated(square(x)),
  ],
  stride: [
    ({ x, y }, variant) => lw.neg(square(x, { stride: [variant, 4] }), { out: square(y) }),
    ({ x }, variant) => negated(square(x, { stride: [variant, 4] })),
  ],
  subarray: [
    ({ x, y }, start) => lw.neg(x.subarray(start, start + 8), { out: y.subarray(0, 8) }),
    ({ x }, start) => negated(x.slice(start, start + 8)),
  ],
  activation: [
    ({ x, y }, variant) =>
      lw.sub(x, y, { activation: [undefined, 'relu', [-1, 1]][variant], out: y }),
    ({ x, y }, variant) => {
      const [low, high] = BOUNDS[variant];
      return valuesOf(x).map((value, at) => Math.min(Math.max(value - y[at], low), high));
    },
  ],
  bound: [
    ({ x, y }, high) => lw.add(x, 1, { activation: [-1, high], out: y }),
    ({ x }, high) => valuesOf(x).map((value) => Math.min(Math.max(value + 1, -1), high)),
  ],
  axis: [
    ({ x, y }, variant) => lw.sum(square(x), { axis: variant - 1, out: y.subarray(0, 4) }),
    ({ x }, variant) => linesOf(x, variant - 1).map((line) => reduce('sum', 'float32', line)),
  ],
  softmax: [
    ({ x, y }, variant) => lw.softmax(square(x), { axis: variant - 1, out: square(y) }),
    ({ x }, variant) => normalised(softmax, x, variant - 1),
  ],
  logSoftmax: [
    ({ x, y }, variant) => lw.logSoftmax(square(x), { axis: variant - 1, out: square(y) }),
    ({ x }, variant) => normalised(logSoftmax, x, variant - 1),
  ],
  skipNaN: [
    ({ x }, variant) => lw.max(square(x), { skipNaN: variant === 1 }),
    ({ x }, variant) => reduce('max', 'float32', valuesOf(square(x)), { skipNaN: variant === 1 }),
  ],
  ddof: [
    ({ x }, ddof) => lw.variance(x, { ddof, skipNaN: true }),
    ({ x }, ddof) => reduce('variance', 'float32', valuesOf(x), { ddof, skipNaN: true }),
  ],
  dtype: [
    ({ bytes }, variant) => lw.sumSquares(bytes, { dtype: ['uint8', 'uint16', 'int32'][variant] }),
    ({ bytes }, variant) => reduce('sumSquares', 'uint8', valuesOf(bytes)) % 2 ** (8 << variant),
  ],
  scale: [
    ({ bytes, y }, variant) =>
      lw.dequantize(square(bytes, { scale: variant + 1 }), { out: square(y) }),
    ({ bytes }, variant) => valuesOf(square(bytes)).map((level) => level * (variant + 1)),
  ],
  zeroPoint: [
    ({ x, bytes }, zeroPoint) => lw.quantize(x, { scale: 0.1, zeroPoint, out: bytes }),
    ({ x }, zeroPoint) =>
      valuesOf(x).map((value) => quantize(value, { scale: 0.1, zeroPoint, dtype: 'uint8' })),
  ],
  fused: [({ x, y }, variant) => affine(x, variant, { out: y }), affineOf],
  prepared: [({ x, y }, variant) => affine.prepare(x, variant, { out: y })(), affineOf],
  fusedNumber: [
    ({ bytes }, variant) => weighted(bytes, variant),
    ({ bytes }, variant) => bytes.reduce((sum, level) => sum + ((level * variant) % 256), 0),
  ],
  fill: [
    ({ x, y, bytes }, level) => filled(x, level, { out: [y, bytes] })[1],
    (_, level) => Array(LENGTH).fill(level),
  ],
  passes: [
    ({ x, y }, amount) => lowered(square(x), amount, { out: square(y) }),
    ({ x }, amount) =>
      linesOf(x, 1).flatMap((line) => {
        const peak = reduce('max', 'float32', line, { skipNaN: true });
        return line.map((value) => peak * amount + value);
      }),
  ],
};

// Far tighter than the difference between any two variants.
const accepts = closeTo(1e-5);

testProperty(
  'a call is not confused with an earlier one on the same arrays',
  400,
  {
    names: listOf(oneOf(Object.keys(CALLS)), 2),
    turns: listOf(fc.tuple(fc.nat(1), fc.nat(2), fc.integer({ min: 1, max: 3 })), 12),
    backends: listOf(oneOf(lw.backends()), 3),
    homes: listOf(oneOf(['arena', 'arena', 'arena', 'arena', ...HOMES]), 3),
  },
  ({ names, turns, backends, homes, seed }) => {
    const x = allocate(homes[0], Float32Array, LENGTH);
    const y = allocate(homes[1], Float32Array, LENGTH);
    const bytes = allocate(homes[2], Uint8Array, LENGTH);
    // A call is planned, then remembered, and only the third time run as a repeat.
    const calls = turns.flatMap(([choice, variant, times]) => Array(times).fill([choice, variant]));
    calls.forEach(([choice, variant], turn) => {
      const backend = backends[Math.floor((backends.length * turn) / calls.length)];
      x.set(randomTensor('float32', [LENGTH], seed + turn, 'gappy').data);
      bytes.set(randomTensor('uint8', [LENGTH], seed + turn).data);
      const [call, reference] = CALLS[names[choice]];
      const expected = reference({ x, y, bytes }, variant);
      const actual = withBackend(backend, () => call({ x, y, bytes }, variant));
      assertValues(actual, expected, { name: names[choice], variant, turn, seed, accepts });
    });
  },
);

/** Makes a call often enough for the next to be a repeat, and returns its result. */
const settle = (call) => range(4).map(call).pop();

test('a repeated call sees each change to a tensor', () => {
  const arena = lw.arena(1024);
  const data = arena.from(Uint8Array.from(range(6)));
  const other = arena.from(Uint8Array.from(range(6), (at) => 10 * at));
  const plain = { data, shape: [2, 3] };
  const strided = { data, shape: [2, 2], stride: [3, 1], offset: 1 };
  const scaled = { ...plain, scale: 0.5, zeroPoint: 1 };
  const changes = [
    [plain, { data: other }, 150],
    [plain, { shape: [2, 2] }, RangeError],
    [plain, { shape: [2, 3, 2] }, RangeError],
    [plain, { shape: [2, '3'] }, TypeError],
    [plain, { shape: undefined }, TypeError],
    [plain, { stride: [0, 1] }, 6],
    [plain, { stride: null }, TypeError],
    [plain, { strides: [3, 1] }, TypeError],
    [plain, { offset: 1 }, RangeError],
    [plain, { offset: null }, TypeError],
    [plain, { dtype: 'int8' }, TypeError],
    [plain, { type: 'float32' }, TypeError],
    [plain, { scale: 2 }, 30],
    [plain, { scale: 0 }, RangeError],
    [plain, { zeroPoint: 0 }, TypeError],
    [{ data, shape: [2, 2], offset: 0 }, { offset: undefined }, RangeError],
    [strided, { offset: undefined }, 8],
    [strided, { stride: undefined }, 10],
    [strided, { stride: [3, 1, 1] }, RangeError],
    [strided, { stride: [3, -1] }, 8],
    [scaled, { scale: 2 }, 18],
    [scaled, { scale: '0.5' }, TypeError],
    [scaled, { zeroPoint: undefined }, 7.5],
    [scaled, { scale: undefined, zeroPoint: undefined }, 15],
  ];
  for (const [fields, change, expected] of changes) {
    const tensor = { ...fields };
    settle(() => lw.sum(tensor));
    Object.assign(tensor, change);
    if (typeof expected === 'number') assert.equal(lw.sum(tensor), expected);
    else assertRefuses(() => lw.sum(tensor), expected, 'sum');
  }

  const halves = { data: arena.from(Uint16Array.of(0x3c00)), shape: [1], dtype: 'float16' };
  assert.equal(
    settle(() => lw.sum(halves)),
    1,
  );
  assert.equal(lw.sum({ ...halves, dtype: undefined }), 0x3c00);
});

test('a repeated call tells apart the arrays that have had one address', () => {
  const arena = lw.arena(1024);
  const again = (array) => {
    arena.reset();
    return arena.from(array);
  };
  assert.equal(
    settle(() => lw.sum(again(Uint8Array.of(1, 2, 255)))),
    258,
  );
  assert.equal(lw.sum(again(Uint8Array.of(3, 4, 5))), 12);
  assert.equal(lw.sum(again(Uint8Array.of(3, 4))), 7);
  settle(() => lw.sum(again(Uint8Array.of(3, 4))));
  assert.equal(lw.sum(again(Int8Array.of(-3, 4))), 1);

  const bytes = again(Uint8Array.of(3, 4));
  const out = arena.alloc('float64', 2);
  settle(() => lw.cast(bytes, 'float64', { out }));
  const elsewhere = lw.arena(1024).from(Uint8Array.of(5, 6));
  assert.deepEqual([...lw.cast(elsewhere, 'float64', { out })], [5, 6]);
});

test('a repeated call checks its numbers again', () => {
  const arena = lw.arena(1024);
  const x = { data: arena.from(Int8Array.of(-128, 0, 127, 5)), shape: [3], offset: 0 };
  const [sum, mask] = [arena.alloc('int8', 3), arena.alloc('uint8', 3)];
  settle(() => lw.add(x, 1, { out: sum }));
  range(2).forEach(() => assertRefuses(() => lw.add(x, 300, { out: sum }), RangeError, 'add'));
  assertRefuses(() => lw.add(x, '1', { out: sum }), TypeError, 'add');
  assert.deepEqual([...lw.add(x, -2n, { out: sum })], [126, -2, 125]);

  const one = { data: arena.from(Float32Array.of(1, 1)), shape: [1], offset: 1 };
  const quotient = arena.alloc('float32', 1);
  settle(() => lw.div(one, 0, { out: quotient }));
  assert.equal(lw.div(one, -0, { out: quotient })[0], -Infinity);

  settle(() => lw.equal(x, 0, { out: mask }));
  assert.deepEqual([...lw.equal(x, 0.5, { out: mask })], [0, 0, 0]);
  assert.deepEqual([...lw.equal(x, 300, { out: mask })], [0, 0, 0]);
  assert.deepEqual([...lw.equal(x, 127, { out: mask })], [0, 0, 1]);
});

test("a repeated call keeps its own number when a tensor's getter makes the same call", () => {
  const arena = lw.arena(1024);
  const x = arena.from(Float32Array.of(1, 2));
  const out = { data: arena.alloc('float32', 2), shape: [2] };
  const nesting = {
    data: out.data,
    get shape() {
      affine(x, 100, { out });
      return [2];
    },
  };
  settle(() => affine(x, 1, { out }));
  assert.deepEqual([...affine(x, 2, { out: nesting }).data], [5, 7]);
});

test('a repeated call goes on through its plan being made again with loops', () => {
  const arena = lw.arena(1 << 20);
  const x = arena.alloc('float32', 1 << 16);
  const out = arena.alloc('float32', 1 << 16);
  for (let turn = 0; turn < 80; turn++) {
    x.fill(turn);
    assert.equal(affine(x, turn % 3, { out }).at(-1), turn * (turn % 3) + (turn % 3) + 1);
  }
});

test('calls that differ only in the class of an array, or in a zero point, are told apart', () => {
  const bytes = Uint8Array.of(100, 200, 0, 50);
  const column = (data, fields) => ({ data, shape: [2], stride: [1], ...fields });
  const twice = lw.fuse((x) => lw.add(x, x));
  const variants = [
    [column(bytes), [200, 144]],
    [column(Uint8ClampedArray.from(bytes)), [200, 400]],
    [column(bytes, { scale: 1, zeroPoint: 0 }), [200, 400]],
    [column(bytes, { scale: 1, zeroPoint: 3 }), [194, 394]],
  ];
  for (const [x, expected] of variants)
    assertValues(
      settle(() => twice(x)),
      expected,
    );

  const levels = (zeroPoint) => lw.quantize(square(new Float32Array(16)), { scale: 1, zeroPoint });
  for (const zeroPoint of [0, 3]) {
    assertValues(settle(() => levels(zeroPoint)).data, Array(16).fill(zeroPoint));
  }
});

test('a repeated call leaves what comes before the offset of its out', () => {
  const negate = lw.fuse((x) => lw.neg(x));
  const data = new Float32Array(4);
  for (const turn of range(4)) {
    data.fill(turn + 10);
    negate(Float32Array.of(1, 2), { out: { data, shape: [2], offset: 2 } });
    assertValues(data, [turn + 10, turn + 10, -1, -2], { turn });
  }
});

test('a repeated call copies a Float16Array as bits', { skip: !globalThis.Float16Array }, () => {
  const { Float16Array } = globalThis;
  const halve = lw.fuse((x) => lw.mul(x, 0.5));
  const out = new Float16Array(2);
  settle(() => halve(Float16Array.of(1.5, -3), { out }));
  assert.deepEqual([...out], [0.75, -1.5]);
});

test('no function is taken for another that was called on the same arrays', () => {
  const arena = lw.arena(1024);
  const [x, out] = [arena.from(Float32Array.of(1, 2)), arena.alloc('float32', 2)];
  for (const amount of range(200)) {
    const shifted = lw.fuse((value) => lw.add(value, amount));
    assertValues(
      settle(() => shifted(x, { out })),
      [1 + amount, 2 + amount],
      { amount },
    );
  }
});
