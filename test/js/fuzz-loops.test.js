// A few seconds of `npm run fuzz:loops`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fuzzLoops } from './fuzz/loops.js';
import { IMPLIED, RECIPES, STEPS } from './fuzz/steps.js';
import { range } from './support/tensors.js';

test('the fuzzer has a way to each recipe of the emitter', () => {
  const isReached = (recipe) => recipe in IMPLIED || STEPS.some(({ kernel }) => kernel === recipe);
  assert.ok(RECIPES.includes('MUL_ADD'), 'the recipes were read');
  assert.deepEqual(
    RECIPES.filter((recipe) => !isReached(recipe)),
    [],
  );
});

test('random programs give the bits of the block runner in emitted loops', () => {
  const cases = range(600).map(fuzzLoops);
  const looped = cases.filter((counts) => counts.every((count) => count > 0));
  assert.ok(looped.length > 0.8 * cases.length, `only ${looped.length} cases had loops`);
});
