/** @param {number} count */
export const formatCount = (count) => count.toLocaleString('en');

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
