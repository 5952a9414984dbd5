// Any argument gives the right result, or a TypeError or RangeError that changes nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertRefuses, assertSameBits, assertValues } from './support/assertions.js';
import { HOMES, allocate, watch } from './support/homes.js';
import { countOf, detach, packed, range } from './support/tensors.js';

const ODD_NUMBERS = [
  NaN,
  0.5,
  -0,
  -1,
  Infinity,
  2 ** 31,
  2 ** 32,
  2 ** 32 + 1,
  -(2 ** 32),
  2 ** 53 - 1,
  1e300,
];

const mostly = (usual) => fc.oneof({ weight: 6, arbitrary: usual }, oneOf(ODD_NUMBERS));

const view = fc.nat(4).chain((rank) =>
  fc.record({
    shape: listOf(mostly(fc.nat(3)), rank),
    stride: listOf(mostly(fc.integer({ min: -4, max: 12 })), rank),
    offset: mostly(fc.nat(30)),
  }),
);

const centre = lw.fuse((x) => lw.sub(x, lw.mean(x, { axis: -1, keepDims: true })));

const CALLS = {
  neg: (x, out) => lw.neg(x, { out }),
  cast: (x, out) => lw.cast(x, 'float32', { out }),
  softmax: (x, out) => lw.softmax(x, { out }),
  logSoftmax: (x, out) => lw.logSoftmax(x, { axis: 0, out }),
  passes: (x, out) => centre(x, { out }),
  sum: (x, out) => lw.sum(x, { axis: 0, keepDims: true, out }),
  variance: (x, out) => lw.variance(x, { axis: -1, keepDims: true, out }),
  argmax: (x) => lw.argmax(x, { axis: 0 }),
  topk: (x) => lw.topk(x, 1).values,
  concat: (x, out) => lw.concat([x], { axis: -1, out }),
  stack: (x) => lw.stack([x, x], { axis: -1 }),
  take: (x, out) => lw.take(x, [0, -1], { out }),
  nonzero: (x) => lw.nonzero(x),
  compress: (x) => lw.compress([1, 0], x),
  bincount: (x, out) => lw.bincount([1, 0], { weights: x, out }),
  histogram: (x) => lw.histogram(x).counts,
  cumsum: (x, out) => lw.cumsum(x, { axis: 0, out }),
  sort: (x, out) => lw.sort(x, { out }),
  argsort: (x) => lw.argsort(x, { axis: 0 }),
  median: (x, out) => lw.median(x, { axis: 0, keepDims: true, out }),
  matmul: (x, out) => lw.matmul(x, x, { out }),
  convolve: (x, out) => lw.convolve(x, [1, 2, 3], { mode: 'same', edge: 'mirror', out }),
  resize: (x, out) => lw.resize(x, 2, { filter: 'cubic', out }),
  fft: (x, out) => lw.fft(x, { out }),
  rfft: (x) => lw.rfft(x),
  irfft: (x) => lw.irfft(x),
  views: (x, out) => lw.abs(lw.slice(lw.transpose(x), 0, undefined, undefined, -1), { out }),
};

/** Returns undefined if the call was refused in the proper way. */
function attempt(name, call) {
  try {
    return call();
  } catch (error) {
    const isProper = error.constructor === TypeError || error.constructor === RangeError;
    assert.ok(
      isProper && /^(lanewise|[\w' ]+)[:,] /.test(error.message),
      `${name} threw ${error.stack}`,
    );
    assert.doesNotMatch(error.message, /too large to plan/);
    return undefined;
  }
}

function assertInside({ data, shape, stride, offset }) {
  assert.ok([...shape, ...stride, offset].every(Number.isInteger));
  const ends = [Math.min, Math.max].map((pick) =>
    shape.reduce((index, length, axis) => index + pick(0, (length - 1) * stride[axis]), offset),
  );
  assert.ok(
    countOf(shape) === 0 || ends.every((index) => index in data),
    'a view that leaves its data was accepted',
  );
}

/** A zero stride or an empty axis makes a huge shape valid, and that takes minutes to compute. */
function isQuick({ shape }) {
  const subsets = range(2 ** shape.length).map((bits) =>
    shape.filter((_, axis) => (bits >> axis) & 1),
  );
  return (
    subsets.map(countOf).every((count) => !(count > 1e4 && count <= 2 ** 36)) ||
    countOf(shape) > 2 ** 36
  );
}

testProperty(
  'any shape, stride and offset gives the right result or a refusal that changes nothing',
  5000,
  {
    name: oneOf(Object.keys(CALLS)),
    input: view.filter(isQuick),
    output: fc.option(view, { freq: 2 }),
    homes: listOf(oneOf(HOMES), 2),
  },
  ({ name, input, output, homes }) => {
    const [before, source, target, after] = [0, 0, 1, 1].map((at) =>
      allocate(homes[at], Float32Array, 64),
    );
    source.set(range(64));
    const x = { ...input, data: source, dtype: 'float32' };
    const shape = output?.shape.length === input.shape.length ? input.shape : output?.shape;
    const out = output ? { ...output, shape, data: target, dtype: 'float32' } : undefined;
    const bystanders = [before, source, after].map((data) => ({ data }));
    const checkOthers = watch(bystanders);
    const checkOut = watch([{ data: target }]);

    const result = attempt(name, () => CALLS[name](x, out));
    checkOthers();
    if (!result) return checkOut();
    assertInside(x);
    if (result === out) assertInside(out);
    return assertSameBits(result, CALLS[name](packed(x)), { name });
  },
);

const anyValue = fc.oneof(
  oneOf([
    ...ODD_NUMBERS,
    0,
    1,
    2n,
    -(2n ** 70n),
    'float32',
    'relu',
    true,
    null,
    undefined,
    Symbol('odd'),
    () => 1,
  ]),
  fc.anything({
    maxDepth: 1,
    withBigInt: true,
    withTypedArray: true,
    withSparseArray: true,
    withNullPrototype: true,
  }),
  oneOf([
    [0],
    [1, 2],
    [-1],
    Float32Array.of(1, 2),
    Int16Array.of(3),
    Uint8ClampedArray.of(1, 2),
    new BigInt64Array(0),
  ]),
);

const recordOf = (keys) => fc.dictionary(oneOf(keys), anyValue, { maxKeys: 2 });
const anyOperand = fc.oneof(
  anyValue,
  recordOf([
    'data',
    'shape',
    'stride',
    'offset',
    'dtype',
    'scale',
    'zeroPoint',
    'dims',
    'type',
  ]).map((fields) => {
    return { data: Uint8Array.of(1, 2), shape: [2], ...fields };
  }),
  fc.constant(Float32Array.of(1, 2)),
);
const OPTION_KEYS = [
  'out',
  'axis',
  'activation',
  'alpha',
  'keepDims',
  'skipNaN',
  'ddof',
  'largest',
  'scale',
  'dtype',
];
const CALLABLE = Object.keys(lw).filter((name) => !['init', 'arena', 'setBackend'].includes(name));

testProperty(
  'arguments of any kind give a result or a refusal that names the function',
  3000,
  {
    name: oneOf(CALLABLE),
    operands: fc.array(anyOperand, { minLength: 1, maxLength: 3 }),
    options: fc.option(recordOf(OPTION_KEYS), { nil: undefined, freq: 2 }),
  },
  ({ name, operands, options }) => {
    attempt(name, () => lw[name](...operands, options));
    assert.equal(lw.add(1, 2), 3);
  },
);

const resizable = (length) =>
  new Float32Array(new ArrayBuffer(4 * length, { maxByteLength: 8 * length }));
const SPOILERS = { detaches: detach, shrinks: (array) => array.buffer.resize(8) };
const sum = lw.fuse((a, b) => lw.add(a, b));

for (const [verb, spoil] of Object.entries(SPOILERS)) {
  test(`a getter that ${verb} an earlier argument makes the call fail, with out untouched`, () => {
    for (const length of [4, 4000, 100_000]) {
      const data = new Float32Array(length).fill(7);
      const later = (victim) => ({
        data,
        get shape() {
          spoil(victim);
          return [length];
        },
      });
      const calls = [
        (victim) => lw.add(victim, later(victim), { out: data }),
        (victim) => lw.neg(victim, { out: later(victim) }),
        (victim) => lw.softmax(victim, { out: later(victim) }),
        (victim) => sum(victim, later(victim), { out: data }),
      ];
      for (const call of calls) assertRefuses(() => call(resizable(length)), TypeError, 'shrunk');
      assertValues(data, Array(length).fill(7));
    }
  });

  test(`a prepared call is a TypeError once something ${verb} one of its arrays`, () => {
    for (const length of [4, 100_000]) {
      for (const victim of range(3)) {
        const [a, b, out] = range(3).map(() => resizable(length));
        const prepared = sum.prepare(a, b, { out });
        spoil([a, b, out][victim]);
        assertRefuses(prepared, TypeError, 'shrunk');
      }
    }
  });
}

test('a prepared call keeps its lengths when its arrays grow', () => {
  for (const length of [4, 100_000]) {
    const x = resizable(length).fill(1);
    const prepared = sum.prepare(x, x, { out: x });
    x.buffer.resize(8 * length);
    prepared();
    assertValues(x, [...Array(length).fill(2), ...Array(length).fill(0)]);
  }
});

test('a getter may call the library, even the function that is reading it', () => {
  const add = (data, amount) => lw.add({ data, shape: [2] }, amount);
  const out = {
    data: new Float32Array(2),
    get shape() {
      return add(new Float32Array(2), 50).shape;
    },
  };
  assertValues(lw.add({ data: Float32Array.of(1, 2), shape: [2] }, 1, { out }), [2, 3]);
});
