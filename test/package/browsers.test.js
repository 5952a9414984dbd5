import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as lw from 'lanewise';
import sirv from 'sirv';
import * as vite from 'vite';
import webpack from 'webpack';
import { browsers, reportFrom } from './support/browsers.js';
import { assertGolden } from './support/expected.js';
import { createProject } from './support/project.js';

const project = await createProject();
const dist = join(project, 'dist');

function staticSite(directory, scriptSources = "'self' 'wasm-unsafe-eval'") {
  const policy = `default-src 'none'; connect-src 'self'; script-src ${scriptSources}`;
  const setHeaders = (response) => response.setHeader('Content-Security-Policy', policy);
  return sirv(directory, { dev: true, setHeaders });
}

for (const [name, open] of Object.entries(browsers)) {
  test(`${name}, with a CSP that allows only wasm-unsafe-eval`, async (t) => {
    const report = await reportFrom(open, staticSite(project), 'page.html');
    assert.equal(report.error, undefined);
    assert.equal(report.isIsolated, false);
    await t.test('a module script gives the golden hashes', () => assertGolden(report.page));
    await t.test('a Worker gives them too', () => assertGolden(report.worker, [lw.backend()]));
    await t.test('an AudioWorklet runs a prepared call', () => {
      const ramps = Array.from({ length: 256 }, (_, index) => (index % 128) / 4);
      assert.deepEqual(report.worklet, ramps);
    });
  });

  test(`${name} is told what its CSP must allow`, async () => {
    const { error } = await reportFrom(open, staticSite(project, "'self'"), 'page.html');
    assert.match(error, /Content Security Policy must allow 'wasm-unsafe-eval'/);
  });
}

async function assertBundleWorks(site, page) {
  assertGolden(await reportFrom(browsers.Chromium, site, page), [lw.backend(), 'wasm']);
}

const viteOptions = { root: project, configFile: false, logLevel: 'error' };

test("Vite's dev server needs no configuration", async (t) => {
  const server = { middlewareMode: true, ws: false };
  const development = await vite.createServer({ ...viteOptions, server });
  t.after(() => development.close());
  await assertBundleWorks(development.middlewares, 'index.html');
});

test("Vite's build needs no configuration", async () => {
  await vite.build(viteOptions);
  await assertBundleWorks(staticSite(dist), 'index.html');
});

test('webpack needs no configuration', async () => {
  const output = { path: dist, clean: true };
  const options = { mode: 'production', context: project, entry: './bundled.js', output };
  const stats = await promisify(webpack)(options);
  assert.deepEqual(stats.compilation.errors, []);
  await assertBundleWorks(staticSite(project), 'main.html');
});

test('esbuild needs no configuration', async () => {
  const { warnings } = await esbuild.build({
    entryPoints: [join(project, 'bundled.js')],
    outfile: join(dist, 'main.js'),
    bundle: true,
    minify: true,
  });
  assert.deepEqual(warnings, []);
  await assertBundleWorks(staticSite(project), 'main.html');
});
