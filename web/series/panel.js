import { onBackendChange } from '../page/backends.js';
import { find, oncePerFrame, showReadout, sliderReader } from '../page/dom.js';
import { formatCount, formatPercent, formatTime } from '../page/format.js';
import { timed } from '../page/timing.js';
import { drawChart } from './chart.js';
import { envelope } from './envelope.js';
import { LENGTH, makeSignal } from './signal.js';

/**
 * How far each key pans, in widths of the chart, and zooms, in doublings.
 * @type {Record<string, [number, number] | undefined>}
 */
const KEYS = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, 0.5],
  ArrowDown: [0, -0.5],
  '+': [0, 0.5],
  '-': [0, -0.5],
  Home: [0, -100],
};

/** @typedef {(pan: number, zoom: number, anchor?: number) => void} Move */

/** @type {(canvas: HTMLCanvasElement, move: Move) => void} */
function steerWith(canvas, move) {
  let lastX = 0;
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    lastX = event.clientX;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
    move((lastX - event.clientX) / canvas.clientWidth, 0);
    lastX = event.clientX;
  });
  canvas.addEventListener('wheel', (event) => {
    // Until the chart is selected, the wheel scrolls the page. A trackpad's pinch sets ctrlKey.
    if (document.activeElement !== canvas && !event.ctrlKey) return;
    event.preventDefault();
    const width = canvas.clientWidth;
    move(event.deltaX / width, -event.deltaY / 200, event.offsetX / width);
  });
  canvas.addEventListener('keydown', (event) => {
    const step = KEYS[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(...step);
  });
}

/** @param {HTMLElement} panel */
export function startSeries(panel) {
  const canvas = find(panel, 'canvas', HTMLCanvasElement);
  const zoomSlider = find(panel, '[name=zoom]', HTMLInputElement);
  const positionSlider = find(panel, '[name=position]', HTMLInputElement);
  const zoom = sliderReader(
    panel,
    'zoom',
    (doublings) => `${formatCount(Math.round(10 * 2 ** doublings) / 10)}×`,
  );
  const position = sliderReader(panel, 'position', formatPercent);
  const samples = makeSignal();

  // The sliders hold the state, and keep it within bounds.
  function inView() {
    const span = Math.round(LENGTH / 2 ** zoom());
    return { start: Math.round(position() * (LENGTH - span)), span };
  }

  const refresh = oncePerFrame(() => {
    const { start, span } = inView();
    const width = canvas.clientWidth * devicePixelRatio;
    const { time, result } = timed(() => envelope(samples, start, span, width), 1);
    drawChart(canvas, result, start, span);
    showReadout(panel, 'points', formatCount(span));
    showReadout(panel, 'time', formatTime(time));
  });

  steerWith(canvas, (pan, doublings, anchor = 0.5) => {
    const before = inView();
    zoomSlider.valueAsNumber += doublings;
    const { span } = inView();
    const start = before.start + (pan + anchor) * before.span - anchor * span;
    if (span < LENGTH) positionSlider.valueAsNumber = start / (LENGTH - span);
    refresh();
  });
  panel.addEventListener('input', refresh);
  panel.addEventListener('reset', refresh);
  onBackendChange(refresh);
  new ResizeObserver(refresh).observe(canvas);
}
