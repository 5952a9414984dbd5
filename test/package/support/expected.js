import assert from 'node:assert/strict';
import * as lw from 'lanewise';
import { goldenHashes } from '../app/golden.js';

let expected;

/** Holds what `hashEveryBackend` gave elsewhere to what the checkout computes in this process. */
export function assertGolden(report, backends = lw.backends()) {
  expected ??= goldenHashes(lw);
  assert.equal(report.error, undefined);
  assert.deepEqual(Object.keys(report).sort(), backends.toSorted());
  for (const [backend, { plain, looped, loopCount }] of Object.entries(report)) {
    assert.deepEqual(plain, expected);
    assert.deepEqual(looped, expected);
    assert.equal(loopCount > 1000, backend !== 'wasm', `${backend} ran ${loopCount} loops`);
  }
}
