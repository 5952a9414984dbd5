import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './support/project.js';

const FEW = '{ add, exp, sum, softmax, fuse, arena }';

const LIMITS = [
  [`export ${FEW} from 'lanewise';`, 128_000],
  [`export ${FEW} from 'lanewise/simd';`, 92_000],
  ["export * from 'lanewise';", 200_000],
];

for (const [source, limit] of LIMITS) {
  test(`\`${source}\` minifies and gzips to at most ${limit / 1000} kB`, async (t) => {
    const { outputFiles } = await build({
      stdin: { contents: source, resolveDir: root },
      // The project's own tsconfig.json would lead to the sources, and not to what ships.
      tsconfigRaw: {},
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    });
    const [{ contents }] = outputFiles;
    const gzipped = gzipSync(contents, { level: 9 }).length;
    t.diagnostic(`${contents.length} bytes minified, ${gzipped} gzipped`);
    assert.ok(gzipped <= limit, `${gzipped} bytes`);
  });
}
