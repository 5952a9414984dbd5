import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, afterEach, before, test } from 'node:test';
import * as lw from 'lanewise';
import { launchChromium } from '../package/support/browsers.js';
import { root } from '../package/support/project.js';

const problems = [];
let server, browser, page, address;

before(async () => {
  const options = { cwd: root, env: { ...process.env, PORT: '0' } };
  server = spawn(process.execPath, ['tools/serve-demo.js'], options);
  [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(30_000);
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(address);
  await shows('#race .status', 'Ready');
});

afterEach(() => assert.deepEqual(problems.splice(0), []));

after(async () => {
  server.kill();
  await browser?.close();
});

/** Rejects if the text never appears. */
const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

const picture = (selector) => page.locator(selector).evaluate((canvas) => canvas.toDataURL());

/** Does something, and waits for the canvas to look different. */
async function redraws(selector, action) {
  const earlier = await picture(selector);
  await action();
  const hasChanged = ([selector, earlier]) =>
    document.querySelector(selector).toDataURL() !== earlier;
  await page.waitForFunction(hasChanged, [selector, earlier], { polling: 100 });
}

test('it shows the features and the back ends', async () => {
  await shows('#machine .present', 'SIMD');
  assert.deepEqual(await page.locator('#machine option').allTextContents(), lw.backends());
  assert.equal(await page.getByLabel('Back end').inputValue(), lw.backend());
});

test('each panel shows its code', async () => {
  for (const id of ['image', 'series', 'audio', 'race']) await shows(`#${id} code`, 'lw.');
  assert.doesNotMatch(await page.locator('main').innerText(), /#region/);
});

test('a slider regrades the image, and both ways are timed', async () => {
  await shows('#image .bar', /faster|slower/);
  const mean = async () => Number(await page.locator('#image td').nth(1).textContent());
  const earlier = await mean();
  await redraws('#image canvas', () => page.getByLabel('Exposure').press('End'));
  assert.ok((await mean()) > earlier);
});

test('the plain loop computes the picture that the pipeline does', async () => {
  const difference = await page.evaluate(async () => {
    const { frameOf } = await import('./image/frame.js');
    const { grade, gradePlainly } = await import('./image/grade.js');
    const { paintLandscape } = await import('./image/landscape.js');
    const frame = frameOf(paintLandscape());
    const settings = { exposure: 0.5, warmth: -0.3, contrast: 3, vignette: 0.6 };
    grade(frame, settings);
    const fused = frame.graded.data.slice();
    gradePlainly(frame, settings);
    return frame.graded.data.reduce(
      (most, value, index) => Math.max(most, Math.abs(value - fused[index])),
      0,
    );
  });
  assert.ok(difference <= 1, `they differ by ${difference}`);
});

test("a file that can't be read is explained, with its name as text", async () => {
  const file = { name: '<b>notes.png', mimeType: 'image/png', buffer: Buffer.from('words') };
  await page.getByLabel('Open a picture').setInputFiles(file);
  await shows('#image .status', '“<b>notes.png” is not a picture');
  assert.equal(await page.locator('#image .status b').count(), 0);
});

test('a dropped picture takes over, scaled down if it is large', async () => {
  const dataTransfer = await page.evaluateHandle(async () => {
    const canvas = new OffscreenCanvas(3200, 100);
    canvas.getContext('2d').fillRect(0, 0, 50, 50);
    const transfer = new DataTransfer();
    transfer.items.add(new File([await canvas.convertToBlob()], 'wide.png'));
    return transfer;
  });
  await redraws('#image canvas', () => page.dispatchEvent('#image', 'drop', { dataTransfer }));
  await shows('#image .status', 'wide.png, at 1600 × 50');
  assert.equal(await page.locator('#image canvas').getAttribute('width'), '1600');
});

test('the series pans and zooms by keyboard, drag and wheel, alike on every back end', async () => {
  const selector = '#series canvas';
  const chart = page.locator(selector);
  await shows('#series dd', '10,000,000');
  const whole = await picture(selector);
  await chart.press('ArrowUp');
  await chart.press('ArrowUp');
  await shows('#series dd', '5,000,000');
  await redraws(selector, () => chart.press('ArrowRight'));
  await redraws(selector, () => chart.dragTo(chart, { targetPosition: { x: 50, y: 50 } }));
  await redraws(selector, () => page.mouse.wheel(0, -400));
  await page.getByRole('slider', { name: 'Zoom' }).press('End');
  await shows('#series dd', /^153$/);

  await page.getByLabel('Back end').selectOption('wasm');
  await redraws(selector, () => page.getByRole('button', { name: 'Show it all' }).click());
  assert.ok((await picture(selector)) === whole);
});

test('the mixer plays, meters, mutes and pauses', async () => {
  const level = (name, isSilent) =>
    page.waitForFunction(
      ([name, isSilent]) => {
        const meter = document.querySelector(`[aria-label="${name} level"]`);
        return (meter.value === meter.min) === isSilent;
      },
      [name, isSilent],
    );
  await page.getByRole('button', { name: 'Play' }).press('Enter');
  for (const name of ['Drums', 'Bass', 'Chords', 'Melody', 'Master']) await level(name, false);
  await page.getByRole('slider', { name: 'Bass' }).press('Home');
  await level('Bass', true);
  await page.getByRole('button', { name: 'Pause' }).press('Enter');
  await level('Master', true);
  assert.notEqual(await page.locator('[data-readout=blocks]').textContent(), '0');
});

test('a race can be cancelled', async () => {
  await page.getByLabel('Elements').selectOption('8388608');
  await page.getByRole('button', { name: 'Start' }).press('Enter');
  await page.getByRole('button', { name: 'Cancel' }).press('Enter');
  assert.equal(await page.locator('#race .status').textContent(), 'Cancelled.');
});

for (const [op, dtype, memory] of [
  ['maximum', 'int16', 'arena'],
  ['dot', 'float32', 'ordinary'],
]) {
  test(`a race of ${op} on ${dtype} times every runner, and their bits agree`, async () => {
    for (const [name, value] of Object.entries({ op, dtype, memory, size: '1024' })) {
      await page.selectOption(`#race [name=${name}]`, value);
    }
    await page.getByRole('button', { name: 'Start' }).click();
    await shows('#race .status', 'Every back end gave the same bits');
    assert.equal(await page.locator('#race .figures', { hasText: /\d [nµm]s$/ }).count(), 4);
  });
}

test('nothing overflows at phone width', async () => {
  await page.setViewportSize({ width: 340, height: 700 });
  const overflowing = await page
    .locator('html, .panel')
    .evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || 'page'),
    );
  assert.deepEqual(overflowing, []);
});

test('the server serves nothing but the demo and the package', async () => {
  for (const path of ['/package.json', '/tools/serve-demo.js', '/web/missing.js']) {
    assert.equal((await fetch(new URL(path, address))).status, 404, path);
  }
});
