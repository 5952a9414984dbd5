// The usual way for each case: the built-in sort, counting, insertion, or Hoare's selection.

/** @type {(x: Float32Array, out: Float32Array) => void} */
export function sort(x, out) {
  out.set(x);
  out.sort();
}

/** @type {(x: Uint8Array, out: Uint8Array) => void} */
export function sortBytes(x, out) {
  const counts = new Int32Array(256);
  for (let i = 0; i < x.length; i++) counts[x[i]]++;
  for (let value = 0, start = 0; value < 256; start += counts[value++]) {
    out.fill(value, start, start + counts[value]);
  }
}

/** @type {(x: Float32Array, from: number, out: Float32Array, to: number, width: number) => void} */
function sortByInsertion(x, from, out, to, width) {
  for (let i = 0; i < width; i++) {
    const value = x[from + i];
    let at = to + i;
    for (; at > to && out[at - 1] > value; at--) out[at] = out[at - 1];
    out[at] = value;
  }
}

/** @type {(x: Float32Array, out: Float32Array, width: number) => void} */
export function sortShortRows(x, out, width) {
  for (let at = 0; at < x.length; at += width) sortByInsertion(x, at, out, at, width);
}

/** @type {typeof sortShortRows} The width is odd. */
export function medianOfShortRows(x, out, width) {
  const sorted = x.slice(0, width);
  for (let row = 0; row < out.length; row++) {
    sortByInsertion(x, row * width, sorted, 0, width);
    out[row] = sorted[width >> 1];
  }
}

/** @type {(x: Float32Array, out: Int32Array) => void} */
export function argsort(x, out) {
  for (let i = 0; i < out.length; i++) out[i] = i;
  out.sort((a, b) => x[a] - x[b]);
}

/**
 * Moves the element of a rank into place, with none greater before it. Those before `low` are
 * known to be the smallest.
 * @type {(values: Float32Array, low: number, rank: number) => number}
 */
function select(values, low, rank) {
  for (let high = values.length - 1; low < high;) {
    const pivot = values[(low + high) >> 1];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const held = values[left];
      values[left++] = values[right];
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/**
 * The shares increase, and are below 1.
 * @type {(x: Float32Array, out: Float32Array, shares: number[], spare: Float32Array) => void}
 */
export function quantiles(x, out, shares, spare) {
  spare.set(x);
  for (let at = 0, rank = 0; at < shares.length; at++) {
    const position = shares[at] * (x.length - 1);
    const below = select(spare, rank, Math.floor(position));
    rank = Math.floor(position);
    let above = Infinity;
    for (let i = rank + 1; i < spare.length; i++) if (spare[i] < above) above = spare[i];
    out[at] = below + (position - rank) * (above - below);
  }
}
