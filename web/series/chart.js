import * as lw from '../lanewise.js';
import { contextOf } from '../page/dom.js';
import { formatCount } from '../page/format.js';

const MARGIN = 32;

/** @type {(context: CanvasRenderingContext2D, start: number, span: number) => void} */
function drawAxis(context, start, span) {
  const { clientWidth: width, clientHeight: height } = context.canvas;
  const least = (span * 90) / width;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  context.font = '11px Inter, system-ui, sans-serif';
  for (let index = Math.ceil(start / step) * step; index < start + span; index += step) {
    const x = Math.round(((index - start) / span) * width);
    context.fillStyle = '#1b222d';
    context.fillRect(x, 0, 1, height);
    context.fillStyle = '#9ba8ba';
    context.fillText(formatCount(index), x + 6, height - 9);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ lows: Float32Array, highs: Float32Array }} envelope
 * @param {number} start
 * @param {number} span
 */
export function drawChart(canvas, { lows, highs }, start, span) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  drawAxis(context, start, span);

  const top = lw.max(highs, { skipNaN: true });
  const scale = (height - 2 * MARGIN) / (top - lw.min(lows, { skipNaN: true }));
  context.beginPath();
  for (let column = 0; column < lows.length; column++) {
    if (Number.isNaN(lows[column])) continue;
    const x = ((column + 0.5) * width) / lows.length;
    const followsGap = column === 0 || Number.isNaN(lows[column - 1]);
    context[followsGap ? 'moveTo' : 'lineTo'](x, MARGIN + (top - highs[column]) * scale);
    context.lineTo(x, MARGIN + (top - lows[column]) * scale);
  }
  context.strokeStyle = getComputedStyle(canvas).color;
  context.lineJoin = 'bevel';
  context.stroke();
}
