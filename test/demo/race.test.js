import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openStarted, press, shows } from './support/page.js';

async function race(page, entry) {
  for (const [name, value] of Object.entries(entry)) {
    await page.selectOption(`#race [name=${name}]`, value);
  }
  await press(page, 'Start');
}

test('a race times every runner, and their bits agree', async (t) => {
  const page = await openStarted(t);
  for (const entry of [
    { op: 'maximum', dtype: 'int16', memory: 'arena', size: '1024' },
    { op: 'dot', dtype: 'float32', memory: 'ordinary' },
  ]) {
    await race(page, entry);
    await shows(page, '#race .status', 'Every back end gave the same bits');
    assert.equal(await page.locator('#race .figures', { hasText: /\d [nµm]s$/ }).count(), 4);
  }
});

test('times that are nearly equal are about the same', async (t) => {
  const page = await openStarted(t);
  for (const [times, ratios] of [
    [[0.96, 1, 1.04], Array(3).fill('About the same')],
    [
      [0.9, 1.1, 2.5],
      ['1.1× faster', '1.1× slower', '2.5× slower'],
    ],
  ]) {
    const [wasm, arm, x86] = times;
    const results = { plain: 1, wasm, 'wasmsimd-arm': arm, 'wasmsimd-x86': x86 };
    const body = `postMessage(${JSON.stringify({ times: results, progress: 1, agree: true })});`;
    await page.route('**/race/worker.js', (route) =>
      route.fulfill({ body, contentType: 'text/javascript' }),
    );
    await press(page, 'Start');
    await shows(page, '#race .good', 'the same bits');
    const [, ...figures] = await page.locator('#race .figures').allTextContents();
    assert.deepEqual(
      figures.map((text) => text.split(' · ')[0]),
      ratios,
    );
  }
});

test('a Worker that fails to load is reported, tried again, and can be cancelled', async (t) => {
  const prepare = (page) => page.route('**/{image,race}/worker.js', (route) => route.abort());
  const page = await openStarted(t, { prepare, expectedError: /ERR_FAILED/ });
  await shows(page, '#image .bad', 'could not be timed');
  await race(page, { size: '16' });
  await shows(page, '#race .bad', 'could not be loaded');

  await page.unrouteAll();
  await press(page, 'Reset');
  await shows(page, '#image .bar', /faster|slower|the same/);
  // Two clicks in one task, so that the race can't end between them.
  const labels = await page
    .locator('#race button')
    .evaluate((button) => [1, 2].map(() => (button.click(), button.textContent)));
  assert.deepEqual(labels, ['Cancel', 'Start']);
  await shows(page, '#race .status', 'Cancelled.');
  await press(page, 'Start');
  await shows(page, '#race .figures', /\d [nµm]s$/);
});
