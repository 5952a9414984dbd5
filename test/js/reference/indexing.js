// Look-ups, counts and scans on plain arrays in row-major order.
import { TYPES, round, wrap } from './numbers.js';

const product = (lengths) => lengths.reduce((count, length) => count * length, 1);

/** Where each element of the entries at `indices` along an axis lies. */
export function pickedPlaces(shape, axis, indices) {
  const width = product(shape.slice(axis + 1));
  const places = [];
  for (let layer = 0; layer < product(shape.slice(0, axis)); layer++) {
    for (const index of indices) {
      for (let at = 0; at < width; at++) places.push((layer * shape[axis] + index) * width + at);
    }
  }
  return places;
}

export function nonzero(values) {
  return [...values.keys()].filter((at) => Number(values[at]) !== 0);
}

export function bincount(keys, length, weights, width = 1) {
  const totals = new Array(length * width).fill(0);
  for (let at = 0; at < keys.length * width; at++) {
    const key = Number(keys[Math.floor(at / width)]);
    totals[key * width + (at % width)] += weights ? Number(weights[at]) : 1;
  }
  return totals;
}

export function finiteRange(values) {
  const finite = values.map(Number).filter(Number.isFinite);
  if (finite.length === 0) return [0, 1];
  const [low, high] = [Math.min, Math.max].map((pick) => finite.reduce((a, b) => pick(a, b)));
  return low === high ? [low - 0.5, high + 0.5] : [low, high + 0];
}

export function edgesOf([low, high], bins) {
  return [...Array.from({ length: bins }, (_, at) => at * ((high - low) / bins) + low), high];
}

export function histogram(values, edges) {
  const counts = edges.slice(1).fill(0);
  for (const x of values.map(Number)) {
    let [bin, end] = [0, counts.length];
    while (end - bin > 1) {
      const middle = (bin + end) >> 1;
      if (x < edges[middle]) end = middle;
      else bin = middle;
    }
    if (x >= edges[0] && x <= edges.at(-1)) counts[bin]++;
  }
  return counts;
}

/** Below float64, the terms add up in pairs, and those in groups of two, which join the total. */
function runningTotals(terms, dtype) {
  if (!TYPES[dtype].isFloat) {
    let total = 0n;
    return terms.map((term) => wrap(dtype, (total += BigInt(term))));
  }
  let before = -0;
  const pairs = [-0, -0];
  return terms.map((term, at) => {
    if (dtype === 'float64' || at % 4 === 0) {
      before += pairs[0] + pairs[1];
      pairs.fill(-0);
    }
    pairs[(at >> 1) % 2] += Number(term);
    const sum = pairs[0] + pairs[1];
    return dtype === 'float64' ? before + sum : round(dtype, Math.fround(before + sum));
  });
}

export function cumsum(values, shape, axis, dtype) {
  const width = product(shape.slice(axis + 1));
  const totals = values.slice();
  for (let line = 0; line * shape[axis] < values.length; line++) {
    const first = Math.floor(line / width) * shape[axis] * width + (line % width);
    const terms = Array.from({ length: shape[axis] }, (_, at) => values[first + at * width]);
    runningTotals(terms, dtype).forEach((total, at) => (totals[first + at * width] = total));
  }
  return totals;
}
