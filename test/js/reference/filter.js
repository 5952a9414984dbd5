// Convolution and resizing by their definitions, on plain arrays in row-major order.

const countOf = (shape) => shape.reduce((count, length) => count * length, 1);

function indexAt(shape, position) {
  const index = [];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    index[axis] = position % shape[axis];
    position = Math.floor(position / shape[axis]);
  }
  return index;
}

/** NaN stands for a zero. */
function inside(index, length, edge) {
  if (index >= 0 && index < length) return index;
  if (edge === 'zero') return NaN;
  if (edge === 'clamp' || length === 1) return index < 0 ? 0 : length - 1;
  const turned = Math.abs(index) % (2 * length - 2);
  return turned < length ? turned : 2 * length - 2 - turned;
}

export function convolvedShape(shape, counts, { axis, mode, step }) {
  return shape.map((n, at) => {
    const m = counts[axis.indexOf(at)];
    if (!m || !n) return n;
    return Math.ceil({ full: n + m - 1, same: n, valid: Math.max(n - m + 1, 0) }[mode] / step);
  });
}

/** The taps' positions, in the documented pieces of up to 64. */
function piecesOf(counts) {
  const [height, width] = [1, ...counts].slice(-2);
  const across = Math.min(width, 64);
  const down = Math.floor(64 / across);
  const pieces = [];
  for (let tap = 0; tap < height * width; tap++) {
    const band = Math.floor(tap / width / down);
    (pieces[band * Math.ceil(width / across) + Math.floor((tap % width) / across)] ??= []).push(
      tap,
    );
  }
  return pieces;
}

/** The axes ascend, and `round` gives each product and sum the precision of the arithmetic. */
export function convolve(x, shape, taps, counts, options, round) {
  const { axis, mode, edge, step } = options;
  const resultShape = convolvedShape(shape, counts, options);
  const origins = counts.map((m) => ({ full: 0, same: (m - 1) >> 1, valid: m - 1 })[mode]);
  const shifts = taps.map((_, tap) => indexAt(counts, tap));
  const pieces = piecesOf(counts);
  const elementFor = (index, tap) => {
    let position = 0;
    for (let at = 0, own = 0; at < shape.length; at++) {
      const source =
        at === axis[own] ? origins[own] + index[at] * step - shifts[tap][own++] : index[at];
      position = position * shape[at] + inside(source, shape[at], edge);
    }
    return Number.isNaN(position) ? 0 : x[position];
  };
  return Array.from({ length: countOf(resultShape) }, (_, position) => {
    const index = indexAt(resultShape, position);
    const addTerm = (sum, tap) => round(sum + round(taps[tap] * elementFor(index, tap)));
    return pieces.reduce((total, piece) => round(total + piece.reduce(addTerm, 0)), 0);
  });
}

const FILTERS = {
  linear: (t) => Math.max(1 - t, 0),
  cubic: (t) => (t < 1 ? (1.5 * t - 2.5) * t * t + 1 : t < 2 ? -0.5 * (t - 1) * (t - 2) ** 2 : 0),
};

export const nearestIndex = (i, n, m) => Number((BigInt(2 * i + 1) * BigInt(n)) / BigInt(2 * m));

/** The pairs of an element and a weight that isn't 0. */
function termsOf(i, n, m, { filter, antialias }) {
  if (filter === 'nearest') return [[nearestIndex(i, n, m), 1]];
  const terms = [];
  const reach = Math.ceil((3 * n) / m) + 3;
  const centre = nearestIndex(i, n, m);
  for (let j = Math.max(centre - reach, 0); j < Math.min(centre + reach, n); j++) {
    const distance = Math.abs((2 * j + 1) * m - (2 * i + 1) * n);
    const weight = FILTERS[filter](distance / (2 * (antialias ? Math.max(n, m) : m)));
    if (weight) terms.push([j, weight]);
  }
  const total = terms.reduce((sum, [, weight]) => sum + weight, 0);
  return terms.map(([j, weight]) => [j, weight / total]);
}

function resizeAxis(x, shape, axis, m, options) {
  const n = shape[axis];
  const inner = countOf(shape.slice(axis + 1));
  const terms = Array.from({ length: m }, (_, i) => termsOf(i, n, m, options));
  return Array.from({ length: (x.length / n) * m }, (_, position) => {
    const first = Math.floor(position / inner / m) * n * inner + (position % inner);
    const own = terms[Math.floor(position / inner) % m];
    return own.reduce((sum, [j, weight]) => sum + weight * x[first + j * inner], 0);
  });
}

export function resize(x, shape, size, options) {
  const steps = options.axis.map((axis, at) => [axis, size[at]]);
  // Shrinking first keeps the image in between small.
  for (const [axis, m] of steps.sort(([a, p], [b, q]) => p / shape[a] - q / shape[b])) {
    x = resizeAxis(x, shape, axis, m, options);
    shape = shape.with(axis, m);
  }
  return x;
}
