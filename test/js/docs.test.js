// Runs each ```js sample as a module of its own. A line of the form `expression; // => value` is checked.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/process.js';

const PAGES = ['', 'docs']
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name)))
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(join(ROOT, path), 'utf8') }));

// What the samples expect of hosts other than Node's ES modules.
globalThis.require = createRequire(import.meta.url);
globalThis.AudioWorkletProcessor = class {};
const compileWasm = (name) =>
  `new WebAssembly.Module(require('fs').readFileSync(require.resolve(${name})))`;

function moduleOf(sample) {
  const imports = ["import { deepStrictEqual } from 'node:assert';"];
  if (!sample.includes("from 'lanewise'")) imports.push("import * as lw from 'lanewise';");
  return [...imports, sample]
    .join('\n')
    .replace(/^(.+); +\/\/ => (.+)$/gm, 'deepStrictEqual($1, $2);')
    .replace(
      /^import (\w+) from ('.+\.wasm');/gm,
      (_, variable, name) => `const ${variable} = ${compileWasm(name)};`,
    )
    .replace(/ from '(.+?)'/g, (_, name) => ` from '${import.meta.resolve(name)}'`);
}

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(from, link) {
  const [file, anchor] = link.split('#');
  const target = join(ROOT, file ? join(dirname(from), file) : from);
  return (
    existsSync(target) && (!anchor || anchorsOf(readFileSync(target, 'utf8')).includes(anchor))
  );
}

for (const { path, text } of PAGES) {
  for (const { 1: sample, index } of text.matchAll(/^```js\n(.*?)^```/gms)) {
    const line = text.slice(0, index).split('\n').length;
    test(`the sample at ${path}:${line} runs, and gives what it says`, async () => {
      await assert.doesNotReject(
        import(`data:text/javascript,${encodeURIComponent(moduleOf(sample))}`),
      );
    });
  }

  test(`the links in ${path} lead to files and headings that exist`, () => {
    const prose = text.replace(/```.*?```|`.*?`/gs, '');
    const links = [...prose.matchAll(/\]\(([^:)]+)\)/g)].map(([, link]) => link);
    assert.deepEqual(
      links.filter((link) => !leadsSomewhere(path, link)),
      [],
    );
  });
}
