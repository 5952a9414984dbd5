import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { FLOATS, TYPES } from './reference/numbers.js';
import * as any from './support/arbitraries.js';
import { assertSameBits, assertValues } from './support/assertions.js';
import { HOMES, allocate, layOut, watch } from './support/homes.js';
import { packed, range } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const { listOf, oneOf, testProperty } = any;

const rescale = lw.fuse((a, b) => lw.mulAdd(a, lw.std(a, { axis: 0 }), b));
const chain = lw.fuse((a, b) => lw.mul(lw.sub(a, b), a));

const CALLS = {
  sub: (a, b, out) => lw.sub(a, b, { out }),
  fused: (a, b, out) => chain(a, b, { out }),
  prepared: (a, b, out) => chain.prepare(a, b, { out })(),
  passes: (a, b, out) => rescale(a, b, { out }),
  softmax: (a, b, out) => lw.softmax(a, { axis: 0, out }),
  softmaxOfRows: (a, b, out) => lw.softmax(a, { out }),
  sum: (a, b, out) => lw.sum(a, { axis: -1, out }),
  dot: (a, b, out) => lw.dot(a, b, { axis: 0, keepDims: true, out }),
  variance: (a, b, out) => lw.variance(a, { axis: 0, out }),
  topk(a, b, values) {
    const k = Math.min(a.shape.at(-1), 3);
    const out = values && { values, indices: new Int32Array(packed(values).data.length) };
    return lw.topk(a, k, { out }).values;
  },
};

testProperty(
  'when out overlaps an input, the result is as if the inputs were read first',
  150,
  {
    call: oneOf(Object.keys(CALLS)),
    dtype: oneOf(FLOATS),
    shape: any.shape.filter(({ length }) => length > 0),
    home: oneOf(HOMES),
    layouts: listOf(any.layout, 3),
    outLayout: oneOf([0, 0, 1, 2]),
    broadcast: any.broadcastBits,
  },
  ({ call, dtype, shape, home, layouts, outLayout, broadcast, seed }) => {
    const shapes = [shape, any.narrowed(shape, broadcast)];
    const values = shapes.map((lengths, at) => randomTensor(dtype, lengths, seed + at, 'tame'));
    const outShape = CALLS[call](...values).shape;
    const plans = [
      ...shapes.map((lengths, at) => layOut(lengths, layouts[at])),
      layOut(outShape, layouts[outLayout]),
    ];
    const length = Math.max(...plans.map((plan) => plan.length));
    const data = allocate(home, TYPES[dtype].Array, length);
    data.set(randomTensor(dtype, [length], seed, 'tame').data);
    const [a, b, out] = plans.map(({ view }) => ({ ...view, data, dtype }));

    const expected = CALLS[call](packed(a), packed(b));
    const checkUnharmed = watch([], [out]);
    CALLS[call](a, b, out);
    assertSameBits(out, expected, { call, dtype, seed });
    checkUnharmed();
  },
);

testProperty(
  'typed arrays that share bytes, at any shift and width, are read before they are written',
  100,
  {
    home: oneOf(HOMES),
    length: oneOf([1, 16, 2048, 2049, 16_385, 100_000]),
    shifts: listOf(oneOf([0, 0, 1, 5, 700]), 2),
    dtypes: listOf(oneOf(['uint8', 'int16', 'int32', 'uint32', 'int64']), 2),
    isCast: fc.boolean(),
  },
  ({ home, length, shifts, dtypes: [from, to], isCast, seed }) => {
    const block = allocate(home, Uint32Array, 2 * (length + 702));
    block.set(randomTensor('uint32', [block.length], seed).data);
    const start = Math.ceil(block.byteOffset / 8) * 8;
    const [x, out] = [from, isCast ? to : from].map((dtype, at) => {
      const { Array: Class } = TYPES[dtype];
      return new Class(block.buffer, start + shifts[at] * Class.BYTES_PER_ELEMENT, length);
    });
    const call = (operand, options) =>
      isCast ? lw.cast(operand, to, options) : lw.mul(operand, operand, options);
    const expected = call(x.slice());
    assertSameBits(call(x, { out }), expected, { from, to, seed });
  },
);

test('arrays of one arena that overlap after a reset are read before they are written', () => {
  const arena = lw.arena(4096);
  const x = arena.from(Float32Array.from(range(100)));
  arena.reset();
  arena.alloc('uint8', 64);
  const out = arena.alloc('float32', 100);
  x.set(range(100));
  assertValues(lw.add(x, 1, { out }), range(101).slice(1));
});

test('a broadcast input that lies in out is read before it is written', () => {
  for (const home of HOMES) {
    const x = allocate(home, Float32Array, 50_000).fill(2);
    lw.div(x, x.subarray(0, 1), { out: x });
    assert.ok(
      x.every((value) => value === 1),
      home,
    );
  }
});
