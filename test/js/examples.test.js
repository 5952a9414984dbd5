// Each example and its plain loop are held to an answer that can be worked out on paper.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import * as audioMix from '../../examples/audio-mix.js';
import * as classMask from '../../examples/class-mask.js';
import * as envelope from '../../examples/envelope.js';
import * as imagePlanes from '../../examples/image-planes.js';
import * as layerNorm from '../../examples/layer-norm.js';
import * as nearest from '../../examples/nearest.js';
import * as nextToken from '../../examples/next-token.js';
import { assertValues, closeTo } from './support/assertions.js';
import { testEveryBackend } from './support/backends.js';
import { runNode } from './support/process.js';

function testExample(title, example, run, expected) {
  testEveryBackend(title, () => {
    for (const [name, version] of Object.entries(example).filter(
      ([, value]) => value instanceof Function,
    )) {
      assertValues(run(version), expected, { name, accepts: closeTo(1e-4) });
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

test('npm start names the back end, and checks and times two ops and seven jobs', () => {
  const printed = runNode(['bench/start.js']);
  assert.ok(printed.includes(lw.backend()), printed);
  assert.equal(printed.match(/^\|.*×.*\|$/gm).length, 9, printed);
});
