/** @param {number} value */
const threeFigures = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');

/** @param {number | undefined} nanoseconds */
export function formatTime(nanoseconds) {
  if (nanoseconds === undefined) return '';
  if (nanoseconds < 1e3) return `${threeFigures(nanoseconds)} ns`;
  if (nanoseconds < 1e6) return `${threeFigures(nanoseconds / 1e3)} µs`;
  return `${threeFigures(nanoseconds / 1e6)} ms`;
}

/** @param {number} ratio */
export const formatRatio = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

/** @param {number} size */
export function formatSize(size) {
  if (size >= 2 ** 20) return `${size / 2 ** 20}M`;
  return size >= 1024 ? `${size / 1024}k` : `${size}`;
}

/** @param {{ name: string, size?: number }} row */
export const titleOf = ({ name, size }) => (size ? `${name}, ${formatSize(size)}` : name);

/** @param {number[]} ratios */
export function geometricMean(ratios) {
  return Math.exp(ratios.reduce((total, ratio) => total + Math.log(ratio), 0) / ratios.length);
}

/**
 * A Markdown table, padded to read well in a terminal. Text columns come first, then figures.
 * @type {(header: string[], rows: string[][], textColumns?: number) => string}
 */
export function markdownTable(header, rows, textColumns = 1) {
  const widths = header.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column].length)),
  );
  /** @type {(cell: string, column: number) => string} */
  const pad = (cell, column) =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  const rule = widths.map((width, column) =>
    column < textColumns ? '-'.repeat(width) : ':'.padStart(width, '-'),
  );
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}
