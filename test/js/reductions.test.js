import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { DTYPES, FLOATS, INTEGERS, TYPES, isBig, round, ulpAt } from './reference/numbers.js';
import {
  REDUCTIONS,
  TAKE_DTYPE,
  givesIndex,
  mayChoose,
  reduce,
  reduceIn,
  reducedDtype,
} from './reference/reductions.js';
import {
  assertRefuses,
  assertSameBits,
  assertValues,
  closeTo,
  withinUlp,
} from './support/assertions.js';
import { onEveryBackend, testEveryBackend } from './support/backends.js';
import { relocate, resetArenas } from './support/homes.js';
import { broadcastTo, range, slicesOf, tensorOf, valuesOf, zeros } from './support/tensors.js';
import { edgeValues, randomTensor } from './support/values.js';

const isExact = (name) => /min|max/.test(name);

function acceptsFor(name, dtype) {
  const result = reducedDtype(name, dtype);
  if (isExact(name) || !TYPES[result].isFloat) return Object.is;
  const isClose = closeTo(result === 'float16' ? 2e-3 : 200 * ulpAt(result, 1));
  return (actual, exact) => isClose(actual, round(result, exact));
}

function checkReduction(name, x, options) {
  const { dtype, shape } = x;
  const axes = [options.axis].flat();
  const expected = slicesOf(x, axes).map((slice) => reduce(name, dtype, slice, options));
  onEveryBackend(() => {
    const result = lw[name](x, options);
    assert.equal(result.dtype, reducedDtype(name, dtype), `${name} of ${dtype}`);
    assert.deepEqual(
      result.shape,
      shape.filter((_, axis) => !axes.includes(axis)),
    );
    assertValues(result, expected, {
      name,
      dtype,
      shape,
      options,
      accepts: acceptsFor(name, dtype),
    });
  });
}

const SHAPES = [[1], [70], [67, 3], [3, 67], [35, 37], [4, 9, 5]];
const AXIS_SETS = [[], [0, 1], [0, 2], [2, 1], [0, 1, 2]];

for (const name of REDUCTIONS) {
  test(`${name} matches its reference for every dtype and axis`, () => {
    for (const dtype of DTYPES) {
      for (const shape of SHAPES) {
        const x = randomTensor(dtype, shape, 1, isExact(name) ? 'wild' : 'tame');
        for (const axis of shape.keys()) checkReduction(name, x, { axis });
      }
      for (const axis of givesIndex(name) ? [] : AXIS_SETS) {
        checkReduction(name, randomTensor(dtype, [3, 4, 5], 2, 'tame'), { axis });
      }
    }
  });

  test(`${name} heeds a NaN at any position, or leaves it out with skipNaN`, () => {
    for (const dtype of FLOATS) {
      const values = valuesOf(randomTensor(dtype, [41, 40], 3, 'tame'));
      const isGap = (at) => at % 41 === 0 || at >= 1600;
      const x = tensorOf(
        dtype,
        values.map((value, at) => (isGap(at) ? NaN : value)),
        [41, 40],
      );
      for (const skipNaN of [false, true]) {
        for (const axis of [0, 1]) checkReduction(name, x, { axis, skipNaN });
      }
    }
  });

  test(`${name} of an empty slice ${givesIndex(name) ? 'is a RangeError' : 'is its identity'}`, () => {
    for (const x of DTYPES.map((dtype) => zeros(dtype, [3, 0]))) {
      checkReduction(name, x, { axis: 0 });
      if (givesIndex(name))
        assertRefuses(() => lw[name](x, { axis: 1 }), RangeError, name, 'empty');
      else for (const skipNaN of [false, true]) checkReduction(name, x, { axis: 1, skipNaN });
    }
  });
}

test('the extremes of every pair of edge values follow the rules for zeros, ties and NaN', () => {
  for (const dtype of DTYPES) {
    const edges = edgeValues(dtype);
    const rows = edges.flatMap((a) => edges.map((b) => Array(37).fill(a).with(20, b)));
    const x = tensorOf(dtype, rows.flat(), [rows.length, 37]);
    for (const name of REDUCTIONS.filter(isExact)) {
      for (const skipNaN of [false, true]) checkReduction(name, x, { axis: 1, skipNaN });
    }
  }
});

test('a whole reduction is a number, or a bigint if its dtype is a 64-bit integer', () => {
  for (const dtype of DTYPES) {
    const x = tensorOf(dtype, [2, 4, 4, 2], [2, 2]);
    for (const name of REDUCTIONS) {
      const expected = reduce(name, dtype, valuesOf(x));
      assertValues(lw[name](x), [expected], { name, dtype, accepts: acceptsFor(name, dtype) });
    }
  }
});

test('keepDims leaves the reduced axes with length 1, and a negative axis counts from the end', () => {
  const x = tensorOf('float32', range(6), [2, 3]);
  assert.deepEqual(lw.sum(x, { axis: -1, keepDims: true }), tensorOf('float32', [3, 12], [2, 1]));
  assert.deepEqual(lw.argmax(x, { keepDims: true }), tensorOf('int32', [5], [1, 1]));
  assert.equal(lw.sum(x, { keepDims: false }), 15);
});

testEveryBackend('integer sums are exact and do not wrap', () => {
  for (const dtype of INTEGERS.filter((candidate) => TYPES[candidate].bits < 64)) {
    const highest = Number(TYPES[dtype].highest);
    const x = new TYPES[dtype].Array(300_000).fill(highest);
    assert.equal(lw.sum(x), 300_000 * highest, dtype);
    if (highest < 2 ** 16) assert.equal(lw.dot(x, x), 300_000 * highest ** 2, dtype);
  }
});

testEveryBackend('ten million copies of 0.1 sum to within 4 ULP on any axis', () => {
  const accepts = withinUlp('float32', { ulp: 4 });
  const exact = 1e7 * Math.fround(0.1);
  const data = new Float32Array(2).fill(0.1);
  assertValues(lw.sum({ data, shape: [1e7], stride: [0] }), [exact], { accepts });
  assertValues(lw.sum({ data, shape: [1e7, 2], stride: [0, 1] }, { axis: 0 }), [exact, exact], {
    accepts,
  });
});

testEveryBackend('float16 accumulates in float32', () => {
  assert.equal(lw.sum(tensorOf('float16', Array(5000).fill(1))), 5000);
});

testEveryBackend('variance stays accurate when the mean is large', () => {
  const x = Float32Array.from(range(3000), (at) => 1e6 + (at % 3));
  assertValues(lw.variance(x), [2 / 3], { accepts: closeTo(1e-5) });
});

test('variance and std divide by n - ddof, and are NaN when that is not positive', () => {
  const x = randomTensor('float64', [6, 4], 1, 'gappy');
  for (const ddof of [1, 1.5, 4, 9]) {
    for (const name of ['variance', 'std'])
      checkReduction(name, x, { axis: 1, ddof, skipNaN: true });
  }
});

testEveryBackend('std is the square root of variance, before any rounding to float16', () => {
  const options = { axis: 1, ddof: 1, skipNaN: true };
  for (const dtype of DTYPES) {
    const x = randomTensor(dtype, [90, 5], 1);
    const isHalf = dtype === 'float16';
    const root = lw.sqrt(lw.variance(isHalf ? lw.cast(x, 'float32') : x, options));
    assertSameBits(lw.std(x, options), isHalf ? lw.cast(root, dtype) : root, { dtype });
  }
  assert.equal(lw.std(tensorOf('float16', [-1000, 1000])), 1000);
});

function checkChosenDtype(name, x, dtype) {
  const call = (operand, options) =>
    lw[name](...Array(name === 'dot' ? 2 : 1).fill(operand), { axis: 1, ...options });
  if (!mayChoose(name, x.dtype, dtype)) {
    assertRefuses(() => call(x, { dtype }), TypeError, name, dtype);
    return;
  }
  const result = call(x, { dtype });
  const context = { name, from: x.dtype, dtype };
  assert.equal(result.dtype, dtype);
  const formula = name === 'dot' ? 'sumSquares' : name;
  const expected = slicesOf(x, [1]).map((slice) => reduceIn(formula, dtype, slice));
  const { isFloat } = TYPES[dtype];
  assertValues(result, expected, {
    ...context,
    accepts: isFloat ? acceptsFor(formula, dtype) : Object.is,
  });
  if (isFloat && !isBig(x.dtype)) assertSameBits(result, call(lw.cast(x, dtype)), context);
}

for (const name of TAKE_DTYPE) {
  testEveryBackend(`${name} works in any dtype that holds its operands, and refuses others`, () => {
    for (const from of DTYPES) {
      for (const dtype of DTYPES) {
        const kind = TYPES[dtype].isFloat ? 'tame' : 'wild';
        checkChosenDtype(name, randomTensor(from, [3, 300], 1, kind), dtype);
      }
    }
  });
}

test('the dtype option widens the arithmetic, or wraps it', () => {
  const halves = tensorOf('float16', [60000, 60000]);
  assert.deepEqual([lw.sum(halves), lw.sum(halves, { dtype: 'float32' })], [Infinity, 120000]);
  assert.equal(lw.sum(Float32Array.of(2 ** 24, 1), { dtype: 'float64' }), 2 ** 24 + 1);
  const bytes = new Int8Array(2 ** 17 + 1).fill(-128);
  assert.equal(lw.dot(bytes, bytes, { dtype: 'int32' }), -(2 ** 31) + 2 ** 14);
  assert.equal(lw.sum(Int8Array.of(100, 100), { dtype: 'int64' }), 200n);
  const quantised = { data: Int8Array.of(1, 2), shape: [2], scale: 0.5 };
  assert.equal(lw.mean(quantised, { dtype: 'float64' }), 0.75);
});

test('only the option chooses a dtype, and out must then have it', () => {
  const x = Float32Array.of(1, 2);
  const out = new Float64Array(1);
  assertRefuses(() => lw.sum(x, { out }), TypeError, 'float32', 'float64');
  assertRefuses(() => lw.sum(x, { dtype: 'float64', out: x.slice(1) }), TypeError, 'float64');
  assertValues(lw.sum(x, { dtype: 'float64', out }), [3]);
  assertRefuses(() => lw.sum(x, { dtype: 'double' }), TypeError, 'double');
  for (const name of REDUCTIONS.filter((other) => !TAKE_DTYPE.includes(other))) {
    assertRefuses(() => lw[name](x, { dtype: 'float64' }), TypeError, name, 'dtype');
  }
});

testEveryBackend('dot is the sum of the broadcast product', () => {
  for (const dtype of DTYPES) {
    const matrix = randomTensor(dtype, [7, 45], 1, 'gappy');
    const vector = randomTensor(dtype, [45], 2, 'tame');
    for (const options of [{ axis: 0 }, { axis: 1, skipNaN: true }]) {
      const [rows, factors] = [matrix, vector].map((x) =>
        slicesOf(broadcastTo(x, [7, 45]), [options.axis]),
      );
      const products = rows.map((row, at) => row.map((term, index) => term * factors[at][index]));
      const expected = products.map((terms) => reduce('sum', dtype, terms, options));
      const accepts = acceptsFor('sum', dtype);
      assertValues(lw.dot(matrix, vector, options), expected, { dtype, options, accepts });
    }
  }
});

testEveryBackend('indices go into any integer out that is wide enough', () => {
  for (const dtype of INTEGERS) {
    const x = tensorOf('float32', range(256), [128, 2]);
    const out = zeros(dtype, [2]);
    assert.deepEqual(lw.argmax(x, { axis: 0, out }), tensorOf(dtype, [127, 127]));
  }
  assertRefuses(
    () => lw.argmax(new Float32Array(257), { out: new Uint8Array(1) }),
    RangeError,
    'uint8',
    '257',
  );
});

testEveryBackend('a large transposed view reduces to the bits of its packed copy', () => {
  const layout = { lead: 1, axes: [0, 1].map((order) => ({ order, step: 1, gap: 0 })) };
  const shapes = [
    [70, 256],
    [131, 203],
    [20, 3000],
  ];
  for (const dtype of ['float16', 'float32', 'float64', 'uint8', 'int32']) {
    for (const shape of shapes) {
      resetArenas();
      const x = randomTensor(dtype, shape, 1, 'tame');
      for (const home of ['arena', 'ordinary']) {
        const view = relocate(x, { home, layout });
        const context = { dtype, shape, home };
        for (const name of ['sum', 'norm', 'variance', 'argmax']) {
          assert.equal(lw[name](view), lw[name](x), `${name} of ${JSON.stringify(context)}`);
        }
        for (const axis of [0, 1]) {
          assertSameBits(lw.dot(x, view, { axis }), lw.dot(x, x, { axis }), { ...context, axis });
        }
      }
    }
  }
});
