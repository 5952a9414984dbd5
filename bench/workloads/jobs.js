// The examples, on data of a real size.
/** @import { Workload } from './workload.js' */
import { createMixer, createMixerByLoop } from '../../examples/audio-mix.js';
import { classMask, classMaskByLoop } from '../../examples/class-mask.js';
import { envelope, envelopeByLoop } from '../../examples/envelope.js';
import { toPlanes, toPlanesByLoop } from '../../examples/image-planes.js';
import { layerNorm, layerNormByLoop } from '../../examples/layer-norm.js';
import { findNearest, findNearestByLoop } from '../../examples/nearest.js';
import { nextToken, nextTokenByLoop } from '../../examples/next-token.js';
import { fillRandom } from '../support/random.js';
import { both, directly } from './calls.js';

export const GAINS = [0.9, 0.2, 0.5, 0.4, 0.7, 0.1, 0.3, 0.6];
export const EMBEDDING_WIDTH = 384;
export const COLUMNS = 2000;
export const CLASSES = 21;
const PIXELS = 1920 * 1080;
const FRAMES = 128;
const TOKENS = 50_257;
const CONTEXT = 512;
export const FEATURES = 768;

function seriesWithGaps() {
  const series = fillRandom(new Float32Array(10_000_000), 1);
  for (let start = 0; start < series.length; start += 7919) series.fill(NaN, start, start + 80);
  return series;
}

/** @type {Workload[]} */
export const JOBS = [
  {
    id: 'planes',
    field: 'pixels',
    name: '1080p RGBA to normalised planes',
    inputs: () => [fillRandom(new Uint8ClampedArray(4 * PIXELS), 1, 0, 255)],
    outputs: () => [new Float32Array(3 * PIXELS)],
    ...both(toPlanes, toPlanesByLoop, directly),
  },
  {
    id: 'mix',
    field: 'audio',
    name: 'Mix 8 tracks of 128 samples',
    inputs: () => GAINS.map((_, seed) => fillRandom(new Int16Array(FRAMES), seed, -32768, 32768)),
    outputs: () => [new Float32Array(FRAMES), new Float32Array(2)],
    ...both(createMixer, createMixerByLoop, (create) => (...arrays) => {
      const [mix, levels] = arrays.slice(GAINS.length);
      return create(arrays.slice(0, GAINS.length), GAINS, mix, levels);
    }),
  },
  {
    id: 'nearest',
    field: 'embeddings',
    name: 'Top 10 of 50,000 embeddings',
    inputs: () =>
      [50_000, 1].map((rows) => fillRandom(new Float32Array(rows * EMBEDDING_WIDTH), rows)),
    outputs: () => [new Int32Array(10)],
    ...both(findNearest, findNearestByLoop, directly),
  },
  {
    id: 'envelope',
    field: 'long series',
    name: 'Envelope of 10M points with gaps',
    inputs: () => [seriesWithGaps()],
    outputs: () => [new Float32Array(COLUMNS), new Float32Array(COLUMNS)],
    ...both(envelope, envelopeByLoop, directly),
  },
  {
    id: 'token',
    field: 'model outputs',
    name: 'Softmax and argmax of 50,257 logits',
    inputs: () => [fillRandom(new Float32Array(TOKENS), 1, -10, 10)],
    outputs: () => [new Float32Array(TOKENS), new Int32Array(1)],
    ...both(nextToken, nextTokenByLoop, (choose) => (logits, probabilities, token) => () => {
      token[0] = choose(logits, probabilities);
    }),
  },
  {
    id: 'mask',
    field: 'model outputs',
    name: 'Class mask from [21,512,512]',
    inputs: () => [fillRandom(new Float32Array(CLASSES * 512 * 512), 1)],
    outputs: () => [new Uint8Array(512 * 512)],
    ...both(classMask, classMaskByLoop, directly),
  },
  {
    id: 'layerNorm',
    field: 'embeddings',
    name: 'Layer norm of [512,768]',
    inputs: () =>
      [CONTEXT, 1, 1].map((rows, seed) => fillRandom(new Float32Array(rows * FEATURES), seed)),
    outputs: () => [new Float32Array(CONTEXT * FEATURES)],
    ...both(layerNorm, layerNormByLoop, directly),
  },
];
