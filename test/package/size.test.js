import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './support/project.js';

const FEW = '{ add, exp, sum, softmax, fuse, arena }';

const ALWAYS = ['core', 'emitter', 'planner'];

const LIMITS = [
  [`export ${FEW} from 'lanewise';`, 128_000],
  [`export ${FEW} from 'lanewise/simd';`, 92_000],
  ["export * from 'lanewise';", 200_000],
];

async function bundle(contents, minify) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    // The project's own tsconfig.json would lead to the sources, and not to what ships.
    tsconfigRaw: {},
    bundle: true,
    minify,
    format: 'esm',
    write: false,
  });
  return outputFiles[0];
}

async function modulesIn(source) {
  const { text } = await bundle(source, false);
  return Array.from(text.matchAll(/^var (\w+)(?:Simd|Text)Code = "/gm), ([, name]) => name);
}

for (const [source, limit] of LIMITS) {
  test(`\`${source}\` minifies and gzips to at most ${limit / 1000} kB`, async (t) => {
    const { contents } = await bundle(source, true);
    const gzipped = gzipSync(contents, { level: 9 }).length;
    t.diagnostic(`${contents.length} bytes minified, ${gzipped} gzipped`);
    assert.ok(gzipped <= limit, `${gzipped} bytes`);
  });
}

test('a bundle holds only the modules that its functions need', async () => {
  const beyondCore = async (names) =>
    (await modulesIn(`export ${names} from 'lanewise';`)).filter((name) => !ALWAYS.includes(name));
  assert.deepEqual(await beyondCore(FEW), []);
  assert.deepEqual(await beyondCore('{ max }'), ['extremes']);
  assert.deepEqual(await beyondCore('{ concat }'), ['job', 'join']);
  assert.deepEqual(await beyondCore('{ topk }'), [
    'extremes',
    'sortKernels',
    'job',
    'sort',
    'topk',
  ]);
  const families = {
    take: 'index',
    median: 'sort',
    matmul: 'matmul',
    resize: 'filter',
    rfft: 'fft',
  };
  for (const [name, family] of Object.entries(families)) {
    assert.deepEqual(await beyondCore(`{ ${name} }`), [`${family}Kernels`, 'job', family]);
  }
});

test('the source is ASCII, as one wider character makes V8 keep all of it in two bytes each', () => {
  const source = readFileSync(`${root}/bindings/js/generated/lanewise.js`);
  assert.ok(source.every((byte) => byte < 128));
});
