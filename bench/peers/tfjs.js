/** @import { Algorithms, Formulas, Peer } from './peer.js' */
import { SCALE, SHIFT } from '../../examples/image-planes.js';
import { EPSILON } from '../../examples/layer-norm.js';
import { CLASSES, COLUMNS, EMBEDDING_WIDTH, FEATURES, GAINS } from '../workloads/jobs.js';
import { flipTaps, load, widened } from './peer.js';

const { library: tf } = await load('@tensorflow/tfjs-core');
const { version } = await load('@tensorflow/tfjs-backend-wasm');
tf.enableProdMode();
if (!(await tf.setBackend('wasm'))) throw new Error("tfjs's WebAssembly back end did not start");

const [scale, shift] = [SCALE, SHIFT].map((values) => tf.tensor(values, [3, 1]));
const gains = tf.tensor(
  GAINS.map((gain) => gain / 32768),
  [1, GAINS.length],
);
const half = tf.scalar(0.5);
const noWeights = tf.tensor([]);

/** @type {Formulas} It has no 16-bit integers, so no cast from them and no Q15 multiply. */
const FORMULAS = {
  add: tf.add,
  maximum: tf.maximum,
  divRelu: (a, b) => tf.relu(tf.div(a, b)),
  chain: (a, b, c) => tf.relu(tf.add(tf.mul(tf.sub(a, b), c), half)),
  scaleRows: (x, factors) => tf.mul(tf.reshape(x, [-1, 3]), factors),
  exp: tf.exp,
  sigmoid: tf.sigmoid,
  softmax: tf.softmax,
  logSoftmax: tf.logSoftmax,
  sum: tf.sum,
  sumColumns: (x) => tf.sum(tf.reshape(x, [-1, 3]), 0),
  std: (x) => tf.sqrt(tf.moments(x).variance),
  max: tf.max,
  argmax: tf.argMax,
  dot: tf.dot,
  planes(rgba) {
    const channels = tf.slice(tf.transpose(tf.reshape(rgba, [-1, 4])), [0, 0], [3, -1]);
    return tf.add(tf.mul(channels, scale), shift);
  },
  mix(...tracks) {
    const mix = tf.matMul(gains, tf.stack(tracks));
    return [mix, tf.stack([tf.max(tf.abs(mix)), tf.sqrt(tf.mean(tf.square(mix)))])];
  },
  nearest(embeddings, query) {
    const rows = tf.reshape(embeddings, [-1, EMBEDDING_WIDTH]);
    return tf.topk(tf.div(tf.dot(rows, query), tf.sqrt(tf.sum(tf.square(rows), 1))), 10).indices;
  },
  envelope(series) {
    const buckets = tf.reshape(series, [COLUMNS, -1]);
    const gaps = tf.isNaN(buckets);
    // `where` broadcasts a scalar in slow JavaScript, so the filler has the full shape.
    const filled = (/** @type {number} */ value) =>
      tf.where(gaps, tf.fill(buckets.shape, value), buckets);
    return [tf.min(filled(Infinity), 1), tf.max(filled(-Infinity), 1)];
  },
  token: (logits) => [tf.softmax(logits), tf.argMax(logits)],
  mask: (scores) => tf.argMax(tf.reshape(scores, [CLASSES, -1]), 0),
  layerNorm(x, gain, bias) {
    const rows = tf.reshape(x, [-1, FEATURES]);
    const centred = tf.sub(rows, tf.mean(rows, 1, true));
    const factor = tf.rsqrt(tf.add(tf.mean(tf.square(centred), 1, true), EPSILON));
    return tf.add(tf.mul(tf.mul(centred, factor), gain), bias);
  },
  // `gather` and a `stack` of columns are several times slower than these.
  take: (x, indices) => tf.gatherND(x, tf.reshape(indices, [-1, 1])),
  cumsum: (x) => tf.cumsum(x, x.rank - 1),
  concat: (...parts) => tf.concat(parts),
  stack: (...parts) => tf.transpose(tf.stack(parts)),
  sort: (x) => tf.reverse(tf.topk(x, x.shape.at(-1)).values, -1),
  argsort: (x) => tf.topk(tf.neg(x), x.size).indices,
};

/** @type {Algorithms} Its WebAssembly back end has no Fourier transform, and sorts only by `topk`. */
const ALGORITHMS = {
  bincount:
    ({ options }) =>
    (keys, weights = noWeights) =>
      tf.bincount(keys, weights, options.length),
  matmul: ({ options }) =>
    !options.dtype && ((a, b) => (a.rank > 2 ? tf.matMul(a, b) : tf.dot(a, b))),
  convolve({ shapes: [shape, span], options: { step = 1 } }) {
    const [height, width, channels = 1] = shape.length > 1 ? shape : [1, ...shape];
    const [rows, columns] = span.length > 1 ? span : [1, ...span];
    return (x, taps) => {
      const filter = tf.tile(tf.reshape(taps, [rows, columns, 1, 1]), [1, 1, channels, 1]);
      return tf.depthwiseConv2d(
        tf.reshape(x, [height, width, channels]),
        filter,
        [1, step],
        'valid',
      );
    };
  },
  resize: ({ options }) =>
    !options.antialias && ((x) => tf.image.resizeBilinear(x, options.size, false, true)),
};

/** @type {Peer} */
export const tfjs = {
  name: 'tfjs',
  version,
  upload: (data, shape) => tf.tensor(widened(data), shape),
  download: (handle) => handle.dataSync(),
  free: (handle) => handle.dispose(),
  arrange: flipTaps,
  compile(task) {
    const formula = FORMULAS[task.id] ?? ALGORITHMS[task.id]?.(task);
    return formula ? (inputs) => [tf.tidy(() => formula(...inputs))].flat() : undefined;
  },
};
