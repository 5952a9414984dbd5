// Each loop sees one class of array, as it would in a program. None checks its indices, and those
// that read a mask don't branch on it.

/** @type {(x: Float32Array, indices: Int32Array, out: Float32Array) => void} */
export function take(x, indices, out) {
  for (let i = 0; i < out.length; i++) out[i] = x[indices[i]];
}

/** @type {(table: Float32Array, bytes: Uint8Array, out: Float32Array) => void} */
export function takeByBytes(table, bytes, out) {
  for (let i = 0; i < out.length; i++) out[i] = table[bytes[i]];
}

/** @type {typeof take} */
export function takeRows(x, indices, out) {
  const width = out.length / indices.length;
  for (let row = 0; row < indices.length; row++) {
    const start = indices[row] * width;
    out.set(x.subarray(start, start + width), row * width);
  }
}

/** @type {(mask: Uint8Array, out: Int32Array) => void} */
export function nonzero(mask, out) {
  for (let i = 0, count = 0; i < mask.length; count += mask[i++]) out[count] = i;
}

/** @type {(mask: Uint8Array, x: Float32Array, out: Float32Array) => void} */
export function compress(mask, x, out) {
  for (let i = 0, count = 0; i < mask.length; count += mask[i++]) out[count] = x[i];
}

/** @type {(keys: Uint8Array, counts: Int32Array) => void} */
export function bincount(keys, counts) {
  counts.fill(0);
  for (let i = 0; i < keys.length; i++) counts[keys[i]]++;
}

/** @type {(keys: Int32Array, weights: Float32Array, totals: Float64Array) => void} */
export function totalByKey(keys, weights, totals) {
  totals.fill(0);
  for (let i = 0; i < keys.length; i++) totals[keys[i]] += weights[i];
}

/** @type {(x: Float32Array, counts: Int32Array, low: number, high: number) => void} */
export function histogram(x, counts, low, high) {
  const scale = counts.length / (high - low);
  counts.fill(0);
  for (let i = 0; i < x.length; i++) {
    const value = x[i];
    if (value >= low && value < high) counts[((value - low) * scale) | 0]++;
    else if (value === high) counts[counts.length - 1]++;
  }
}

/** @type {(x: Float32Array, out: Float32Array, width: number) => void} */
export function cumsum(x, out, width) {
  for (let start = 0; start < x.length; start += width) {
    let total = 0;
    for (let i = start; i < start + width; i++) out[i] = total += x[i];
  }
}

/** @type {(a: Float32Array, b: Float32Array, c: Float32Array, out: Float32Array) => void} */
export function concat(a, b, c, out) {
  out.set(a);
  out.set(b, a.length);
  out.set(c, a.length + b.length);
}

/** @type {typeof concat} */
export function interleave(a, b, c, out) {
  for (let i = 0; i < a.length; i++) {
    out[3 * i] = a[i];
    out[3 * i + 1] = b[i];
    out[3 * i + 2] = c[i];
  }
}
