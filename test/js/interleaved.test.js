// Views whose spans cross, but which may share no element.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { mayShare } from '../../bindings/js/run/overlap.js';
import { TYPES } from './reference/numbers.js';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { HOMES, allocate, watch } from './support/homes.js';
import { slicePair } from './support/slices.js';
import { indicesOf, packed, range, valuesOf } from './support/tensors.js';

function bytesUsed(view) {
  const { size } = view.type;
  return [...indicesOf(view)].flatMap((index) => range(size).map((byte) => index * size + byte));
}

function judge(a, b) {
  const [first, second] = [a, b].map(bytesUsed);
  const used = new Set(first);
  const distance = Math.max(...second) - Math.min(...first);
  const cross = distance >= 0 && Math.min(...second) <= Math.max(...first);
  return {
    shares: second.some((byte) => used.has(byte)),
    verdict: cross && mayShare(a, b, distance),
  };
}

const anyView = fc.record({
  type: fc.record({ size: oneOf([1, 1, 2, 4, 8]) }),
  shape: listOf(oneOf([1, 1, 2, 3, 4]), 3),
  stride: listOf(oneOf([0, 1, -1, 2, 3, 4, -4, 5, 6, 8, 12, -12, 13, 24, 40]), 3),
  offset: fc.integer({ min: 200, max: 216 }),
});

testProperty(
  'views that share a byte are never judged apart',
  20_000,
  { a: anyView, b: anyView, isAlike: fc.boolean() },
  ({ a, b, isAlike }) => {
    const { shares, verdict } = judge(a, isAlike ? { ...b, type: a.type, stride: a.stride } : b);
    assert.ok(verdict || !shares);
  },
);

testProperty(
  'slices of one tensor with equal strides overlap only if they share an element',
  5000,
  { pair: slicePair, size: oneOf([1, 2, 4, 8]), cuts: listOf(fc.nat(3), 4) },
  ({ pair, size, cuts }) => {
    const [a, b] = pair.views.map((view) => ({ ...view, type: { size } }));
    const shape = b.shape.map((length, axis) => Math.max(length - cuts[axis], 1));
    const { shares, verdict } = judge(a, { ...b, shape });
    assert.equal(verdict, shares);
  },
);

const twoOutputs = lw.fuse((x) => [lw.add(x, 1), lw.neg(x)]);

testProperty(
  'slices that share no element may be outputs together, and one may be in place',
  1500,
  { pair: slicePair, home: oneOf(HOMES), dtype: oneOf(['int8', 'int16', 'float32', 'float64']) },
  ({ pair, home, dtype }) => {
    const data = allocate(home, TYPES[dtype].Array, pair.length);
    data.set(range(pair.length).map((index) => 1 + (index % 100)));
    const out = pair.views.map((view) => ({ ...view, data, dtype }));
    const used = new Set(indicesOf(out[0]));
    const call = () => twoOutputs(out[1], { out });
    if (indicesOf(out[1]).some((index) => used.has(index))) {
      assertRefuses(call, RangeError, 'overlap');
      return;
    }
    const values = valuesOf(out[1]);
    const checkUnharmed = watch([], out);
    call();
    assertValues(
      out[0],
      values.map((value) => value + 1),
    );
    assertValues(
      out[1],
      values.map((value) => -value),
    );
    checkUnharmed();
  },
);

testProperty(
  'an input with any strides is read before an output among its elements is written',
  3000,
  {
    a: anyView,
    b: anyView,
    home: oneOf(HOMES),
    dtypes: listOf(oneOf(['uint8', 'int16', 'int32']), 2),
  },
  ({ a, b, home, dtypes }) => {
    const block = allocate(home, Int32Array, 600);
    block.set(range(600).map((index) => Math.imul(index + 1, 0x9e3779b1)));
    const [x, out] = [a, b].map(({ stride, offset }, at) => {
      const Class = TYPES[dtypes[at]].Array;
      const data = new Class(block.buffer, block.byteOffset, 2400 / Class.BYTES_PER_ELEMENT);
      return { data, shape: a.shape, stride, offset: offset + 20, dtype: dtypes[at] };
    });
    const expected = lw.cast(packed(x), out.dtype);
    const checkUnharmed = watch([], [out]);
    try {
      lw.cast(x, out.dtype, { out });
    } catch (error) {
      assert.match(error.message, /makes its elements overlap/);
      return;
    }
    assertSameBits(out, expected);
    checkUnharmed();
  },
);

test('a small output in the gaps of a large one survives it', () => {
  const step = lw.fuse((x) => [lw.neg(x), lw.sum(x, { axis: 0 })]);
  for (const home of HOMES) {
    for (const rows of [5, 30_000]) {
      const data = allocate(home, Float32Array, 4 * rows).fill(1);
      const left = { data, shape: [rows, 2], stride: [4, 1] };
      step(left, { out: [left, { data, shape: [2], offset: 6 }] });
      assertValues(data.subarray(0, 10), [-1, -1, 1, 1, -1, -1, rows, rows, -1, -1], { home });
    }
  }
});

test('a plan for channels at some distances is not used for others', () => {
  const step = lw.fuse((a, b) => [lw.add(a, b), lw.sub(a, b)]);
  for (const home of HOMES) {
    for (const rows of [40, 9000]) {
      const [from, to] = [0, 1].map(() => allocate(home, Int32Array, 4 * rows));
      from.set(range(4 * rows).map((index) => 10 ** (index % 4)));
      const [ins, outs] = [from, to].map((data) => lw.unstack(lw.tensor(data, [rows, 4]), 1));
      for (const choice of range(512)) {
        const [a, b, c, d] = [0, 2, 4, 6].map((shift) => (choice >> shift) & 3);
        if (c === d || (rows > 40 && choice % 5)) continue;
        to.fill(0);
        step(ins[a], ins[b], { out: [outs[c], outs[d]] });
        const wanted = [0, 0, 0, 0].with(c, 10 ** a + 10 ** b).with(d, 10 ** a - 10 ** b);
        assertValues(to.subarray(-4), wanted, { home, a, b, c, d });
      }
    }
  }
});

/** The bytes of the buffers that a call makes, none of which a synchronous call can have lost. */
function bytesMadeBy(call) {
  const before = process.memoryUsage().arrayBuffers;
  call();
  return process.memoryUsage().arrayBuffers - before;
}

test('columns need no temporary, and a shifted column needs one of its own size', () => {
  const rows = 2000;
  const data = new Float32Array(rows * rows);
  const column = (offset) => ({ data, shape: [rows - 1], stride: [rows], offset });
  for (const row of range(rows)) data.fill(row, row * rows, row * rows + 2);
  assert.ok(bytesMadeBy(() => lw.add(column(0), column(1), { out: column(2) })) < 4000);
  assertValues(
    column(2),
    range(rows - 1).map((row) => 2 * row),
  );
  assert.ok(bytesMadeBy(() => lw.abs(column(0), { out: column(rows) })) < 16_000);
  assertValues(column(rows), range(rows - 1));
});

test('a prepared call fills its temporary again for each run', () => {
  const data = Float32Array.from(range(60_000));
  const rows = (offset) => ({ data, shape: [9000, 2], stride: [6, 1], offset });
  const shift = lw.fuse((x) => lw.abs(x)).prepare(rows(6), { out: rows(0) });
  shift();
  shift();
  assertValues(data.subarray(0, 8), [12, 13, 2, 3, 4, 5, 18, 19]);
});
