// Opens the demo in Chromium, and waits for what it shows.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launchChromium } from '../../package/support/browsers.js';
import { address } from './server.js';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Only a failing test waits this long, so it can allow for a very busy machine. */
const PATIENCE_MILLISECONDS = 120_000;

const browser = await launchChromium();
after(() => browser.close());

/**
 * A new page for one test, which then fails if the console shows an error that doesn't match
 * `expectedError`. `prepare` gets the page before it loads. Other options are Playwright's.
 */
export async function openDemo(t, { path = '', prepare, expectedError, ...options } = {}) {
  const page = await browser.newPage({ ...DESKTOP, ...options });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    const unexpected = errors.filter((error) => !expectedError?.test(error));
    assert.deepEqual(unexpected, []);
  });
  await prepare?.(page);
  await page.goto(new URL(path, address).href, { waitUntil: 'commit' });
  return page;
}

/** Rejects if the text never appears. */
export const shows = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();

export const picture = (page, selector) =>
  page.locator(selector).evaluate((canvas) => canvas.toDataURL());

/** Does something, and waits for the canvas to look different. */
export async function redraws(page, selector, action) {
  const earlier = await picture(page, selector);
  await action();
  const hasChanged = ([selector, earlier]) =>
    document.querySelector(selector).toDataURL() !== earlier;
  await page.waitForFunction(hasChanged, [selector, earlier], { polling: 100 });
}

/** Opens the demo, and waits until every panel has started. */
export async function openStarted(t, options) {
  const page = await openDemo(t, options);
  await started(page);
  return page;
}

/** The gallery's door is the last thing that the scripts enable. */
export const started = (page) => page.locator('.door button:enabled').waitFor();

/** Waits until whatever has asked to be drawn has been. */
export const drawn = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => resolve())));

export const press = (page, name) => page.getByRole('button', { name, exact: true }).press('Enter');

export const slider = (page, name) => page.getByRole('slider', { name });

export const isInView = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });
