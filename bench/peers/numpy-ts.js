/** @import { Algorithms, Formulas, Peer } from './peer.js' */
import { SCALE, SHIFT } from '../../examples/image-planes.js';
import { EPSILON } from '../../examples/layer-norm.js';
import { countOf } from '../workloads/algorithms/describe.js';
import { CLASSES, COLUMNS, EMBEDDING_WIDTH, FEATURES, GAINS } from '../workloads/jobs.js';
import { load } from './peer.js';

const { library, version } = await load('numpy-ts');
library.configureWasm({ maxMemory: 1 << 30 }); // Once its heap is full it falls back on JavaScript.

/** @type {Peer['upload']} Data with two numbers for each element is complex. */
function upload(data, shape) {
  const dtype = data.constructor.name.replace(/(Clamped)?Array/, '').toLowerCase();
  const handle = library.empty(shape, data.length > countOf(shape) ? 'complex64' : dtype);
  handle.data.set(data);
  return handle;
}

/** @type {Peer['free']} */
const free = (handle) => handle.dispose?.();

/**
 * What the running formula has made. Waiting for the collector to free it would fill the heap.
 * @type {any[]}
 */
const made = [];

/** @param {any} result */
function track(result) {
  made.push(result);
  return result;
}

/** @type {Formulas} */
const np = Object.fromEntries(
  Object.entries(library).map(([name, call]) => [name, (...args) => track(call(...args))]),
);

const pickers = Array.from(SCALE, (scale, channel) =>
  upload(new Float32Array(4).with(channel, scale), [4]),
);

/** @param {any} x */
const asFloat = (x) => track(x.astype('float32'));

/** @param {any} x A vector gets no axis, which is faster. */
const axisOfRows = (x) => (x.ndim > 1 ? 1 : undefined);

/** @param {any} x */
function softmax(x) {
  const powers = np.exp(np.subtract(x, np.max(x)));
  return np.multiply(powers, 1 / np.sum(powers));
}

/** @type {Formulas} */
const FORMULAS = {
  add: np.add,
  maximum: np.maximum,
  divRelu: (a, b) => np.maximum(np.divide(a, b), 0),
  chain: (a, b, c) => np.maximum(np.add(np.multiply(np.subtract(a, b), c), 0.5), 0),
  scaleRows: (x, factors) => np.multiply(np.reshape(x, [-1, 3]), factors),
  exp: np.exp,
  sigmoid: (x) => np.reciprocal(np.add(np.exp(np.negative(x)), 1)),
  softmax,
  logSoftmax(x) {
    const shifted = np.subtract(x, np.max(x));
    return np.subtract(shifted, Math.log(np.sum(np.exp(shifted))));
  },
  sum: np.sum,
  sumColumns: (x) => np.sum(np.reshape(x, [-1, 3]), 0),
  std: np.std,
  max: np.max,
  argmax: np.argmax,
  dot: np.dot,
  cast: asFloat,
  popcount: np.bitwise_count,
  planes(rgba) {
    // Broadcasting and strided views are slow here, so a product picks and scales each channel.
    const pixels = np.reshape(asFloat(rgba), [-1, 4]);
    return np.concatenate(
      pickers.map((picker, at) => np.add(np.matmul(pixels, picker), SHIFT[at])),
    );
  },
  mix(...tracks) {
    const scaled = tracks.map((track, at) => np.multiply(asFloat(track), GAINS[at] / 32768));
    const mix = scaled.reduce((a, b) => np.add(a, b));
    return [mix, Float32Array.of(np.max(np.abs(mix)), Math.sqrt(np.dot(mix, mix) / mix.size))];
  },
  nearest(embeddings, query) {
    const rows = np.reshape(embeddings, [-1, EMBEDDING_WIDTH]);
    const scores = np.divide(np.matmul(rows, query), np.sqrt(np.vecdot(rows, rows)));
    const best = Array.from(np.argpartition(scores, scores.size - 10).data.slice(-10), Number);
    return Int32Array.from(best.sort((a, b) => scores.data[b] - scores.data[a]));
  },
  envelope(series) {
    const buckets = np.reshape(series, [COLUMNS, -1]);
    return [np.nanmin(buckets, 1), np.nanmax(buckets, 1)];
  },
  token: (logits) => [softmax(logits), np.argmax(logits)],
  mask: (scores) => np.argmax(np.reshape(scores, [CLASSES, -1]), 0),
  layerNorm(x, gain, bias) {
    const rows = np.reshape(x, [-1, FEATURES]);
    const centred = np.subtract(rows, np.mean(rows, 1, true));
    const deviation = np.sqrt(np.add(np.mean(np.square(centred), 1, true), EPSILON));
    return np.add(np.multiply(np.divide(centred, deviation), gain), bias);
  },
  // On a vector, `take` is several times slower than `take_along_axis`.
  take: (x, indices) => (x.ndim > 1 ? np.take : np.take_along_axis)(x, indices, 0),
  nonzero: np.flatnonzero,
  compress: np.compress,
  cumsum: (x) => np.cumsum(x, axisOfRows(x)),
  concat: (...parts) => np.concatenate(parts),
  stack: (...parts) => np.stack(parts, 1),
  sort: np.sort,
  argsort: np.argsort,
  median: (x) => np.median(x, axisOfRows(x)),
  rfft: (x) => track(library.fft.rfft(x)),
  irfft: (z) => track(library.fft.irfft(z)),
  fft: (z) => track(library.fft.fft(z)),
  ifft: (z) => track(library.fft.ifft(z)),
};

/**
 * Its product of int8 wraps in int8, and it convolves only vectors. Its `bincount` is left out, as
 * it adds to whatever a freed array left in the heap.
 * @type {Algorithms}
 */
const ALGORITHMS = {
  histogram:
    ({ options }) =>
    (x) =>
      np.histogram(x, options.bins, options.range).map(track)[0],
  quantile:
    ({ options }) =>
    (x) =>
      Float32Array.from(options.q, (share) => np.quantile(x, share)),
  matmul: ({ options }) => !options.dtype && np.matmul,
  convolve: ({ shapes: [shape], options }) =>
    shape.length === 1 && !options.step && ((x, taps) => np.convolve(x, taps, options.mode)),
};

const ON_COMPLEX = ['fft', 'ifft', 'irfft'];

/** @type {Peer} */
export const numpyTs = {
  name: 'numpy-ts',
  version,
  upload,
  free,
  download: (handle) => (typeof handle === 'number' ? [handle] : (handle.data ?? handle).slice()),
  arrange: (operands, { id }) =>
    ON_COMPLEX.includes(id)
      ? operands.map(({ data, shape }) => ({ data, shape: shape.slice(0, -1) }))
      : operands,
  compile(task) {
    const formula = FORMULAS[task.id] ?? ALGORITHMS[task.id]?.(task);
    if (!formula) return undefined;
    return (inputs) => {
      const returned = formula(...inputs);
      const results = Array.isArray(returned) ? returned : [returned];
      while (made.length > 0) {
        const handle = made.pop();
        if (!results.includes(handle)) free(handle);
      }
      return results;
    };
  },
};
