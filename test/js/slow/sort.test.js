import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { runIsolated } from '../support/process.js';

test('quantiles, topk and a sort of bytes stream 100 MB ordinary arrays in under 24 MB', () => {
  const { growth, results } = runIsolated((lw) => {
    const length = 25e6;
    const x = new Float32Array(length);
    for (let at = 0; at < length; at++) x[at] = at % 1001;
    const bytes = new Uint8Array(x.buffer);
    lw.median([1]);
    const before = process.memoryUsage.rss();
    const results = [
      ...lw.quantile(x, [0, 0.5, 1]).data,
      lw.topk(x, 1000).indices[1],
      lw.sort(lw.tensor(x, [-1, 1000]), { out: x })[1999],
      lw.sort(bytes, { out: bytes })[0],
    ];
    return { growth: 1024 * process.resourceUsage().maxRSS - before, results };
  });
  assert.deepEqual(results, [0, 500, 1000, 2001, 1000, 0]);
  assert.ok(growth < 24e6, `memory rose by ${growth / 1e6} MB`);
});

for (const Class of [Float32Array, Float64Array]) {
  test(`a million elements of a ${Class.name} are ordered as the built-in sort orders them`, () => {
    const x = new Class(1e6).map((_, at) => Math.tan(at) * (at % 1000 ? 1 : 0));
    const expected = x.slice().sort();
    const order = lw.argsort(x);
    assert.deepEqual(lw.sort(x), expected);
    assert.ok(order.every((index, at) => Object.is(x[index], expected[at])));
    assert.ok(
      order.every((index, at) => !Object.is(x[index], x[order[at + 1]]) || index < order[at + 1]),
    );
    assert.deepEqual(lw.topk(x, 3e5, { largest: false }).values, expected.slice(0, 3e5));
    assert.equal(lw.median(x.subarray(1)), x.slice(1).sort()[5e5 - 1]);
  });
}
