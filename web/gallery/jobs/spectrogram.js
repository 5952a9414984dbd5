/** @import { Job } from '../job.js' */
import * as lw from '../../lanewise.js';
import { element } from '../../page/dom.js';
import { PART_NAMES, RATE, SECONDS, makeSounds } from '../data/sounds.js';
import { animation } from '../pictures/motion.js';
import { colourIn, createButton, createPicture } from '../pictures/parts.js';

// The example's frames are 400 samples long, and 160 apart.
const FRAMES = 1 + Math.floor((SECONDS * RATE - 400) / 160);
const BANDS = 80;
const HEAT = ['#070a14', '#2a1259', '#7d2482', '#d9466b', '#fd9f6c', '#fcf7c1'];

/** The powers at the two ends of HEAT, as logarithms. */
const [QUIET, LOUD] = [-3.6, 2.8];

const output = () => new Float32Array(FRAMES * BANDS);

/** @param {number} hertz */
function tickAt(hertz) {
  const tick = element('span', 'tick', hertz < 1000 ? `${hertz} Hz` : `${hertz / 1000} kHz`);
  tick.style.bottom = `${(100 * Math.log1p(hertz / 700)) / Math.log1p(RATE / 2 / 700)}%`;
  return tick;
}

/**
 * A button that plays the samples, while a line crosses the chart.
 * @type {(samples: Float32Array, chart: HTMLElement) => HTMLElement}
 */
function createPlayer(samples, chart) {
  /** @type {AudioContext | undefined} */
  let context;
  const playhead = element('div', 'playhead');
  const animate = animation(chart, () => {
    playhead.style.left = `${(100 * (context?.currentTime ?? 0)) / SECONDS}%`;
  });
  const button = createButton('button', 'Listen', () => (context ? stop() : play()));

  function play() {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    buffer.getChannelData(0).set(samples);
    context = new AudioContext();
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => source.context === context && stop();
    // The browser may suspend the audio by itself, as for a phone call.
    context.onstatechange = () =>
      source.context === context && context.state !== 'running' && stop();
    source.start();
    button.textContent = 'Stop';
    chart.append(playhead);
    animate(true);
  }

  function stop() {
    context?.close();
    context = undefined;
    button.textContent = 'Listen';
    playhead.remove();
    animate(false);
  }

  return button;
}

/** @type {Job} */
export default {
  field: 'Audio',
  title: 'See a sound',
  summary:
    'Synthetic sounds as the log-mel spectrogram that a speech model takes: time runs across, pitch upwards, and louder is brighter.',
  work: `${SECONDS} seconds of audio, in ${FRAMES} Fourier transforms`,
  file: 'log-mel.js',
  name: 'logMel',
  inputs: () => [makeSounds()],
  output,
  tolerance: 0.01,
  bind: (logMel, samples, bands) => () => logMel(samples, bands),

  show({ stage, knobs }, logMel, samples) {
    const bands = output();
    logMel(samples, bands);
    const upright = lw.slice(lw.transpose(lw.tensor(bands, [FRAMES, BANDS])), 0, -1, undefined, -1);
    const levels = new Uint8ClampedArray(bands.length);
    lw.mul(lw.sub(upright, QUIET), 255 / (LOUD - QUIET), { out: levels });
    const label = `A spectrogram of four sounds: ${PART_NAMES.join(', ')}`;
    const { canvas, pixels, paint } = createPicture(FRAMES, BANDS, label);
    colourIn(levels, HEAT, pixels);
    paint();
    const names = element('div', 'parts', ...PART_NAMES.map((name) => element('span', '', name)));
    const chart = element('div', 'chart', canvas);
    stage.append(
      element(
        'div',
        'spectrogram',
        element('div', 'ticks', ...[250, 1000, 2000, 4000].map(tickAt)),
        chart,
        names,
      ),
    );
    knobs.append(createPlayer(samples, chart));
  },
};
