import { element } from './dom.js';
import { formatTime } from './format.js';

/** @type {(time: number, baseline: number) => string} */
function comparison(time, baseline) {
  const ratio = Math.max(time / baseline, baseline / time).toFixed(1);
  return `${ratio}× ${time < baseline ? 'faster' : 'slower'}`;
}

/**
 * Charts times against the first of them. A row with no time yet has an empty bar.
 * @type {(chart: HTMLElement, rows: { label: string, time?: number }[]) => void}
 */
export function drawBars(chart, rows) {
  const baseline = rows[0].time;
  const longest = Math.max(...rows.map(({ time }) => time ?? 0));
  const bars = rows.map(({ label, time }, index) => {
    const parts = [time ? formatTime(time) : '–'];
    if (index > 0 && time && baseline) parts.unshift(comparison(time, baseline));
    const figures = element('span', 'figures', parts.join(' · '));
    const bar = element('div', 'bar', element('span', 'label', label), figures);
    bar.style.setProperty('--share', `${time ? (100 * time) / longest : 0}%`);
    return bar;
  });
  chart.replaceChildren(...bars);
}
