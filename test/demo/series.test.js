import assert from 'node:assert/strict';
import { test } from 'node:test';
import { envelope } from '../../web/series/envelope.js';
import { LENGTH, makeSignal } from '../../web/series/signal.js';
import {
  PHONE,
  drawn,
  openStarted,
  picture,
  press,
  redraws,
  shows,
  slider,
} from './support/page.js';

const CANVAS = '#series canvas';

const valueOf = async (page, name) => Number(await slider(page, name).inputValue());

const toNumber = (text) => Number(text.replaceAll(',', ''));

async function centreOfChart(page) {
  await page.locator(CANVAS).evaluate((canvas) => canvas.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await page.locator(CANVAS).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test('every point counts, whatever the span and the number of columns', () => {
  for (const width of [1, 2, 7, 50]) {
    for (let length = 1; length <= 160; length++) {
      const points = Float32Array.from({ length }, (_, index) => (index % 2 ? index : -index - 1));
      const { lows, highs, perColumn } = envelope(points, width);
      const columns = [];
      for (let start = 0; start < length; start += perColumn) {
        columns.push(points.subarray(start, start + perColumn));
      }
      const where = `${length} points in ${width} columns`;
      assert.ok(columns.length <= width, where);
      assert.deepEqual(
        [...lows],
        columns.map((column) => Math.min(...column)),
        where,
      );
      assert.deepEqual(
        [...highs],
        columns.map((column) => Math.max(...column)),
        where,
      );
    }
  }
});

test('a spike in the very last point of the view counts', async (t) => {
  const samples = makeSignal();
  const spike = samples.findIndex((sample, index) => sample - samples[index - 1] > 700);
  const page = await openStarted(t);
  for (const zoom of [9, 10, 11]) {
    const span = LENGTH / 2 ** zoom;
    await slider(page, 'Zoom').fill(`${zoom}`);
    await slider(page, 'Position').fill(`${+((spike + 0.5 - span) / (LENGTH - span)).toFixed(10)}`);
    await drawn(page);
    const greatest = await page.locator('[data-readout=greatest]').textContent();
    assert.equal(toNumber(greatest), Math.round(samples[spike]), `a span of ${span}`);
  }
});

test('it pans and zooms by keyboard, drag and wheel, alike on every back end', async (t) => {
  const page = await openStarted(t);
  const chart = page.locator(CANVAS);
  await shows(page, '#series dd', '10,000,000');
  const whole = await picture(page, CANVAS);
  await chart.press('ArrowUp');
  await chart.press('ArrowUp');
  await shows(page, '#series dd', '5,000,000');
  await redraws(page, CANVAS, () => chart.press('ArrowRight'));
  await redraws(page, CANVAS, () => chart.dragTo(chart, { targetPosition: { x: 90, y: 50 } }));
  await redraws(page, CANVAS, () => page.mouse.wheel(0, -400));
  await slider(page, 'Zoom').press('End');
  await shows(page, '#series dd', /^153$/);

  await page.locator('#series select').selectOption('wasm');
  await press(page, 'Show it all');
  await shows(page, '#series dd', '10,000,000');
  assert.ok((await picture(page, CANVAS)) === whole);
});

test('a view of nothing but a gap says that there is no data', async (t) => {
  const page = await openStarted(t);
  await slider(page, 'Zoom').fill('9');
  await slider(page, 'Position').fill('0.235');
  await shows(page, '#series .stage', 'There is no data here');
  assert.doesNotMatch(await page.locator('#series .readouts').innerText(), /NaN|∞/);
  await press(page, 'Show it all');
  await page.locator('#series .status:empty').waitFor({ state: 'attached' });
});

test("the y axis gives the trace's values, at any zoom", async (t) => {
  const page = await openStarted(t);
  await page.locator(CANVAS).evaluate((canvas) => {
    const context = canvas.getContext('2d');
    const { fillText, lineTo } = context;
    context.fillText = (text, x, y) => {
      if (x < 0) globalThis.marks?.labels.push({ text, y });
      fillText.call(context, text, x, y);
    };
    context.lineTo = (x, y) => {
      globalThis.marks?.trace.push(y);
      lineTo.call(context, x, y);
    };
  });
  for (const zoom of ['1', '16']) {
    await drawn(page);
    await page.evaluate(() => (globalThis.marks = { labels: [], trace: [] }));
    await slider(page, 'Zoom').fill(zoom);
    await drawn(page);
    const { labels, trace } = await page.evaluate(() => globalThis.marks);
    const [low, high] = labels.map(({ text, y }) => ({ value: toNumber(text), y }));
    const step = high.value - low.value;
    const readOff = low.value + (step * (Math.max(...trace) - low.y)) / (high.y - low.y);
    const least = toNumber(await page.locator('[data-readout=least]').textContent());
    assert.ok(Math.abs(readOff - least) < step / 4, `${least} reads as ${readOff}`);
  }
});

test('fully zoomed in, a slow drag pans as far as a quick one', async (t) => {
  const page = await openStarted(t);
  await slider(page, 'Zoom').press('End');
  const { x, y } = await centreOfChart(page);
  const start = await valueOf(page, 'Position');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 20, y, { steps: 20 });
  const distance = (await valueOf(page, 'Position')) - start;
  assert.ok(distance > 0);
  await page.mouse.move(x, y);
  assert.ok(Math.abs((await valueOf(page, 'Position')) - start) < distance / 100);
});

test('a pinch zooms by as much as the fingers spread', async (t) => {
  const page = await openStarted(t, PHONE);
  const { x, y } = await centreOfChart(page);
  const session = await page.context().newCDPSession(page);
  async function pinch(first, ...later) {
    const touch = (type, touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const fingers = (reach) => [x - reach, x + reach].map((x, id) => ({ x, y, id }));
    await touch('touchStart', fingers(first));
    for (const reach of later) await touch('touchMove', fingers(reach));
    await touch('touchEnd', []);
  }
  await pinch(25, 50, 100);
  await shows(page, '#series dd', '2,500,000');
  await pinch(100, 75, 50);
  await shows(page, '#series dd', /^5,000,000/);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

test('the wheel scrolls the page at either limit of the zoom, and only there', async (t) => {
  const page = await openStarted(t);
  /** Returns where the page was. A trackpad's scroll strays sideways, so this one does. */
  async function turnWheel(zoom, deltaY) {
    await slider(page, 'Zoom').fill(zoom);
    const { x, y } = await centreOfChart(page);
    await page.mouse.click(x, y);
    const top = await page.evaluate(() => scrollY);
    await page.mouse.wheel(3, deltaY);
    return top;
  }
  const top = await turnWheel('1', -200);
  await shows(page, '#series dd', '2,500,000');
  assert.equal(await page.evaluate(() => scrollY), top);
  await page.waitForFunction((top) => scrollY >= top + 99, await turnWheel('0', 100));
  await page.waitForFunction((top) => scrollY <= top - 99, await turnWheel('16', -100));
});
