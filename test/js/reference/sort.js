// Sorting and quantiles of one slice, by the language's own stable sort.
import { isNegative } from './numbers.js';

/** -0 is below +0. Neither value is NaN. */
const compare = (a, b) => (a < b ? -1 : a > b ? 1 : isNegative(b) - isNegative(a));

export function argsort(values, descending = false) {
  const indices = [...values.keys()];
  const isNaNAt = (index) => Number.isNaN(values[index]);
  const numbers = indices.filter((index) => !isNaNAt(index));
  numbers.sort((i, j) => (descending ? -1 : 1) * compare(values[i], values[j]));
  return [...numbers, ...indices.filter(isNaNAt)];
}

export const sort = (values, descending) => argsort(values, descending).map((at) => values[at]);

function between(a, b, part) {
  if (Object.is(a, b)) return a;
  if (!Number.isFinite(b - a)) return a * (1 - part) + b * part;
  return part >= 0.5 ? b - (b - a) * (1 - part) : a + (b - a) * part;
}

/** In float64. */
export function quantiles(values, fractions, skipNaN = false) {
  const numbers = Float64Array.from(values, Number)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const isNaN = numbers.length === 0 || (numbers.length < values.length && !skipNaN);
  return fractions.map((fraction) => {
    const position = fraction * (numbers.length - 1);
    const [below, above] = [Math.floor(position), Math.ceil(position)];
    if (isNaN || below === above) return isNaN ? NaN : numbers[below];
    // Different 64-bit integers may round to one number, which the formula then gives too.
    return between(numbers[below], numbers[above], position - below);
  });
}
