// What concerns the whole page: its first screen, its start, its back ends and its server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { run } from '../package/support/programs.js';
import { root } from '../package/support/project.js';
import { DESKTOP, PHONE, isInView, openDemo, openStarted, shows, started } from './support/page.js';
import { address } from './support/server.js';

const PANELS = ['image', 'series', 'audio', 'race'];

for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a ${device}'s first screen has the install line, a call and the manual`, async (t) => {
    const page = await openStarted(t, options);
    assert.ok(await isInView(page, '#install'));
    await shows(page, '#install', 'npm install');

    const lines = await page.locator('#first-call').textContent();
    const [, opening, call, result] = /^(import .*)\n(.*); \/\/ (.*)$/.exec(lines);
    const script = `${opening} console.log(${call});`;
    const printed = await run(root, process.execPath, '--input-type=module', '-e', script);
    assert.equal(printed.trim(), result);

    await page.getByRole('link', { name: 'Read the manual' }).click();
    await shows(page, 'body', '# Guide');
  });
}

test('it shows the features and the code of each panel, and every link leads somewhere', async (t) => {
  const page = await openStarted(t);
  await shows(page, '#machine .present', 'SIMD');
  for (const id of PANELS) await shows(page, `#${id} code`, 'lw.');
  assert.doesNotMatch(await page.locator('main').innerText(), /#region/);
  for (const url of await page.locator('a').evaluateAll((links) => links.map(({ href }) => href))) {
    assert.equal((await fetch(url)).status, 200, url);
  }
});

test('every control is disabled until the scripts have loaded', async (t) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const prepare = (page) =>
    page.route('**/main.js', (route) => released.then(() => route.continue()));
  const page = await openDemo(t, { prepare });
  await shows(page, 'footer', 'Lanewise');
  assert.equal(await page.locator(':is(button, input, select):enabled').count(), 0);
  await page.getByRole('button', { name: 'Start' }).click({ force: true });
  release();
  await started(page);
  assert.equal(await page.locator(':disabled').count(), 0);
  assert.equal(page.url(), address);
});

test('the back ends are explained, under the names that they have in the race', async (t) => {
  const page = await openStarted(t);
  const [, ...runners] = await page.locator('#race .label').allTextContents();
  assert.equal(runners.length, lw.backends().length);
  for (const id of ['image', 'series']) {
    const names = await page.locator(`#${id} .backend option`).allTextContents();
    assert.deepEqual(names.sort(), runners.sort());
  }
  assert.doesNotMatch(await page.locator('main').innerText(), /wasm/);
  await page.locator('#image select').selectOption({ label: 'Scalar WebAssembly' });
  await shows(page, '#series .backend', 'no SIMD');
});

test('after Back, every control shows what is in use', async (t) => {
  const page = await openStarted(t);
  const values = (selector) =>
    page.locator(selector).evaluateAll((controls) => controls.map(({ value }) => value));
  const inUse = () => page.evaluate(async () => (await import('./lanewise.js')).backend());
  const initial = await values('input, select, output');

  await page.locator('#series select').selectOption('wasm');
  assert.equal(await inUse(), 'wasm');
  assert.deepEqual(await values('.backend select'), ['wasm', 'wasm']);
  await page.getByLabel('Elements').selectOption('16');
  await page.getByLabel('Operation').selectOption('exp');
  for (const name of ['warmth', 'zoom', 'bass']) await page.locator(`[name=${name}]`).press('End');

  await page.getByRole('link', { name: 'Reference' }).click();
  await page.waitForURL('**/*.md');
  await page.goBack();
  await started(page);
  await shows(page, '#image td', /\d/);
  assert.deepEqual(await values('input, select, output'), initial);
  assert.deepEqual(await values('.backend select'), [await inUse(), await inUse()]);
});

test('with WebAssembly off, the advice is for a browser, and every panel says so', async (t) => {
  const prepare = (page) => page.addInitScript(() => delete globalThis.WebAssembly);
  const page = await openDemo(t, { prepare });
  await shows(page, '#machine .bad', 'turned off in this browser');
  for (const id of [...PANELS, 'gallery']) await shows(page, `#${id} .bad`, 'needs WebAssembly');
  assert.doesNotMatch(await page.locator('main').innerText(), /jitless|Node/);
  assert.equal(await page.locator(':is(button, input, select):enabled').count(), 0);
});

test('on a phone, each control fits on the screen with what it changes', async (t) => {
  // What a small phone's browser leaves between its own bars.
  const viewport = { width: 375, height: 550 };
  const page = await openStarted(t, { ...PHONE, viewport });
  await shows(page, '#image td', /\d/);
  const groups = {
    image: ['canvas, .actions, .sliders, .bars', '.actions, .sliders, table', '.backend, .bars'],
    series: ['canvas, .sliders, button, .readouts', '.backend, .readouts'],
    audio: ['input, meter, button, .readouts'],
    race: ['.stage, select, button'],
  };
  for (const [id, selectors] of Object.entries(groups)) {
    for (const selector of selectors) {
      const boxes = await page
        .locator(`#${id} :is(${selector})`)
        .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
      const height =
        Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
      assert.ok(height > 0 && height <= viewport.height, `#${id} ${selector}: ${height} px`);
    }
  }

  await page.setViewportSize({ width: 340, height: 550 });
  const overflowing = await page
    .locator('html, .panel, .controls')
    .evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.tagName),
    );
  assert.deepEqual(overflowing, []);
});

test('the server serves nothing but the demo, the package and its manual', async () => {
  for (const path of ['/package.json', '/tools/serve-demo.js', '/web/missing.js']) {
    assert.equal((await fetch(new URL(path, address))).status, 404, path);
  }
});
