/** @import { Envelope } from './envelope.js' */
/** @import { View } from './view.js' */
import { contextOf } from '../page/canvas.js';
import { formatCount } from '../page/format.js';
import { ticks } from './ticks.js';

/** @typedef {{ least: number, greatest: number }} Range Both are NaN if there is no data. */

/** In CSS pixels: the room for the axes' labels, and the least distance between labels. */
const GUTTER = { left: 52, bottom: 26 };
const LABEL_SPACING = { across: 84, down: 26 };

/** @param {HTMLCanvasElement} canvas */
export const plotWidth = (canvas) => canvas.clientWidth - GUTTER.left;

/**
 * How far across the plot a pointer is, from 0 to 1.
 * @type {(canvas: HTMLCanvasElement, clientX: number) => number}
 */
export const shareAt = (canvas, clientX) =>
  (clientX - canvas.getBoundingClientRect().left - GUTTER.left) / plotWidth(canvas);

/**
 * Where indices and values lie, from the plot's top left corner, and which of them get a label.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {Range} range
 */
function layOut(canvas, { start, span }, { least, greatest }) {
  const width = plotWidth(canvas);
  const height = canvas.clientHeight - GUTTER.bottom;
  // Keeps peaks off the edges, and gives a lone point a scale.
  const margin = (greatest - least) / 12 || 1;
  const [bottom, top] = [least - margin, greatest + margin];
  return {
    width,
    height,
    /** @param {number} index */
    x: (index) => ((index - start) / span) * width,
    /** @param {number} value */
    y: (value) => ((top - value) / (top - bottom)) * height,
    indices: ticks(start, start + span, (span * LABEL_SPACING.across) / width),
    values: ticks(bottom, top, ((top - bottom) * LABEL_SPACING.down) / height),
  };
}

/** @typedef {ReturnType<typeof layOut>} Plot */

/** @type {(context: CanvasRenderingContext2D, plot: Plot) => void} */
function drawAxes(context, { width, height, x, y, indices, values }) {
  const style = getComputedStyle(context.canvas);
  context.fillStyle = style.getPropertyValue('--line');
  for (const index of indices) context.fillRect(Math.round(x(index)), 0, 1, height);
  for (const value of values) context.fillRect(0, Math.round(y(value)), width, 1);

  context.fillStyle = style.getPropertyValue('--muted');
  context.font = `11px ${style.fontFamily}`;
  context.textAlign = 'center';
  for (const index of indices) {
    const label = formatCount(index);
    const fits = x(index) + context.measureText(label).width / 2 < width;
    if (fits) context.fillText(label, x(index), height + 17);
  }
  context.textAlign = 'right';
  for (const value of values) context.fillText(formatCount(value), -7, Math.max(y(value) + 4, 11));
}

/** @type {(context: CanvasRenderingContext2D, plot: Plot, envelope: Envelope, first: number) => void} */
function drawEnvelope(context, { width, height, x, y }, { lows, highs, perColumn }, first) {
  context.rect(0, 0, width, height);
  context.clip();
  context.beginPath();
  for (let column = 0; column < lows.length; column++) {
    if (Number.isNaN(lows[column])) continue;
    const across = x(first + column * perColumn);
    const followsGap = column === 0 || Number.isNaN(lows[column - 1]);
    context[followsGap ? 'moveTo' : 'lineTo'](across, y(highs[column]));
    context.lineTo(across, y(lows[column]));
  }
  context.strokeStyle = getComputedStyle(context.canvas).color;
  context.lineJoin = 'bevel';
  context.stroke();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {Envelope} envelope Its first column begins with the point at or just before the view.
 * @param {Range} range
 */
export function drawChart(canvas, view, envelope, range) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(GUTTER.left, 0);
  const plot = layOut(canvas, view, range);
  drawAxes(context, plot);
  drawEnvelope(context, plot, envelope, Math.floor(view.start));
}
