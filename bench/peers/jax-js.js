/** @import { Algorithms, Formulas, Peer } from './peer.js' */
import { SCALE, SHIFT } from '../../examples/image-planes.js';
import { EPSILON } from '../../examples/layer-norm.js';
import { CLASSES, COLUMNS, EMBEDDING_WIDTH, FEATURES, GAINS } from '../workloads/jobs.js';
import { flipTaps, load, widened } from './peer.js';

const { library: jax, version } = await load('@jax-js/jax');
const { numpy: np, nn, lax } = jax;
await jax.init('wasm');
jax.defaultDevice('wasm');

/** @type {Formulas} A function consumes its operands, so each further use needs a `.ref`. */
const FORMULAS = {
  add: np.add,
  maximum: np.maximum,
  divRelu: (a, b) => nn.relu(a.div(b)),
  chain: (a, b, c) => nn.relu(a.sub(b).mul(c).add(0.5)),
  scaleRows: (x, factors) => x.reshape([-1, 3]).mul(factors),
  exp: np.exp,
  sigmoid: nn.sigmoid,
  softmax: nn.softmax,
  logSoftmax: nn.logSoftmax,
  sum: np.sum,
  sumColumns: (x) => x.reshape([-1, 3]).sum(0),
  std: np.std,
  max: np.max,
  argmax: np.argmax,
  dot: np.dot,
  planes(rgba) {
    const [scale, shift] = [SCALE, SHIFT].map((values) => np.array(values).reshape([3, 1]));
    return rgba.reshape([-1, 4]).transpose().slice([0, 3]).mul(scale).add(shift);
  },
  mix(...tracks) {
    const mix = tracks.map((track, at) => track.mul(GAINS[at] / 32768)).reduce((a, b) => a.add(b));
    return [mix.ref, np.stack([np.abs(mix.ref).max(), np.sqrt(np.square(mix).mean())])];
  },
  nearest(embeddings, query) {
    const rows = embeddings.reshape([-1, EMBEDDING_WIDTH]);
    const [values, indices] = lax.topK(
      np.dot(rows.ref, query).div(np.sqrt(np.square(rows).sum(1))),
      10,
    );
    values.dispose();
    return indices;
  },
  envelope(series) {
    const buckets = series.reshape([COLUMNS, -1]);
    return [np.nanmin(buckets.ref, 1), np.nanmax(buckets, 1)];
  },
  token: (logits) => [nn.softmax(logits.ref), np.argmax(logits)],
  mask: (scores) => np.argmax(scores.reshape([CLASSES, -1]), 0),
  layerNorm(x, gain, bias) {
    const rows = x.reshape([-1, FEATURES]);
    const centred = rows.ref.sub(rows.mean(1, { keepdims: true }));
    const variance = np.square(centred.ref).mean(1, { keepdims: true });
    return centred
      .div(np.sqrt(variance.add(EPSILON)))
      .mul(gain)
      .add(bias);
  },
  take: (x, indices) => np.take(x, indices, 0),
  cumsum: (x) => np.cumsum(x, -1),
  concat: (...parts) => np.concatenate(parts),
  stack: (...parts) => np.stack(parts, 1),
  sort: np.sort,
  argsort: np.argsort,
};

/** @type {Algorithms} */
const ALGORITHMS = {
  matmul: ({ options }) => !options.dtype && np.matmul,
  convolve({ shapes: [shape, span], options: { step = 1 } }) {
    const steps = span.map(() => step);
    /** @type {Formulas[string]} */
    const ofPlanes = (x, taps) => lax.conv(x, taps.reshape([1, 1, ...span]), steps, 'VALID');
    if (shape.length === span.length) {
      return (x, taps) => ofPlanes(x.reshape([1, 1, ...shape]), taps);
    }
    return (pixels, taps) => {
      const planes = np.expandDims(pixels.transpose([2, 0, 1]), 1);
      return ofPlanes(planes, taps).transpose([1, 2, 3, 0]);
    };
  },
  rfft: ({ shapes: [shape] }) =>
    Number.isInteger(Math.log2(shape[shape.length - 1])) && ((x) => Object.values(np.fft.rfft(x))),
};

const probe = np.array(Float32Array.of(1, 2));

/** @type {Peer} */
export const jaxJs = {
  name: 'jax-js',
  version,
  upload: (data, shape) => np.array(widened(data), { shape }),
  download: (handle) => handle.ref.dataSync(),
  free: (handle) => handle.dispose(),
  arrange: flipTaps,
  restore(outputs, { id }) {
    if (id !== 'rfft') return outputs;
    return [new Float32Array(2 * outputs[0].length).map((_, at) => outputs[at % 2][at >> 1])];
  },
  compile(task) {
    const formula = FORMULAS[task.id] ?? ALGORITHMS[task.id]?.(task);
    if (!formula) return undefined;
    // Nothing runs until a result is read. Reading a tiny extra one runs it all, and copies nothing large.
    /** @type {Formulas[string]} */
    const withProbe = (tiny, ...inputs) => [tiny.neg(), formula(...inputs)].flat();
    const compiled = jax.jit(withProbe);
    return (inputs) => {
      const [tiny, ...results] = compiled(probe.ref, ...inputs.map((input) => input.ref));
      tiny.dataSync();
      return results;
    };
  },
};
