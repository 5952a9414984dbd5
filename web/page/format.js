/** @param {number} count */
export const formatCount = (count) => count.toLocaleString('en', { signDisplay: 'negative' });

/** @param {number} share */
export const formatPercent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} value */
export const formatSigned = (value) => `${value > 0 ? '+' : ''}${value.toFixed(2)}`;

/** @param {number} value */
const rounded = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** @param {number} milliseconds */
export function formatTime(milliseconds) {
  if (milliseconds >= 1) return `${rounded(milliseconds)} ms`;
  if (milliseconds >= 1e-3) return `${rounded(milliseconds * 1e3)} µs`;
  return `${rounded(milliseconds * 1e6)} ns`;
}

/**
 * How a time compares with a baseline, such as "2.5× faster".
 * @type {(time: number, baseline: number) => string}
 */
export function formatRatio(time, baseline) {
  const ratio = Math.max(time / baseline, baseline / time).toFixed(1);
  if (ratio === '1.0') return 'About the same';
  return `${ratio}× ${time < baseline ? 'faster' : 'slower'}`;
}
