import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openStarted, press, shows, slider } from './support/page.js';

const TRACKS = ['Drums', 'Bass', 'Chords', 'Melody'];

/** Runs in the page, and leaves the latest mixer where a test can reach it. */
function exposeMixer() {
  globalThis.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(context, name, options) {
      super(context, name, options);
      if (name === 'mixer') globalThis.mixer = this;
    }
  };
}

/** Runs in the page. Resolves to a function for the greatest sample in the next 100 blocks mixed. */
async function listenToMixer() {
  const source = `registerProcessor('ear', class extends AudioWorkletProcessor {
    samples = [];
    process([[block = []]]) {
      this.samples.push(...block.map(Math.abs));
      if (this.samples.length < 100 * 128) return true;
      this.port.postMessage(Math.max(...this.samples));
    }
  })`;
  const { mixer } = globalThis;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  await mixer.context.audioWorklet.addModule(url);
  globalThis.nextPeak = () => {
    const ear = new AudioWorkletNode(mixer.context, 'ear');
    mixer.connect(ear).connect(mixer.context.destination);
    return new Promise((resolve) => (ear.port.onmessage = ({ data }) => resolve(data)));
  };
}

const openMixer = (t) => openStarted(t, { prepare: (page) => page.addInitScript(exposeMixer) });

const meterShows = (page, name, expected) =>
  page.waitForFunction(
    ([name, expected]) => {
      const meter = document.querySelector(`[aria-label="${name} level"]`);
      return (meter.value === meter.min ? 'silence' : 'sound') === expected;
    },
    [name, expected],
  );

async function play(page) {
  await press(page, 'Play');
  await meterShows(page, 'Master', 'sound');
}

test('the mixer plays, meters, mutes and pauses', async (t) => {
  const page = await openMixer(t);
  await play(page);
  for (const name of TRACKS) await meterShows(page, name, 'sound');
  await slider(page, 'Bass').press('Home');
  await meterShows(page, 'Bass', 'silence');
  await press(page, 'Pause');
  await meterShows(page, 'Master', 'silence');
  assert.notEqual(await page.locator('[data-readout=blocks]').textContent(), '0');
});

test('faders that are pulled to zero in a pause give silence from the first sample', async (t) => {
  const page = await openMixer(t);
  await play(page);
  await page.evaluate(listenToMixer);
  assert.ok((await page.evaluate(() => globalThis.nextPeak())) > 0);
  await press(page, 'Pause');
  await shows(page, '#audio button', 'Play');
  for (const name of TRACKS) await slider(page, name).press('Home');
  await page.evaluate(() => void (globalThis.peak = globalThis.nextPeak()));
  await press(page, 'Play');
  assert.equal(await page.evaluate(() => globalThis.peak), 0);
});

test('the button follows when the browser suspends, resumes or closes the audio', async (t) => {
  const page = await openMixer(t);
  await play(page);
  for (const [change, label] of [
    ['suspend', 'Play'],
    ['resume', 'Pause'],
    ['close', 'Play'],
  ]) {
    await page.evaluate((change) => globalThis.mixer.context[change](), change);
    await shows(page, '#audio button', label);
  }
  await play(page);
});

test('Play tries again after the worklet fails to load, or fails later', async (t) => {
  const page = await openMixer(t);
  await page.evaluate(() => {
    Worklet.prototype.addModule = new Proxy(Worklet.prototype.addModule, {
      apply: (addModule, worklet, [url]) =>
        addModule.call(worklet, globalThis.mixerIsBack ? url : 'audio/missing.js'),
    });
  });
  await press(page, 'Play');
  await shows(page, '#audio .bad', 'Press Play to try again');
  await page.evaluate(() => (globalThis.mixerIsBack = true));
  await play(page);
  assert.equal(await page.locator('#audio .status').textContent(), '');

  await page.evaluate(() => globalThis.mixer.onprocessorerror({ message: 'out of memory' }));
  await shows(page, '#audio .bad', 'out of memory');
  await play(page);
});
