import { element } from './dom.js';
import { formatRatio, formatTime } from './format.js';

/**
 * Charts times against the first of them. A row with no time yet has an empty bar.
 * @type {(chart: HTMLElement, rows: { label: string, time?: number }[]) => void}
 */
export function drawBars(chart, rows) {
  const baseline = rows[0].time;
  const longest = Math.max(...rows.map(({ time }) => time ?? 0));
  const bars = rows.map(({ label, time }, index) => {
    const parts = [time ? formatTime(time) : '–'];
    if (index > 0 && time && baseline) parts.unshift(formatRatio(time, baseline));
    const figures = element('span', 'figures', parts.join(' · '));
    const bar = element('div', 'bar', element('span', 'label', label), figures);
    bar.style.setProperty('--share', `${time ? (100 * time) / longest : 0}%`);
    return bar;
  });
  chart.replaceChildren(...bars);
}
