// Sums stay in variables, and a resize works out its weights once for each row and column.

/** @type {(x: Float32Array, taps: Float32Array, out: Float32Array, step: number) => void} */
export function convolve(x, taps, out, step) {
  for (let i = 0, last = taps.length - 1; i < out.length; i++, last += step) {
    let total = 0;
    for (let tap = 0; tap < taps.length; tap++) total += taps[tap] * x[last - tap];
    out[i] = total;
  }
}

/**
 * The plane and the taps are square.
 * @type {(x: Float32Array, taps: Float32Array, out: Float32Array, side: number, span: number) => void}
 */
export function convolvePlane(x, taps, out, side, span) {
  for (let row = span - 1, to = 0; row < side; row++) {
    for (let column = span - 1; column < side; column++) {
      let total = 0;
      for (let up = 0, tap = 0; up < span; up++) {
        const last = (row - up) * side + column;
        for (let back = 0; back < span; back++) total += taps[tap++] * x[last - back];
      }
      out[to++] = total;
    }
  }
}

/** @type {(x: Uint8ClampedArray, taps: Float32Array, out: Uint8ClampedArray, width: number) => void} */
export function convolvePixels(x, taps, out, width) {
  const [a, b, c, d, e, f, g, h, i] = taps.toReversed();
  const pitch = 4 * width;
  for (let start = 0, to = 0; to < out.length; start += pitch) {
    for (let top = start; top < start + pitch - 8; top++) {
      const middle = top + pitch;
      const bottom = middle + pitch;
      let total = a * x[top] + b * x[top + 4] + c * x[top + 8];
      total += d * x[middle] + e * x[middle + 4] + f * x[middle + 8];
      out[to++] = total + g * x[bottom] + h * x[bottom + 4] + i * x[bottom + 8];
    }
  }
}

/**
 * For each output, the two elements around its centre, times `stride`, and the second one's weight.
 * @param {number} from
 * @param {number} to
 * @param {number} stride
 */
function neighboursOf(from, to, stride) {
  const [firsts, seconds, weights] = [new Int32Array(to), new Int32Array(to), new Float64Array(to)];
  for (let at = 0; at < to; at++) {
    const centre = Math.min(Math.max(((at + 0.5) * from) / to - 0.5, 0), from - 1);
    firsts[at] = stride * Math.floor(centre);
    seconds[at] = stride * Math.ceil(centre);
    weights[at] = centre - Math.floor(centre);
  }
  return { firsts, seconds, weights };
}

/** @type {(x: Uint8ClampedArray, out: Uint8ClampedArray, from: number[], size: number[]) => void} */
export function resizePixels(x, out, [height, width], size) {
  const rows = neighboursOf(height, size[0], 4 * width);
  const { firsts, seconds, weights } = neighboursOf(width, size[1], 4);
  for (let row = 0, to = 0; to < out.length; row++) {
    const above = rows.firsts[row];
    const below = rows.seconds[row];
    const down = rows.weights[row];
    for (let column = 0; column < weights.length; column++) {
      const across = weights[column];
      const end = firsts[column] + 4;
      for (let left = firsts[column], right = seconds[column]; left < end; left++, right++) {
        const upper = x[above + left] * (1 - across) + x[above + right] * across;
        const lower = x[below + left] * (1 - across) + x[below + right] * across;
        out[to++] = upper + down * (lower - upper);
      }
    }
  }
}

/** @param {number} t From 0 to 2. */
const keys = (t) => (t < 1 ? (1.5 * t - 2.5) * t * t + 1 : ((2.5 - 0.5 * t) * t - 4) * t + 2);

/** @type {(from: number, to: number) => { first: number, weights: Float64Array }[]} */
function cubicWeights(from, to) {
  const scale = from / to;
  return Array.from({ length: to }, (_, at) => {
    const centre = (at + 0.5) * scale - 0.5;
    const first = Math.max(Math.ceil(centre - 2 * scale), 0);
    const weights = new Float64Array(Math.min(Math.ceil(centre + 2 * scale), from) - first);
    let total = 0;
    for (let tap = 0; tap < weights.length; tap++) {
      total += weights[tap] = keys(Math.abs(first + tap - centre) / scale);
    }
    for (let tap = 0; tap < weights.length; tap++) weights[tap] /= total;
    return { first, weights };
  });
}

/**
 * Shrinks each row and writes it as a column, so that two passes shrink both axes.
 * @type {(x: Float32Array, out: Float32Array, width: number, filters: ReturnType<typeof cubicWeights>) => void}
 */
function shrinkRows(x, out, width, filters) {
  const height = x.length / width;
  for (let row = 0; row < height; row++) {
    for (let at = 0; at < filters.length; at++) {
      const { first, weights } = filters[at];
      const start = row * width + first;
      let total = 0;
      for (let tap = 0; tap < weights.length; tap++) total += weights[tap] * x[start + tap];
      out[at * height + row] = total;
    }
  }
}

/** @type {(x: Float32Array, out: Float32Array, from: number, to: number) => void} Of a square. */
export function shrinkCubic(x, out, from, to) {
  const filters = cubicWeights(from, to);
  const half = new Float32Array(from * to);
  shrinkRows(x, half, from, filters);
  shrinkRows(half, out, from, filters);
}
