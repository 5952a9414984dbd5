import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { sirv } from '../package/support/browsers.js';
import { root, temporaryDirectory } from '../package/support/project.js';
import { PHONE, openDemo, picture, redraws, shows } from './support/page.js';

const EXAMPLES = {
  edges: 'edges.js',
  levels: 'auto-levels.js',
  galaxy: 'point-cloud.js',
  spectrogram: 'log-mel.js',
  search: 'nearest.js',
  trips: 'table-query.js',
};

const sourceOf = (file) => readFileSync(join(root, 'examples', file), 'utf8');

const agrees = (page, id) => shows(page, `#gallery-${id} .status.good`, 'the two agree');

const press = (page, id, name) =>
  page.locator(`#gallery-${id}`).getByRole('button', { name }).click();

/** Only the named job gets its example, which spares a test the time that the others would take. */
function openJob(t, id, { prepare, ...options } = {}) {
  const others = Object.values(EXAMPLES).filter((file) => file !== EXAMPLES[id]);
  return openDemo(t, {
    path: '#gallery',
    reducedMotion: 'reduce',
    ...options,
    async prepare(page) {
      for (const file of others) {
        await page.route(`**/examples/${file}`, (route) => route.fulfill({ body: 'throw 0;' }));
      }
      await prepare?.(page);
    },
  });
}

/** Serves what a published demo needs, from a folder that isn't the host's root. */
async function publish(t) {
  const site = temporaryDirectory();
  for (const folder of ['web', 'examples', 'bindings/js/generated']) {
    cpSync(join(root, folder), join(site, 'demo', folder), { recursive: true });
  }
  const server = createServer(sirv(site));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/demo/web/`;
}

const colourCount = (canvas) => {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
};

test('the gallery, on a static host', async (t) => {
  const requested = [];
  const page = await openDemo(t, {
    path: await publish(t),
    reducedMotion: 'reduce',
    prepare: (page) => page.on('request', (request) => requested.push(request.url())),
  });
  const card = (id) => page.locator(`#gallery-${id}`);

  await t.test('loads only when it is opened', async () => {
    await shows(page, '#race .status', 'Ready');
    const isGallery = (url) => /\/(gallery|examples)\//.test(url);
    assert.deepEqual(requested.filter(isGallery), []);
    await page.getByRole('button', { name: 'Open the gallery' }).click();
    await card('edges').waitFor();
    assert.equal(await page.locator('#gallery .card').count(), Object.keys(EXAMPLES).length);
  });

  for (const [id, file] of Object.entries(EXAMPLES)) {
    await t.test(`times and checks ${file}, and shows its two versions side by side`, async () => {
      await agrees(page, id);
      const [plain, ...ours] = await card(id).locator('.figures').allTextContents();
      assert.match(plain, /^[\d.,]+ [µm]s$/);
      assert.equal(ours.length, 2);
      for (const figures of ours) assert.match(figures, /^([\d.]+× (fast|slow)er|About the same)/);

      const listings = await card(id).locator('code').all();
      const [left, right] = await Promise.all(listings.map((code) => code.boundingBox()));
      assert.ok(left.y === right.y && left.x + left.width <= right.x);
      const [lanewise, loop] = await card(id).locator('code').allTextContents();
      assert.match(lanewise, /\blw\./);
      assert.doesNotMatch(loop, /\blw\./);
      assert.match(loop, /ByLoop/);
      const lines = sourceOf(file).split('\n');
      for (const line of (lanewise + loop).split('\n')) assert.ok(lines.includes(line), line);
    });
  }

  await t.test('draws its pictures', async () => {
    for (const id of ['edges', 'levels', 'galaxy', 'spectrogram']) {
      assert.ok((await card(id).locator('canvas').last().evaluate(colourCount)) > 100, id);
    }
    for (const id of ['edges', 'levels']) {
      const [before, after] = ['before', 'after'].map((side) => `#gallery-${id} .${side} canvas`);
      assert.ok((await picture(page, before)) !== (await picture(page, after)), id);
    }
  });

  await t.test('moves a divider by a drag', async () => {
    const wipe = card('edges').locator('.wipe');
    const { width } = await wipe.boundingBox();
    await wipe.dragTo(wipe, { targetPosition: { x: 0.75 * width, y: 50 } });
    assert.equal(await card('edges').getByRole('slider').inputValue(), '75');
    const clip = (after) => getComputedStyle(after).clipPath;
    assert.match(await wipe.locator('.after').evaluate(clip), /75%/);
  });

  await t.test('spins the point cloud, until its slider is taken', async () => {
    await redraws(page, '#gallery-galaxy canvas', () => press(page, 'galaxy', 'Spin'));
    await card('galaxy').getByRole('slider').press('Home');
    await shows(page, '#gallery-galaxy .knobs button', 'Spin');
    assert.equal(await card('galaxy').getByRole('slider').inputValue(), '0');
  });

  await t.test('plays the sound, and stops', async () => {
    await press(page, 'spectrogram', 'Listen');
    await page.waitForFunction(
      () => parseFloat(document.querySelector('.playhead').style.left) > 0,
    );
    await press(page, 'spectrogram', 'Stop');
    assert.equal(await page.locator('.playhead').count(), 0);
  });

  await t.test('offers the sound again when the browser suspends it', async () => {
    await page.evaluate(() => {
      globalThis.AudioContext = class extends AudioContext {
        constructor() {
          super();
          this.addEventListener('statechange', () => this.suspend(), { once: true });
        }
      };
    });
    await press(page, 'spectrogram', 'Listen');
    await shows(page, '#gallery-spectrogram .knobs button', 'Listen');
  });

  await t.test('searches for the creature that is picked, and finds it first', async () => {
    await press(page, 'search', 'Creature 3');
    const found = await card('search')
      .locator('.tiles > div > canvas')
      .evaluateAll((portraits) => portraits.map(({ ariaLabel }) => ariaLabel));
    assert.equal(found[0], 'Creature 3');
    assert.equal(new Set(found).size, 11);
  });

  await t.test('queries the distance that is chosen, and finds the jams in its data', async () => {
    const week = (name) => card('trips').getByRole('img', { name }).waitFor();
    await card('trips').getByRole('slider').press('Home');
    await week(/slowest is (Mon|Tue) 8:00|slowest is (Thu|Fri) 1[78]:00/);
    await card('trips').getByRole('slider').press('End');
    await shows(page, '.query', 'metres >= 14000 AND metres < 16000');
    await week(/slowest is (Fri|Sun) 1[5-9]:00/);
  });

  await t.test('times each job again on the back end that is chosen', async () => {
    await card('trips').getByLabel('Back end').selectOption('wasm');
    await shows(page, '#gallery-trips .status.good', 'Scalar WebAssembly');
    await card('levels').scrollIntoViewIfNeeded();
    await shows(page, '#gallery-levels .status.good', 'Scalar WebAssembly');
  });

  await t.test('keeps each control on a phone screen with what it changes', async () => {
    await page.setViewportSize(PHONE.viewport);
    for (const id of Object.keys(EXAMPLES)) {
      const { spans, overflow } = await card(id).evaluate((card) => {
        const box = (selector) => card.querySelector(selector).getBoundingClientRect();
        return {
          spans: [
            box('.knobs').bottom - box('.stage').top,
            box('.again').bottom - box('.bars').top,
          ],
          overflow: card.scrollWidth - card.clientWidth,
        };
      });
      assert.ok(Math.max(...spans) < PHONE.viewport.height, `${id}: ${spans}`);
      assert.equal(overflow, 0, id);
    }
  });
});

for (const [fault, wrong, gap] of [
  ['a wrong number', 'means[5] += 0.5', /up to 0\.5/],
  ['a NaN', 'means[5] = NaN', /up to ∞/],
]) {
  test(`the code shown is the code run, and the check finds ${fault} from it`, async (t) => {
    const body = sourceOf(EXAMPLES.trips).replace('/= counts[at];', `$& ${wrong};`);
    const page = await openJob(t, 'trips', {
      prepare: (page) => page.route('**/table-query.js', (route) => route.fulfill({ body })),
    });
    await shows(page, '#gallery-trips code', wrong);
    await shows(page, '#gallery-trips .status.bad', gap);
  });
}

const NOT_FOUND = { expectedError: /404/ };

const failOnce = (file) => (page) =>
  page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }), { times: 1 });

test("if the gallery's scripts fail to load, it says so and can be tried again", async (t) => {
  const page = await openJob(t, 'edges', { ...NOT_FOUND, prepare: failOnce('gallery/card.js') });
  await shows(page, '#gallery .status.bad', 'could not be loaded');
  await page.locator('#gallery').getByRole('button', { name: 'try again' }).click();
  await agrees(page, 'edges');
});

for (const file of ['examples/edges.js', 'gallery/worker.js']) {
  test(`if ${file} fails to load, its job says so and can be tried again`, async (t) => {
    const page = await openJob(t, 'edges', { ...NOT_FOUND, prepare: failOnce(file) });
    await shows(page, '#gallery-edges .status.bad', 'could not run');
    await press(page, 'edges', 'Try again');
    await agrees(page, 'edges');
    assert.equal(await page.locator('#gallery-edges .wipe').count(), 1);
  });
}
