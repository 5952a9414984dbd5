/** @import { View } from './view.js' */
import * as lw from '../lanewise.js';
import { backendChooser, onBackendChange } from '../page/backends.js';
import { find, oncePerFrame, say, showReadout, sliderReader } from '../page/dom.js';
import { formatCount, formatPercent, formatTime } from '../page/format.js';
import { timed } from '../page/timing.js';
import { drawChart, plotWidth } from './chart.js';
import { envelope } from './envelope.js';
import { followGestures } from './gestures.js';
import { makeSignal } from './signal.js';
import { WHOLE, moved, positionOf, viewAt, zoomOf } from './view.js';

/** @param {number} doublings */
const formatZoom = (doublings) => `${formatCount(Math.round(10 * 2 ** doublings) / 10)}×`;

/** @param {number} value */
const formatValue = (value) => (Number.isNaN(value) ? '–' : formatCount(Math.round(value)));

/** @type {(panel: HTMLElement, samples: Float32Array, view: View) => void} */
function showView(panel, samples, view) {
  const canvas = find(panel, 'canvas', HTMLCanvasElement);
  const points = samples.subarray(Math.floor(view.start), Math.ceil(view.start + view.span));
  const columns = Math.floor(plotWidth(canvas) * devicePixelRatio);
  const { time, result } = timed(() => envelope(points, columns), 1);
  const least = lw.min(result.lows, { skipNaN: true });
  const greatest = lw.max(result.highs, { skipNaN: true });
  drawChart(canvas, view, result, { least, greatest });
  say(panel, Number.isNaN(least) ? 'There is no data here. Zoom out, or pan past the gap.' : '');
  showReadout(panel, 'points', formatCount(Math.round(view.span)));
  showReadout(panel, 'time', formatTime(time));
  showReadout(panel, 'least', formatValue(least));
  showReadout(panel, 'greatest', formatValue(greatest));
}

/** @param {HTMLElement} panel */
export function startSeries(panel) {
  const canvas = find(panel, 'canvas', HTMLCanvasElement);
  const zoomSlider = find(panel, '[name=zoom]', HTMLInputElement);
  const positionSlider = find(panel, '[name=position]', HTMLInputElement);
  const readZoom = sliderReader(panel, 'zoom', formatZoom);
  const readPosition = sliderReader(panel, 'position', formatPercent);
  const samples = makeSignal();
  let view = WHOLE;
  const draw = oncePerFrame(() => showView(panel, samples, view));

  /** @param {View} next */
  function goTo(next) {
    view = next;
    zoomSlider.valueAsNumber = zoomOf(view);
    positionSlider.valueAsNumber = positionOf(view);
    // Brings their captions up to date.
    readZoom();
    readPosition();
    draw();
  }

  followGestures(canvas, (move) => {
    const earlier = view;
    goTo(moved(view, move));
    return view.start !== earlier.start || view.span !== earlier.span;
  });
  find(panel, '.sliders', HTMLElement).addEventListener('input', () => {
    view = viewAt(readZoom(), readPosition());
    draw();
  });
  find(panel, '[name=reset]', HTMLButtonElement).addEventListener('click', () => goTo(WHOLE));
  find(panel, '.readouts', HTMLElement).after(backendChooser());
  onBackendChange(draw);
  new ResizeObserver(draw).observe(canvas);
  goTo(WHOLE);
}
