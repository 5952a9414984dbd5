// Each example and its plain loop are held to an answer from paper, or from a naive formula.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { fillRandom } from '../../bench/support/random.js';
import * as audioMix from '../../examples/audio-mix.js';
import * as autoLevels from '../../examples/auto-levels.js';
import * as cameraFrame from '../../examples/camera-frame.js';
import * as classMask from '../../examples/class-mask.js';
import * as edges from '../../examples/edges.js';
import * as envelope from '../../examples/envelope.js';
import * as imagePlanes from '../../examples/image-planes.js';
import * as layerNorm from '../../examples/layer-norm.js';
import * as logMel from '../../examples/log-mel.js';
import * as nearest from '../../examples/nearest.js';
import * as network from '../../examples/network.js';
import * as nextToken from '../../examples/next-token.js';
import * as pointCloud from '../../examples/point-cloud.js';
import * as tableQuery from '../../examples/table-query.js';
import * as topP from '../../examples/top-p.js';
import { assertValues, closeTo } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { runNode } from './support/process.js';

function testExample(title, example, run, expected, accepts = closeTo(1e-4)) {
  testEveryBackend(title, () => {
    for (const [name, version] of Object.entries(example).filter(
      ([, value]) => value instanceof Function,
    )) {
      assertValues(run(version), expected, { name, accepts });
    }
  });
}

testExample(
  'pixels become normalised planes, without alpha',
  imagePlanes,
  (toPlanes) => {
    const planes = new Float32Array(6);
    toPlanes(Uint8ClampedArray.of(255, 0, 0, 9, 0, 255, 51, 9), planes);
    return planes;
  },
  [2.2489, -2.1179, -2.0357, 2.4286, -1.8044, -0.9156],
);

testExample(
  'the mixer gives the mix, peak and RMS of the current block',
  audioMix,
  (createMixer) => {
    const tracks = [Int16Array.of(1, 1), Int16Array.of(16384, -32768)];
    const [mix, levels] = [new Float32Array(2), new Float32Array(2)];
    const mixBlock = createMixer(tracks, [1, 0.5], mix, levels);
    mixBlock();
    tracks[0].set([-8192, -16384]);
    mixBlock();
    return [...mix, ...levels];
  },
  [0, -1, 1, Math.SQRT1_2],
);

testExample(
  'the nearest rows are ranked by angle, not by length',
  nearest,
  (findNearest) => {
    const best = new Int32Array(3);
    findNearest(Float32Array.of(0, 1, 50, 50, -1, 0, 0.1, 0, 9, 1), Float32Array.of(2, 0), best);
    return best;
  },
  [3, 4, 1],
);

testExample(
  'the envelope skips gaps, and is NaN where there is nothing else',
  envelope,
  (measure) => {
    const [lows, highs] = [new Float32Array(2), new Float32Array(2)];
    measure(Float32Array.of(NaN, 4, -1, NaN, NaN, NaN), lows, highs);
    return [...lows, ...highs];
  },
  [-1, NaN, 4, NaN],
);

testExample(
  'logits become probabilities and the likeliest token',
  nextToken,
  (choose) => {
    const probabilities = new Float32Array(3);
    return [
      choose(Float32Array.of(100, 100 + Math.log(3), -Infinity), probabilities),
      ...probabilities,
    ];
  },
  [1, 0.25, 0.75, 0],
);

testExample(
  'each pixel of the mask gets the first of its best classes',
  classMask,
  (toMask) => {
    const mask = new Uint8Array(3);
    toMask(Float32Array.of(1, 0, 5, 2, 0, 5, 0, 3, 1), mask);
    return mask;
  },
  [1, 2, 0],
);

testExample(
  'each row gets a mean of 0 and a variance of 1, then its gain and bias',
  layerNorm,
  (normalise) => {
    const rows = Float32Array.of(1, 3, 1000, 990, 7, 7);
    normalise(rows, Float32Array.of(2, 3), Float32Array.of(10, 20), rows);
    return rows;
  },
  [8, 23, 12, 17, 10, 20],
);

testExample(
  'auto-levels ignores outliers, stretches the rest from black to white, and keeps alpha',
  autoLevels,
  (stretch) => {
    const rgba = new Uint8ClampedArray(4 * 100);
    for (let at = 0; at < rgba.length; at += 4) rgba.set([100, 110, 151, 7], at);
    rgba.set([0, 120, 255, 200]);
    stretch(rgba, rgba);
    return rgba.subarray(0, 8);
  },
  [0, 100, 255, 200, 0, 50, 255, 7],
);

testExample(
  'top-p draws in proportion from the likeliest tokens that reach p, and from no others',
  topP,
  (sample) => {
    const logits = Float32Array.of(0.15, 0.5, 0.01, 0.3, 0.04).map(Math.log);
    // For a p of 0.7, tokens 1 and 3 share the draws 5 to 3.
    const draws = [0, 0.62, 0.63, 0.999].map((random) => sample(logits, 0.7, random));
    return [...draws, sample(logits, 0.1, 0.999), sample(logits, 1, 0.999)];
  },
  [1, 1, 3, 3, 1, 2],
);

testExample(
  'a frame of 4 by 2 pixels becomes normalised planes of 2 by 2, by averaging pairs',
  cameraFrame,
  (createModelInput) => {
    const reds = [0, 102, 255, 255, 0, 0, 102, 102];
    const data = Uint8ClampedArray.from(reds.flatMap((red) => [red, 0, 255, 9]));
    const planes = new Float32Array(12);
    createModelInput(2, planes)({ data, width: 4, height: 2 });
    return planes;
  },
  [
    ...[0.2, 1, 0, 0.4].map((red) => (red - 0.485) / 0.229),
    ...Array(4).fill(-0.456 / 0.224),
    ...Array(4).fill((1 - 0.406) / 0.225),
  ],
);

testExample(
  'the network has ReLU after its hidden layer, and softmax after its last',
  network,
  (classify) => {
    // The hidden units are x - 1 and -x. The logits are minus the first and minus the second.
    const layers = [
      { weights: Float32Array.of(1, -1), bias: Float32Array.of(-1, 0) },
      { weights: Float32Array.of(-1, 0, 0, -1), bias: Float32Array.of(0, 0) },
    ];
    const probabilities = new Float32Array(6);
    classify(Float32Array.of(1 + Math.log(3), 0.5, -Math.log(4)), layers, probabilities);
    return probabilities;
  },
  [0.25, 0.75, 0.5, 0.5, 0.8, 0.2],
);

testExample(
  "a click has its windowed power in every mel band, and silence has the floor's",
  logMel,
  (toLogMel) => {
    // It is in the middle of the first frame, a tenth into the second, and before the third.
    const samples = new Float32Array(400 + 2 * 160).fill(10, 200, 201);
    const bands = new Float32Array(3 * 80);
    toLogMel(samples, bands);
    return bands;
  },
  [100, 100 * Math.sin(Math.PI / 10) ** 4, 1e-10].flatMap((power) =>
    Array(80).fill(Math.log10(power)),
  ),
);

testExample(
  'a tone of 1 kHz is loudest in the band that peaks nearest to 1,000 mels',
  logMel,
  (toLogMel) => {
    // Band b peaks at (b + 1) / 81 of 2,840 mels: band 27 at 982, and band 28 at 1,017.
    const samples = Float32Array.from({ length: 400 }, (_, at) => Math.sin((Math.PI * at) / 8));
    const bands = new Float32Array(80);
    toLogMel(samples, bands);
    return [lw.argmax(bands)];
  },
  [28],
);

for (const [width, height] of [
  [37, 11],
  [1, 5],
  [6, 1],
]) {
  const rgba = fillRandom(new Uint8ClampedArray(4 * width * height), 1, 60, 220);
  const within = (index, length) => Math.min(Math.max(index, 0), length - 1);
  function grey(x, y) {
    const [red, green, blue] = rgba.subarray(4 * (within(y, height) * width + within(x, width)));
    return 0.299 * red + 0.587 * green + 0.114 * blue;
  }
  const column = (x, y) => grey(x, y - 1) + 2 * grey(x, y) + grey(x, y + 1);
  const row = (x, y) => grey(x - 1, y) + 2 * grey(x, y) + grey(x + 1, y);
  const slope = (x, y) =>
    Math.hypot(column(x + 1, y) - column(x - 1, y), row(x, y + 1) - row(x, y - 1));
  testExample(
    `the edges of ${width} by ${height} pixels are Sobel's slopes, rounded, up to the border`,
    edges,
    (createEdgeFinder) => {
      const levels = new Uint8ClampedArray(width * height);
      createEdgeFinder(width, height)(rgba, levels);
      return levels;
    },
    Array.from({ length: width * height }, (_, at) =>
      Math.min(slope(at % width, Math.floor(at / width)), 255),
    ),
    (level, exact) => Math.abs(level - exact) < 0.501,
  );
}

testExample(
  'points are turned by the rows of the rotation, and shrink with their depth',
  pointCloud,
  (project) => {
    // It takes (3, 0, 0) to (2, 2, -1), (0, 3, 0) to (-1, 2, 2), and (3, 6, 9) to (6, 3, 9).
    const rotation = Float32Array.of(2, -1, 2, 2, 2, -1, -1, 2, 2).map((thirds) => thirds / 3);
    const screen = new Float32Array(6);
    project(Float32Array.of(3, 0, 0, 0, 3, 0, 3, 6, 9), rotation, 3, screen);
    return screen;
  },
  [1, 1, -0.2, 0.4, 0.5, 0.25],
);

testExample(
  'the query includes its low bound but not its high one, and gives NaN for an hour with no trip',
  tableQuery,
  (meanMinutes) => {
    const trips = {
      hour: Uint8Array.of(2, 0, 2, 1, 2, 0),
      metres: Uint16Array.of(1000, 1999, 1500, 2000, 999, 60_000),
      minutes: Float32Array.of(4, 7, 9, 5, 100, NaN),
    };
    const means = new Float64Array(4).fill(1);
    meanMinutes(trips, 1000, 2000, means);
    const found = [...means];
    meanMinutes(trips, 3000, 4000, means);
    return [...found, ...means];
  },
  [7, NaN, 6.5, NaN, NaN, NaN, NaN, NaN],
);

test('npm start names the back end, and checks and times two ops and seven jobs', () => {
  const printed = runNode(['bench/start.js']);
  assert.ok(printed.includes(lw.backend()), printed);
  assert.equal(printed.match(/^\|.*×.*\|$/gm).length, 9, printed);
});
