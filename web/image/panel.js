/** @import { Frame } from './grade.js' */
import { backendChooser, onBackendChange } from '../page/backends.js';
import { drawBars } from '../page/bars.js';
import { contextOf } from '../page/canvas.js';
import { find, oncePerFrame, say, sliderReader } from '../page/dom.js';
import { formatPercent, formatSigned } from '../page/format.js';
import { timed } from '../page/timing.js';
import { frameOf } from './frame.js';
import { channelStatistics, grade } from './grade.js';
import { paintLandscape } from './landscape.js';
import { timePlainLoop } from './plain-timer.js';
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
  let frame = frameOf(paintLandscape());
  /** @type {number | undefined} */
  let plainTime;
  let stopTiming = () => {};

  const draw = oncePerFrame(() => {
    const settings = readSettings();
    const { time } = timed(() => grade(frame, settings), 2);
    showFrame(panel, frame);
    drawBars(chart, [
      { label: 'Plain JavaScript', time: plainTime },
      { label: 'Lanewise', time },
    ]);
  });

  function refresh() {
    say(panel, '');
    draw();
    stopTiming();
    stopTiming = timePlainLoop(frame, readSettings(), {
      onReply(time) {
        stopTiming();
        plainTime = time;
        draw();
      },
      onFailure: (reason) => say(panel, `The plain loop could not be timed (${reason}).`, 'bad'),
    });
  }

  offerPictures(panel, (pixels) => {
    frame = frameOf(pixels);
    plainTime = undefined;
    refresh();
  });
  const sliders = find(panel, '.sliders', HTMLElement);
  find(panel, '[name=reset]', HTMLButtonElement).addEventListener('click', () => {
    for (const slider of sliders.querySelectorAll('input')) slider.valueAsNumber = 0;
    refresh();
  });
  sliders.addEventListener('input', refresh);
  chart.after(backendChooser());
  onBackendChange(refresh);
  refresh();
}
