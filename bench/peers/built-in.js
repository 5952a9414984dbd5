// What the typed arrays' own methods can do.
/** @import { Algorithms, Peer } from './peer.js' */

/** @type {(x: Float32Array, shares: number[]) => Float32Array} */
function quantiles(x, shares) {
  const sorted = x.toSorted();
  return Float32Array.from(shares, (share) => {
    const rank = share * (x.length - 1);
    const below = sorted[Math.floor(rank)];
    return below + (rank % 1) * (sorted[Math.ceil(rank)] - below);
  });
}

/** @type {(x: Float32Array, width: number) => Float32Array} */
function sortRows(x, width) {
  const sorted = x.slice();
  for (let at = 0; at < x.length; at += width) sorted.subarray(at, at + width).sort();
  return sorted;
}

/** @param {Float32Array} x */
function argsort(x) {
  return new Int32Array(x.length).map((_, at) => at).sort((a, b) => x[a] - x[b]);
}

/** @type {(mask: Uint8Array, x: Float32Array) => Float32Array} */
const compress = (mask, x) => x.filter((_, at) => mask[at]);

/** @type {Algorithms} */
const ALGORITHMS = {
  compress: () => compress,
  sort:
    ({ shapes: [shape] }) =>
    (x) =>
      sortRows(x, shape[shape.length - 1]),
  argsort: () => argsort,
  quantile:
    ({ options }) =>
    (x) =>
      quantiles(x, options.q),
  median: ({ shapes: [shape] }) => shape.length === 1 && ((x) => quantiles(x, [0.5])),
};

/** @type {Peer} */
export const builtIn = {
  name: 'Built-in',
  upload: (data) => data,
  download: (data) => data,
  free() {},
  compile(task) {
    const formula = ALGORITHMS[task.id]?.(task);
    return formula ? (inputs) => [formula(...inputs)] : undefined;
  },
};
