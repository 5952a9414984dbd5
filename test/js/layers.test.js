// The folders of src are stages. ESLint checks those of the binding.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/process.js';

const STAGES = [
  ['.'],
  ['primitives'],
  ['kernels'],
  ['scalar', 'wasmsimd', 'native'],
  ['check'],
  ['graph'],
  ['plan'],
  ['run'],
  ['parts', 'algorithms'],
  ['api'],
];

function stageOf(path) {
  const [folder] = path.includes('/') ? path.split('/') : ['.'];
  const stage = STAGES.findIndex((folders) => folders.includes(folder));
  assert.notEqual(stage, -1, `${path} is in no stage`);
  return stage;
}

test('each stage of the C source includes only from those before it', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\.[ch]$/.test(path));
  const includes = files.flatMap((file) => {
    const text = readFileSync(join(ROOT, 'src', file), 'utf8');
    return [...text.matchAll(/^#include "(.+)"/gm)].map(([, header]) => ({ file, header }));
  });
  assert.ok(includes.length > files.length);
  assert.deepEqual(
    includes.filter(({ file, header }) => stageOf(header) > stageOf(file)),
    [],
  );
});
