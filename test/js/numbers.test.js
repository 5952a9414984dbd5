// Numbers and plain arrays beside arrays whose dtype may not hold them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { INTEGERS, saturate } from './reference/numbers.js';
import { assertRefuses, assertValues } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { range, tensorOf } from './support/tensors.js';
import { edgeValues } from './support/values.js';

const RELATIONS = {
  equal: (a, b) => a <= b && b <= a,
  notEqual: (a, b) => !(a <= b && b <= a),
  less: (a, b) => a < b,
  lessEqual: (a, b) => a <= b,
  greater: (a, b) => a > b,
  greaterEqual: (a, b) => a >= b,
};

/** Around the ends of the dtype's range, and far from them. */
function awkwardNumbers(dtype) {
  const ends = [-(2n ** 70n), 2n ** 70n].map((far) => BigInt(saturate(dtype, far)));
  const near = ends.flatMap((end) => [
    ...[-1n, 0n, 1n].map((step) => end + step),
    ...[-1, -0.5, 0, 0.5, 1].map((step) => Number(end) + step),
  ]);
  return [1, NaN, 0, Infinity, -0, -Infinity, 0.5, -0.5, 1e300, 10n ** 400n, ...near];
}

for (const [name, holds] of Object.entries(RELATIONS)) {
  testEveryBackend(`${name} of integers and any number gives the true answer`, () => {
    for (const dtype of INTEGERS) {
      const x = tensorOf(dtype, edgeValues(dtype)).data;
      for (const order of [(a, b) => [a, b], (a, b) => [b, a]]) {
        const compare = (a, b) => lw[name](...order(a, b));
        const fused = lw.fuse(compare);
        const list = Array(x.length).fill(0);
        const preparedOnList = fused.prepare(x, list);
        for (const number of awkwardNumbers(dtype)) {
          const expected = Array.from(x, (element) => Number(holds(...order(element, number))));
          list.fill(number);
          const ways = {
            single: compare(x, number),
            list: compare(x, list),
            operand: fused(x, number),
            constant: lw.fuse((a) => compare(a, number))(x),
            prepared: fused.prepare(x, number)(),
            preparedOnList: preparedOnList(),
          };
          for (const [way, actual] of Object.entries(ways)) {
            const call = `${name}(${order(dtype, number).join(', ')}), ${way}`;
            assert.deepEqual([...actual], expected, call);
          }
        }
      }
    }
  });
}

test('one number may be compared with several dtypes, and be computed from others', () => {
  const fused = lw.fuse((a, b, half) => {
    const limit = lw.mul(half, 2);
    return [lw.less(a, limit), lw.less(b, limit), lw.lessEqual(a, limit)];
  });
  const run = (half) => fused(Uint8Array.of(255), Int16Array.of(300), half).map(([bit]) => bit);
  assert.deepEqual(run(127.5), [0, 0, 1]);
  assert.deepEqual(run(140), [1, 0, 1]);
  assert.deepEqual(run(150.25), [1, 1, 1]);
  assert.deepEqual(run(-1), [0, 0, 0]);
});

test('a plain array of bigints compares truly with a fraction', () => {
  assertValues(lw.less([1n, 2n], 1.5), [1, 0]);
  assertValues(lw.less(1.5, [1n, 2n]), [0, 1]);
});

testEveryBackend('a whole bound saturates to the dtype, and any other is refused', () => {
  for (const dtype of INTEGERS) {
    const x = tensorOf(dtype, edgeValues(dtype)).data;
    const highest = Array.from(x).reduce((a, b) => (a > b ? a : b));
    assertValues(lw.clamp(x, -1e30, 2n ** 70n), x, { dtype });
    assertValues(lw.clamp(x, [-1e30], [1e30]), x, { dtype });
    assertValues(lw.add(x, 0, { activation: [-1e30, 1e30] }), x, { dtype });
    assertValues(lw.clamp(x, 1e30, 1e31), Array(x.length).fill(highest), { dtype });
    for (const bound of [0.5, 2 ** 40 + 0.5, NaN]) {
      assertRefuses(() => lw.clamp(x, 0, bound), RangeError, 'clamp');
    }
  }
});

test('a long plain array is read as a short one is', () => {
  const list = range(2000);
  assert.equal(lw.sum(list), 1999000);
  assert.equal(lw.sum(list.with(1000, 1000n)), 1999000n);
  for (const dtype of ['float16', 'float32', 'float64', 'int16']) {
    assertValues(lw.sub(tensorOf(dtype, list), list), Array(2000).fill(0), { dtype });
  }
  assertRefuses(() => lw.sum(list.with(1000, '1')), TypeError, 'sum');
  assertRefuses(() => lw.add(new Int8Array(2000), list), RangeError, 'add');
  const prepared = lw.fuse((x) => lw.sum(x)).prepare(list);
  list[0] = 5;
  assert.equal(prepared(), 1999005);
});
