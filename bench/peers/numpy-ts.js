/** @import { Formulas, Peer } from './peer.js' */
import { SCALE, SHIFT } from '../../examples/image-planes.js';
import { EPSILON } from '../../examples/layer-norm.js';
import { CLASSES, COLUMNS, EMBEDDING_WIDTH, FEATURES, GAINS } from '../workloads/jobs.js';
import { load } from './peer.js';

const { library, version } = await load('numpy-ts');
library.configureWasm({ maxMemory: 1 << 30 }); // Once its heap is full it falls back on JavaScript.

/** @type {Record<string, string>} */
const DTYPES = { Float32Array: 'float32', Int16Array: 'int16', Uint8ClampedArray: 'uint8' };

/** @type {Peer['upload']} */
function upload(data) {
  const handle = library.empty([data.length], DTYPES[data.constructor.name]);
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
  upload(new Float32Array(4).with(channel, scale)),
);

/** @param {any} x */
const asFloat = (x) => track(x.astype('float32'));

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
};

/** @type {Peer} */
export const numpyTs = {
  name: 'numpy-ts',
  version,
  upload,
  free,
  download: (handle) => (typeof handle === 'number' ? [handle] : (handle.data ?? handle).slice()),
  compile(id) {
    const formula = FORMULAS[id];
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
