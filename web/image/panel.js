import { onBackendChange } from '../page/backends.js';
import { drawBars } from '../page/bars.js';
import { contextOf, find, oncePerFrame, say, sliderReader } from '../page/dom.js';
import { formatPercent, formatSigned } from '../page/format.js';
import { timed } from '../page/timing.js';
import { frameOf } from './frame.js';
import { channelStatistics, grade, gradePlainly } from './grade.js';
import { paintLandscape } from './landscape.js';

/** The plain loop would make the sliders stutter, so it is timed once they have rested this long. */
const REST_MILLISECONDS = 250;

/** @type {(panel: HTMLElement, open: (file: File) => void) => void} */
function acceptFiles(panel, open) {
  const chooser = find(panel, '[type=file]', HTMLInputElement);
  chooser.addEventListener('change', () => {
    if (chooser.files?.length) open(chooser.files[0]);
    chooser.value = '';
  });
  panel.addEventListener('dragover', (event) => {
    event.preventDefault();
    panel.classList.add('dropping');
  });
  panel.addEventListener('dragleave', () => panel.classList.remove('dropping'));
  panel.addEventListener('drop', (event) => {
    event.preventDefault();
    panel.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (file) open(file);
    else say(panel, 'That is not a file. Save the picture first, then drop it here.', 'bad');
  });
}

/** @param {HTMLElement} panel */
export function startImage(panel) {
  const canvas = find(panel, 'canvas', HTMLCanvasElement);
  const chart = find(panel, '.bars', HTMLElement);
  const exposure = sliderReader(panel, 'exposure', (stops) => `${formatSigned(stops)} EV`);
  const warmth = sliderReader(panel, 'warmth', formatSigned);
  const contrast = sliderReader(panel, 'contrast', (slope) => slope.toFixed(1));
  const vignette = sliderReader(panel, 'vignette', formatPercent);
  const readSettings = () => ({
    exposure: exposure(),
    warmth: warmth(),
    contrast: contrast(),
    vignette: vignette(),
  });
  let frame = frameOf(paintLandscape());
  /** @type {number | undefined} */
  let plainTime;
  let restTimer = 0;

  function showStatistics() {
    const columns = channelStatistics(frame.graded);
    panel.querySelectorAll('td').forEach((cell, index) => {
      const value = columns[index % 3].data[Math.floor(index / 3)];
      cell.textContent = value.toFixed(index % 3 === 1 ? 1 : 0);
    });
  }

  function draw() {
    const settings = readSettings();
    const { time } = timed(() => grade(frame, settings), 2);
    Object.assign(canvas, { width: frame.image.width, height: frame.image.height });
    contextOf(canvas).putImageData(frame.image, 0, 0);
    drawBars(chart, [
      { label: 'Plain JavaScript', time: plainTime },
      { label: 'Lanewise', time },
    ]);
    showStatistics();
  }

  function compare() {
    const settings = readSettings();
    // The first run of each is partly spent in the engine's slower tier.
    const runs = [1, 2].map(() => timed(() => gradePlainly(frame, settings), 10).time);
    plainTime = Math.min(...runs);
    grade(frame, settings);
    draw();
  }

  const refresh = oncePerFrame(() => {
    draw();
    clearTimeout(restTimer);
    restTimer = window.setTimeout(compare, REST_MILLISECONDS);
  });

  acceptFiles(panel, async (file) => {
    const picture = await createImageBitmap(file).catch(() => undefined);
    if (!picture) {
      say(
        panel,
        `“${file.name}” is not a picture that this browser can read. Try a JPEG, PNG or WebP.`,
        'bad',
      );
      return;
    }
    frame = frameOf(picture);
    picture.close();
    plainTime = undefined;
    say(panel, `${file.name}, at ${frame.image.width} × ${frame.image.height}`);
    refresh();
  });
  panel.addEventListener('input', refresh);
  onBackendChange(refresh);
  refresh();
}
