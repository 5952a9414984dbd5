// Plain loops for the calls that only the sweep makes. The others are in workloads/algorithms.

/** @typedef {Float32Array} Numbers Of any one class. */

/** @type {(x: Numbers, indices: Int32Array, out: Numbers) => void} */
export function takeTriples(x, indices, out) {
  for (let i = 0, to = 0; i < indices.length; i++, to += 3) {
    const from = 3 * indices[i];
    out[to] = x[from];
    out[to + 1] = x[from + 1];
    out[to + 2] = x[from + 2];
  }
}

/** @type {(x: Numbers, indices: Int32Array, out: Numbers, width: number) => void} */
export function takeColumns(x, indices, out, width) {
  for (let start = 0, to = 0; start < x.length; start += width) {
    for (let i = 0; i < indices.length; i++) out[to++] = x[start + indices[i]];
  }
}

/** @type {(mask: Uint8Array, out: Int32Array) => void} */
export function nonzeroOfFew(mask, out) {
  for (let i = 0, count = 0; i < mask.length; i++) if (mask[i]) out[count++] = i;
}

/** @type {(mask: Uint8Array, x: Numbers, out: Numbers) => void} */
export function compressTriples(mask, x, out) {
  for (let i = 0, to = 0; i < mask.length; to += 3 * mask[i++]) {
    out[to] = x[3 * i];
    out[to + 1] = x[3 * i + 1];
    out[to + 2] = x[3 * i + 2];
  }
}

/** @type {(x: Numbers, out: Numbers, width: number) => void} */
export function cumsumDown(x, out, width) {
  for (let i = 0; i < width; i++) out[i] = x[i];
  for (let i = width; i < x.length; i++) out[i] = out[i - width] + x[i];
}

/** @type {(a: Numbers, b: Numbers, out: Numbers, width: number) => void} */
export function concatRows(a, b, out, width) {
  for (let start = 0; start < a.length; start += width) {
    if (width > 32) {
      out.set(a.subarray(start, start + width), 2 * start);
      out.set(b.subarray(start, start + width), 2 * start + width);
    } else {
      for (let i = start; i < start + width; i++) {
        out[start + i] = a[i];
        out[start + width + i] = b[i];
      }
    }
  }
}

/** @type {(x: Numbers, out: Numbers, width: number) => void} */
export function sortRows(x, out, width) {
  out.set(x);
  for (let start = 0; start < x.length; start += width) out.subarray(start, start + width).sort();
}

/**
 * Inserts each element that beats the last of the best so far.
 * @type {(x: Numbers, values: Numbers, indices: Int32Array, width: number, k: number) => void}
 */
export function topk(x, values, indices, width, k) {
  for (let start = 0, first = 0; start < x.length; start += width, first += k) {
    let least = -Infinity;
    for (let i = 0; i < width; i++) {
      const value = x[start + i];
      if (value <= least) continue;
      let at = first + Math.min(i, k - 1);
      for (; at > first && values[at - 1] < value; at--) {
        values[at] = values[at - 1];
        indices[at] = indices[at - 1];
      }
      values[at] = value;
      indices[at] = i;
      if (i >= k - 1) least = values[first + k - 1];
    }
  }
}

/**
 * Each slice has `length` elements, `step` apart, and the next starts `pitch` further on.
 * @typedef {(x: Numbers, out: Numbers, length: number, step: number, pitch: number) => void} Slices
 */

/** @type {Slices} */
export function softmax(x, out, length, step, pitch) {
  for (let start = 0, left = x.length; left > 0; start += pitch, left -= length) {
    const end = start + length * step;
    let most = -Infinity;
    let total = 0;
    for (let i = start; i < end; i += step) if (x[i] > most) most = x[i];
    for (let i = start; i < end; i += step) total += out[i] = Math.exp(x[i] - most);
    for (let i = start, scale = 1 / total; i < end; i += step) out[i] *= scale;
  }
}

/** @type {Slices} */
export function logSoftmax(x, out, length, step, pitch) {
  for (let start = 0, left = x.length; left > 0; start += pitch, left -= length) {
    const end = start + length * step;
    let most = -Infinity;
    let total = 0;
    for (let i = start; i < end; i += step) if (x[i] > most) most = x[i];
    for (let i = start; i < end; i += step) total += Math.exp(x[i] - most);
    for (let i = start, shift = most + Math.log(total); i < end; i += step) out[i] = x[i] - shift;
  }
}

/** @type {(a: Numbers, b: Numbers, out: Numbers, side: number) => void} Two columns at a time. */
export function matmulByTransposed(a, b, out, side) {
  for (let row = 0, to = 0; row < a.length; row += side) {
    for (let column = 0; column < b.length; column += 2 * side) {
      let first = 0;
      let second = 0;
      for (let k = 0; k < side; k++) {
        first += a[row + k] * b[column + k];
        second += a[row + k] * b[column + side + k];
      }
      out[to++] = first;
      out[to++] = second;
    }
  }
}

/** @type {(x: Numbers, out: Numbers) => void} */
export function resample(x, out) {
  const scale = x.length / out.length;
  const last = x.length - 1;
  for (let i = 0; i < out.length; i++) {
    const centre = Math.max((i + 0.5) * scale - 0.5, 0);
    const left = centre | 0;
    out[i] = x[left] + (centre - left) * (x[left < last ? left + 1 : last] - x[left]);
  }
}
