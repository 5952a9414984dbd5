import { find, say, showReadout, sliderReader } from '../page/dom.js';
import { formatCount, formatPercent } from '../page/format.js';
import { TRACKS, renderSong } from './song.js';

/** How far a meter may fall between reports, in decibels, so that the eye can follow it. */
const FALL = 2;

/** @param {AudioContext} context */
async function connectMixer(context) {
  await context.audioWorklet.addModule(new URL('worklet.js', import.meta.url));
  const processorOptions = renderSong(context.sampleRate);
  const node = new AudioWorkletNode(context, 'mixer', { numberOfInputs: 0, processorOptions });
  node.connect(context.destination);
  return node;
}

/** @param {HTMLElement} panel */
export function startAudio(panel) {
  const button = find(panel, 'button', HTMLButtonElement);
  const meters = panel.querySelectorAll('meter');
  const faders = TRACKS.map((name) => sliderReader(panel, name, formatPercent));
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {AudioWorkletNode | undefined} */
  let mixer;
  let isPlaying = false;

  function applyFaders() {
    TRACKS.forEach((name, track) => {
      const gain = faders[track]();
      mixer?.parameters.get(name)?.setTargetAtTime(gain, mixer.context.currentTime, 0.02);
    });
  }

  /** @param {MessageEvent<{ peaks: Float32Array, blocks: number }>} event */
  function showLevels({ data: { peaks, blocks } }) {
    if (!isPlaying) return;
    meters.forEach((meter, index) => {
      meter.value = Math.max(20 * Math.log10(peaks[index]), meter.value - FALL);
    });
    showReadout(panel, 'blocks', formatCount(blocks));
  }

  async function play() {
    if (context) return context.resume();
    if (!('AudioWorkletNode' in globalThis)) throw new Error('it needs HTTPS or localhost');
    context = new AudioContext();
    mixer = await connectMixer(context);
    mixer.port.onmessage = showLevels;
    mixer.onprocessorerror = () => say(panel, 'The mixer stopped with an error.', 'bad');
    applyFaders();
  }

  async function pause() {
    for (const meter of meters) meter.value = meter.min;
    await context?.suspend();
  }

  button.addEventListener('click', async () => {
    isPlaying = !isPlaying;
    button.textContent = isPlaying ? 'Pause' : 'Play';
    try {
      await (isPlaying ? play() : pause());
    } catch (error) {
      isPlaying = false;
      button.textContent = 'Play';
      say(panel, `The AudioWorklet could not start (${error}).`, 'bad');
    }
  });
  panel.addEventListener('input', applyFaders);
  applyFaders();
}
