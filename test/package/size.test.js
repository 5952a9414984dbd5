import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './support/project.js';

test('the whole package, minified for a browser, is at most 128 kB gzipped', async (t) => {
  const { outputFiles } = await build({
    stdin: { contents: "export * from 'lanewise';", resolveDir: root },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const [{ contents }] = outputFiles;
  const gzipped = gzipSync(contents, { level: 9 }).length;
  t.diagnostic(`${contents.length} bytes minified, ${gzipped} gzipped`);
  assert.ok(gzipped <= 128_000, `${gzipped} bytes`);
});
