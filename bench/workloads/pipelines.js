// The examples that chain several steps, on data of a real size.
/** @import { Workload } from './workload.js' */
import { autoLevels, autoLevelsByLoop } from '../../examples/auto-levels.js';
import { createModelInput, createModelInputByLoop } from '../../examples/camera-frame.js';
import { createEdgeFinder, createEdgeFinderByLoop } from '../../examples/edges.js';
import { BANDS, FRAME, STEP, logMel, logMelByLoop } from '../../examples/log-mel.js';
import { classify, classifyByLoop } from '../../examples/network.js';
import { project, projectByLoop } from '../../examples/point-cloud.js';
import { meanMinutes, meanMinutesByLoop } from '../../examples/table-query.js';
import { sampleTopP, sampleTopPByLoop } from '../../examples/top-p.js';
import { fillRandom } from '../support/random.js';
import { both, directly } from './calls.js';

const [WIDTH, HEIGHT] = [1280, 720];
const SIDE = 224;
const BATCH = 64;
const [INPUTS, HIDDEN, CLASSES] = [784, 128, 10];
const SAMPLES = 10 * 16_000;
const POINTS = 200_000;
const TRIPS = 1_000_000;
const HOURS = 7 * 24;

const dullFrame = () => fillRandom(new Uint8ClampedArray(4 * WIDTH * HEIGHT), 1, 40, 200);

/** As in a language's words, a token's probability falls as a power of its rank. */
const zipfLogits = () =>
  fillRandom(new Float32Array(50_257), 1, 1, 50_257).map((rank) => -1.2 * Math.log(rank));

/** @type {Workload[]} */
export const PIPELINES = [
  {
    id: 'levels',
    field: 'pixels',
    name: 'Auto-levels of a 720p frame',
    inputs: () => [dullFrame()],
    outputs: () => [new Uint8ClampedArray(4 * WIDTH * HEIGHT)],
    slack: 1,
    ...both(autoLevels, autoLevelsByLoop, directly),
  },
  {
    id: 'topP',
    field: 'model outputs',
    name: 'Top-p sample of 50,257 logits',
    inputs: () => [zipfLogits()],
    outputs: () => [new Int32Array(1)],
    slack: 0,
    ...both(sampleTopP, sampleTopPByLoop, (sample) => (logits, token) => () => {
      token[0] = sample(logits, 0.9, 0.75);
    }),
  },
  {
    id: 'camera',
    field: 'pixels',
    name: "720p frame to a model's [3,224,224]",
    inputs: () => [dullFrame()],
    outputs: () => [new Float32Array(3 * SIDE * SIDE)],
    ...both(createModelInput, createModelInputByLoop, (create) => (data, planes) => {
      const frame = { data, width: WIDTH, height: HEIGHT };
      const convert = create(SIDE, planes);
      return () => convert(frame);
    }),
  },
  {
    id: 'network',
    field: 'model outputs',
    name: '784-128-10 network on a batch of 64',
    inputs: () =>
      [BATCH * INPUTS, INPUTS * HIDDEN, HIDDEN, HIDDEN * CLASSES, CLASSES].map((length, seed) =>
        fillRandom(new Float32Array(length), seed, -0.3, 0.3),
      ),
    outputs: () => [new Float32Array(BATCH * CLASSES)],
    ...both(classify, classifyByLoop, (forward) => (batch, ...arrays) => {
      const layers = [0, 2].map((at) => ({ weights: arrays[at], bias: arrays[at + 1] }));
      return () => forward(batch, layers, arrays[4]);
    }),
  },
  {
    id: 'logMel',
    field: 'audio',
    name: 'Log-mel spectrogram of 10 s',
    inputs: () => [fillRandom(new Float32Array(SAMPLES), 1)],
    outputs: () => [new Float32Array(BANDS * (Math.floor((SAMPLES - FRAME) / STEP) + 1))],
    slack: 1e-3,
    ...both(logMel, logMelByLoop, directly),
  },
  {
    id: 'edges',
    field: 'pixels',
    name: 'Sobel edges of a 720p frame',
    // In stronger noise the levels would saturate at random, which slows only the loop.
    inputs: () => [fillRandom(new Uint8ClampedArray(4 * WIDTH * HEIGHT), 1, 100, 140)],
    outputs: () => [new Uint8ClampedArray(WIDTH * HEIGHT)],
    slack: 1,
    ...both(createEdgeFinder, createEdgeFinderByLoop, (create) => (rgba, out) => {
      const findEdges = create(WIDTH, HEIGHT);
      return () => findEdges(rgba, out);
    }),
  },
  {
    id: 'cloud',
    field: 'points',
    name: 'Turn and project 200,000 points',
    inputs: () => [3 * POINTS, 9].map((length, seed) => fillRandom(new Float32Array(length), seed)),
    outputs: () => [new Float32Array(2 * POINTS)],
    ...both(project, projectByLoop, (view) => (points, rotation, screen) => () => {
      view(points, rotation, 4, screen);
    }),
  },
  {
    id: 'query',
    field: 'long series',
    name: 'Filter 1M rows to an eighth, and average by group',
    inputs: () => [
      fillRandom(new Uint8Array(TRIPS), 1, 0, HOURS),
      fillRandom(new Uint16Array(TRIPS), 2, 0, 16_000),
      fillRandom(new Float32Array(TRIPS), 3, 5, 60),
    ],
    outputs: () => [new Float64Array(HOURS)],
    ...both(meanMinutes, meanMinutesByLoop, (query) => (hour, metres, minutes, means) => () => {
      query({ hour, metres, minutes }, 4000, 6000, means);
    }),
  },
];
