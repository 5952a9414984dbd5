import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  drawn,
  isInView,
  openStarted,
  picture,
  press,
  redraws,
  shows,
  slider,
} from './support/page.js';

const CANVAS = '#image canvas';
const NOT_A_PICTURE = { name: '<b>notes.png', mimeType: 'image/png', buffer: Buffer.from('words') };

const choose = (page, file) => page.getByLabel('Open a file').setInputFiles(file);

/** A PNG that is clear but for its first pixels, which are given as RGBA. */
async function png(page, name, width, height, pixels = [0, 0, 0, 255]) {
  const url = await page.evaluate(
    ([width, height, pixels]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const row = new ImageData(Uint8ClampedArray.from(pixels), pixels.length / 4);
      canvas.getContext('2d').putImageData(row, 0, 0);
      return canvas.toDataURL();
    },
    [width, height, pixels],
  );
  return { name, mimeType: 'image/png', buffer: Buffer.from(url.split(',')[1], 'base64') };
}

/** The first pixels shown, as RGBA. */
async function firstPixels(page, count) {
  await drawn(page);
  const read = (canvas, count) => [...canvas.getContext('2d').getImageData(0, 0, count, 1).data];
  return page.locator(CANVAS).evaluate(read, count);
}

test('each of the four sliders regrades the picture, and is in the code shown', async (t) => {
  const page = await openStarted(t);
  await shows(page, '#image td', /\d/);
  for (const name of ['exposure', 'warmth', 'contrast', 'vignette']) {
    await redraws(page, CANVAS, () => slider(page, name).press('End'));
    await shows(page, '#image code', name);
  }
});

test('the plain loop computes the picture that the pipeline does', async (t) => {
  const page = await openStarted(t);
  const difference = await page.evaluate(async () => {
    const { frameOf } = await import('./image/frame.js');
    const { grade, gradePlainly } = await import('./image/grade.js');
    const bytes = Uint8ClampedArray.from({ length: 4 * 61 * 47 }, (_, index) => index % 251);
    const frame = frameOf(new ImageData(bytes, 61));
    const settings = { exposure: 0.5, warmth: -0.3, contrast: 3, vignette: 0.6 };
    grade(frame, settings);
    gradePlainly(frame.source.data, frame.falloff.data, settings, bytes);
    return Math.max(...frame.graded.data.map((value, index) => Math.abs(value - bytes[index])));
  });
  assert.ok(difference <= 1, `they differ by ${difference}`);
});

test("the plain loop is timed without running on the page's thread", async (t) => {
  // The page itself calls tanh once a frame, and the plain loop three times a pixel.
  const countCalls = () => {
    const { tanh } = Math;
    globalThis.calls = 0;
    Math.tanh = (x) => (globalThis.calls++, tanh(x));
  };
  const page = await openStarted(t, { prepare: (page) => page.addInitScript(countCalls) });
  await slider(page, 'Exposure').press('End');
  await shows(page, '#image .bar', /faster|slower|the same/);
  const calls = await page.evaluate(() => globalThis.calls);
  assert.ok(calls > 0 && calls < 10_000, `${calls} calls`);
});

test('both sides are timed afresh on the back end that is chosen', async (t) => {
  const page = await openStarted(t);
  await shows(page, '#image .bar', /faster|slower|the same/);
  const { cleared, backend } = await page.locator('#image select').evaluate((select) => {
    select.value = 'wasm';
    select.dispatchEvent(new Event('change'));
    const cleared = [...document.querySelectorAll('#image .figures')].map((part) => part.innerText);
    return new Promise((resolve) => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (task) {
        postMessage.call(this, task);
        resolve({ cleared, backend: task.backend });
      };
    });
  });
  assert.deepEqual({ cleared, backend }, { cleared: ['–', '–'], backend: 'wasm' });
  await shows(page, '#image .bar', /faster|slower|the same/);
});

test('Reset gives back every level of the original, and Sample the first picture', async (t) => {
  const page = await openStarted(t);
  await press(page, 'Reset');
  await drawn(page);
  const sample = await picture(page, CANVAS);

  const ramp = Array.from({ length: 256 }, (_, level) => [level, 255 - level, level, 255]).flat();
  await choose(page, await png(page, 'ramp.png', 256, 1, ramp));
  await shows(page, '#image .status', 'ramp.png, at');
  for (const input of await page.locator('#image .sliders input').all()) await input.press('End');
  assert.notDeepEqual(await firstPixels(page, 256), ramp);
  await press(page, 'Reset');
  assert.deepEqual(await firstPixels(page, 256), ramp);

  await redraws(page, CANVAS, () => press(page, 'Sample'));
  assert.ok((await picture(page, CANVAS)) === sample);
});

test('a transparent picture keeps its transparency', async (t) => {
  const page = await openStarted(t);
  const alphas = [0, 1, 128, 254, 255];
  const pixels = alphas.flatMap((alpha) => [200, 100, 50, alpha]);
  await choose(page, await png(page, 'glass.png', alphas.length, 1, pixels));
  await shows(page, '#image .status', 'glass.png, at');
  const shown = await firstPixels(page, alphas.length);
  assert.deepEqual(
    shown.filter((_, index) => index % 4 === 3),
    alphas,
  );
});

test('an SVG shows, whether or not it gives its size', async (t) => {
  const page = await openStarted(t);
  await press(page, 'Reset');
  for (const [name, size, fill, pixel] of [
    ['sized.svg', 'width="40" height="10"', 'red', [255, 0, 0, 255]],
    ['unsized.svg', 'viewBox="0 0 40 10"', 'blue', [0, 0, 255, 255]],
  ]) {
    const shape = `<rect width="40" height="10" fill="${fill}"/>`;
    const buffer = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${shape}</svg>`);
    await choose(page, { name, mimeType: 'image/svg+xml', buffer });
    await shows(page, '#image .status', `${name}, at 1600 × 400`);
    assert.deepEqual(await firstPixels(page, 1), pixel);
  }
});

test("a file that isn't a picture is refused in view, with its name as text", async (t) => {
  const page = await openStarted(t, PHONE);
  await shows(page, '#image td', /\d/);
  const earlier = await picture(page, CANVAS);
  for (const mimeType of ['image/png', 'image/svg+xml']) {
    await page.locator('#image .actions').evaluate((buttons) => buttons.scrollIntoView());
    await choose(page, { ...NOT_A_PICTURE, mimeType });
    await shows(page, '#image .bad', '“<b>notes.png” is not a picture');
    assert.ok(await isInView(page, '#image .status'));
  }
  assert.ok((await picture(page, CANVAS)) === earlier);
});

test('the last picture chosen stays, however an earlier one ends', async (t) => {
  const page = await openStarted(t);
  await page.evaluate(() => {
    const decode = createImageBitmap;
    globalThis.createImageBitmap = (file) => {
      const decoded = decode(file);
      if (file.name === 'small.png') return decoded;
      const settled = Promise.allSettled([decoded]);
      return new Promise((resolve) => {
        globalThis.finishDecoding = () => settled.then(() => resolve(decoded));
      });
    };
  });
  for (const slow of [await png(page, 'large.png', 900, 900), NOT_A_PICTURE]) {
    await choose(page, slow);
    await choose(page, await png(page, 'small.png', 8, 8));
    await shows(page, '#image .status', 'small.png, at');
    await page.evaluate(() => globalThis.finishDecoding());
    await drawn(page);
    assert.equal(await page.locator('#image .status').textContent(), 'small.png, at 8 × 8');
    assert.equal(await page.locator(CANVAS).getAttribute('width'), '8');
  }
});

test('a dropped picture takes over, scaled down if it is large', async (t) => {
  const page = await openStarted(t);
  const { buffer } = await png(page, 'wide.png', 3200, 100);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'wide.png'));
      return transfer;
    },
    [...buffer],
  );
  await page.dispatchEvent('#image', 'drop', { dataTransfer });
  await shows(page, '#image .status', 'wide.png, at 1600 × 50');
  await page.locator(`${CANVAS}[width="1600"]`).waitFor();
});
