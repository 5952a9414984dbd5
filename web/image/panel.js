/** @import { Frame } from './grade.js' */
/** @import { Times } from './measure.js' */
import { backendChooser, onBackendChange } from '../page/backends.js';
import { drawBars } from '../page/bars.js';
import { contextOf } from '../page/canvas.js';
import { find, oncePerFrame, say, sliderReader } from '../page/dom.js';
import { formatPercent, formatSigned } from '../page/format.js';
import { frameOf } from './frame.js';
import { channelStatistics, grade } from './grade.js';
import { paintLandscape } from './landscape.js';
import { measure } from './measure.js';
import { offerPictures } from './sources.js';

/** @param {HTMLElement} panel */
function settingsReader(panel) {
  const exposure = sliderReader(panel, 'exposure', (stops) => `${formatSigned(stops)} EV`);
  const warmth = sliderReader(panel, 'warmth', formatSigned);
  const contrast = sliderReader(panel, 'contrast', (slope) => slope.toFixed(1));
  const vignette = sliderReader(panel, 'vignette', formatPercent);
  return () => ({
    exposure: exposure(),
    warmth: warmth(),
    contrast: contrast(),
    vignette: vignette(),
  });
}

/** @type {(panel: HTMLElement, frame: Frame) => void} */
function showFrame(panel, { image, graded }) {
  const [least, mean, greatest] = channelStatistics(graded).map(({ data }) => [...data]);
  const figures = [...least, ...mean.map((value) => value.toFixed(1)), ...greatest];
  panel.querySelectorAll('td').forEach((cell, index) => (cell.textContent = `${figures[index]}`));

  const canvas = find(panel, 'canvas', HTMLCanvasElement);
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.classList.toggle('see-through', least[3] < 255);
  contextOf(canvas).putImageData(image, 0, 0);
}

/** @param {HTMLElement} panel */
export function startImage(panel) {
  const chart = find(panel, '.bars', HTMLElement);
  const readSettings = settingsReader(panel);
  let original = paintLandscape();
  let frame = frameOf(original);
  let stopTiming = () => {};

  const draw = oncePerFrame(() => {
    grade(frame, readSettings());
    showFrame(panel, frame);
  });

  /** @param {Times} times */
  function showTimes({ plain, lanewise }) {
    stopTiming();
    drawBars(chart, [
      { label: 'Plain JavaScript', time: plain },
      { label: 'Lanewise', time: lanewise },
    ]);
  }

  function refresh() {
    say(panel, '');
    draw();
    stopTiming();
    stopTiming = measure(original, readSettings(), {
      onReply: showTimes,
      onFailure: (reason) => say(panel, `The frame could not be timed (${reason}).`, 'bad'),
    });
  }

  /** A slider barely changes the times, but those of another picture or back end would mislead. */
  function startAfresh() {
    showTimes({});
    refresh();
  }

  offerPictures(panel, (pixels) => {
    original = pixels;
    frame = frameOf(pixels);
    startAfresh();
  });
  const sliders = find(panel, '.sliders', HTMLElement);
  find(panel, '[name=reset]', HTMLButtonElement).addEventListener('click', () => {
    for (const slider of sliders.querySelectorAll('input')) slider.valueAsNumber = 0;
    refresh();
  });
  sliders.addEventListener('input', refresh);
  chart.after(backendChooser());
  onBackendChange(startAfresh);
  startAfresh();
}
