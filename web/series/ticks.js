/**
 * Round numbers from `least` to `greatest`, 1, 2 or 5 times a power of ten apart, and at least `gap`.
 * @type {(least: number, greatest: number, gap: number) => number[]}
 */
export function ticks(least, greatest, gap) {
  const power = 10 ** Math.floor(Math.log10(gap));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= gap) ?? 10);
  const first = Math.ceil(least / step);
  const length = Math.floor(greatest / step) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}
