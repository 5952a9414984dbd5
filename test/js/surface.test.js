import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { ELEMENTWISE } from './reference/elementwise.js';
import { REDUCTIONS } from './reference/reductions.js';

// A name that is added here is one that we keep for good.
const OTHER_EXPORTS = `
  cast quantize dequantize dot softmax logSoftmax topk tensor reshape transpose slice
  unstack windows broadcastTo arena fuse backend backends setBackend init
  concat stack take nonzero compress bincount histogram cumsum sort argsort quantile median
  matmul convolve resize fft ifft rfft irfft`;

test('the exports are the functions that have references, and a fixed list of others', () => {
  const expected = [...ELEMENTWISE, ...REDUCTIONS, ...OTHER_EXPORTS.trim().split(/\s+/)];
  assert.deepEqual(Object.keys(lw), expected.sort());
});

test('every export is a function of its own name', () => {
  for (const [name, value] of Object.entries(lw)) assert.equal(value.name, name);
});

test('the reference manual names every export', () => {
  const manual = readFileSync(new URL('../../docs/js-api.md', import.meta.url), 'utf8');
  const missing = Object.keys(lw).filter((name) => !new RegExp(`\`${name}[(\`]`).test(manual));
  assert.deepEqual(missing, []);
});
