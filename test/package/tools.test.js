// The package in its users' tools, other than browsers' bundlers.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';
import { build } from 'esbuild';
import { run, runForJson } from './support/programs.js';
import { createProject, root } from './support/project.js';

const project = await createProject();
const installed = join(project, 'node_modules/lanewise');
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));

const runTool = (path, ...args) =>
  run(project, process.execPath, join(root, 'test/package/node_modules', path), ...args);

test('Jest can require it with no configuration', async () => {
  const { numPassedTests } = JSON.parse(await runTool('jest/bin/jest.js', '--json'));
  assert.equal(numPassedTests, 2);
});

test('a .cts file compiles with module: node16, and runs', async () => {
  const flags = ['--strict', '--module', 'node16', '--target', 'es2022'];
  await runTool('typescript/bin/tsc', ...flags, 'typed.cts');
  assert.equal(
    await runForJson(project, process.execPath, '-p', "require('./typed.cjs').total"),
    6,
  );
});

test('a tool that ignores exports finds it by main', () => {
  // Node too ignores `exports` when it is given a folder's path.
  const lw = createRequire(import.meta.url)(installed);
  assert.equal(lw.sum(Float32Array.of(1, 2)), 3);
  for (const field of ['module', 'types']) assert.ok(existsSync(join(installed, manifest[field])));
});

test("every link in the installed package's manual leads to a file", () => {
  const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];
  for (const page of pages.filter((path) => path.endsWith('.md'))) {
    const prose = readFileSync(join(installed, page), 'utf8').replace(/```.*?```|`.*?`/gs, '');
    for (const [, target] of prose.matchAll(/\]\(([^#:)]+)[#)]/g)) {
      assert.ok(existsSync(join(installed, dirname(page), target)), `${page} links to ${target}`);
    }
  }
});

test('a bundle of a few functions has what they need, and init gets it all ready', async () => {
  const outfile = join(project, 'few.bundle.js');
  await build({ entryPoints: [join(project, 'few.js')], outfile, bundle: true, format: 'esm' });
  assert.deepEqual(await runForJson(project, process.execPath, outfile), [0, 6, 0]);
});

test('it has what a Next.js edge route relies on', async () => {
  // As there, the route has a realm of its own that compiles nothing, and is handed the module.
  const modules = {};
  const wasmModules = {
    name: 'wasm-modules',
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => {
        assert.equal(suffix, '?module');
        modules[path] = new WebAssembly.Module(readFileSync(path));
        return { contents: `export default modules[${JSON.stringify(path)}];` };
      }),
  };
  const { outputFiles } = await build({
    entryPoints: [join(project, 'route.js')],
    plugins: [wasmModules],
    bundle: true,
    globalName: 'route',
    write: false,
  });
  const [{ text }] = outputFiles;
  assert.doesNotMatch(text, /WebAssembly\.compile\(|\beval\(|\bFunction\(/);
  const realm = createContext({ modules, Response }, { codeGeneration: { wasm: false } });
  const response = await runInContext(`${text}; route.GET()`, realm);
  assert.deepEqual(await response.json(), [6, 3, 0]);
});

const runWithAddressSpace = (kibibytes, ...args) =>
  runForJson(project, 'bash', '-c', `ulimit -v ${kibibytes}; "$@"`, '-', process.execPath, ...args);

test('with too little address space for a memory, the error says so, and its cure works', async () => {
  const { error } = await runWithAddressSpace(4_000_000, 'hosts.js', 'ordinary');
  assert.match(error, /address space.*ulimit -v.*--disable-wasm-trap-handler/);
  assert.doesNotMatch(error, /Content Security Policy/);
  const flag = '--disable-wasm-trap-handler';
  assert.equal((await runWithAddressSpace(4_000_000, flag, 'hosts.js', 'ordinary')).total, 14);
});

test('with address space for one memory, topk takes a large k and prepared calls still run', async () => {
  assert.deepEqual(await runWithAddressSpace(16_000_000, 'large-k.js'), [
    [32_769, true, 4, 7],
    [1_000_000, true, 6, 8],
    [40_000, true, 8, 9],
  ]);
});
