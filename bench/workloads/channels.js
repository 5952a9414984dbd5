// Jobs on interleaved and strided data, each with another dtype, channel count or step.
/** @import { Workload } from './workload.js' */
import * as lw from 'lanewise';
import { fillRandom } from '../support/random.js';
import { directly } from './calls.js';

const RECORDS = 1 << 18;
const WIDTH = 1280;
const HEIGHT = 720;

/** @type {(data: any, count: number) => any[]} */
const channelsOf = (data, count) => lw.unstack(lw.tensor(data, [-1, count]), 1);

/** @type {(x: any) => any} */
const real = (x) => lw.cast(x, 'float32');

/** @type {(fused: any, inputs: unknown[], out: unknown) => () => unknown} */
const calling = (fused, inputs, out) => () => fused(...inputs, { out });

const widenStereo = lw.fuse((left, right) => {
  const mid = lw.mul(lw.add(real(left), real(right)), 0.5);
  const side = lw.mul(lw.sub(real(left), real(right)), 0.75);
  return [lw.cast(lw.add(mid, side), 'int16'), lw.cast(lw.sub(mid, side), 'int16')];
});

/** @type {(frames: Int16Array, out: Int16Array) => void} */
function widenStereoByLoop(frames, out) {
  for (let at = 0; at < frames.length; at += 2) {
    const mid = (frames[at] + frames[at + 1]) * 0.5;
    const side = (frames[at] - frames[at + 1]) * 0.75;
    const left = mid + side;
    const right = mid - side;
    out[at] = left > 32767 ? 32767 : left < -32768 ? -32768 : left;
    out[at + 1] = right > 32767 ? 32767 : right < -32768 ? -32768 : right;
  }
}

const downmix = lw.fuse((left, right, centre, rearLeft, rearRight) => [
  lw.mulAdd(lw.add(centre, rearLeft), Math.SQRT1_2, left),
  lw.mulAdd(lw.add(centre, rearRight), Math.SQRT1_2, right),
]);

/** @type {(frames: Float32Array, out: Float32Array) => void} */
function downmixByLoop(frames, out) {
  for (let from = 0, to = 0; from < frames.length; from += 6, to += 2) {
    const centre = frames[from + 2];
    out[to] = (centre + frames[from + 4]) * Math.SQRT1_2 + frames[from];
    out[to + 1] = (centre + frames[from + 5]) * Math.SQRT1_2 + frames[from + 1];
  }
}

const premultiply = lw.fuse((r, g, b, alpha) => [
  ...[r, g, b].map((colour) => lw.div(lw.mul(colour, alpha), 255)),
  alpha,
]);

/** @type {(pixels: Uint8ClampedArray, out: Uint8ClampedArray) => void} */
function premultiplyByLoop(pixels, out) {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3];
    const share = alpha / 255;
    out[at] = pixels[at] * share;
    out[at + 1] = pixels[at + 1] * share;
    out[at + 2] = pixels[at + 2] * share;
    out[at + 3] = alpha;
  }
}

const toRgba = lw.fuse((b, g, r) => [r, g, b, 255]);

/** @type {(bgr: Uint8Array, rgba: Uint8Array) => void} */
function toRgbaByLoop(bgr, rgba) {
  const words = new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  for (let from = 0, to = 0; to < words.length; from += 3, to++) {
    words[to] = bgr[from + 2] | (bgr[from + 1] << 8) | (bgr[from] << 16) | 0xff000000;
  }
}

const multiplyComplex = lw.fuse((a, b, c, d) => [
  lw.sub(lw.mul(a, c), lw.mul(b, d)),
  lw.mulAdd(a, d, lw.mul(b, c)),
]);

/** @type {(x: Float64Array, y: Float64Array, out: Float64Array) => void} */
function multiplyComplexByLoop(x, y, out) {
  for (let at = 0; at < x.length; at += 2) {
    const a = x[at];
    const b = x[at + 1];
    out[at] = a * y[at] - b * y[at + 1];
    out[at + 1] = a * y[at + 1] + b * y[at];
  }
}

const normalise = lw.fuse((x) => lw.div(x, lw.norm(x, { axis: 1, keepDims: true })));

/** @type {(x: Float32Array, out: Float32Array) => void} */
function normaliseQuaternionsByLoop(x, out) {
  for (let at = 0; at < x.length; at += 4) {
    const a = x[at];
    const b = x[at + 1];
    const c = x[at + 2];
    const d = x[at + 3];
    const scale = 1 / Math.sqrt(a * a + b * b + c * c + d * d);
    out[at] = a * scale;
    out[at + 1] = b * scale;
    out[at + 2] = c * scale;
    out[at + 3] = d * scale;
  }
}

/** @type {(depths: Uint16Array, out: Float32Array) => void} */
function poolByLoop(depths, out) {
  for (let row = 0, to = 0; row < HEIGHT; row += 2) {
    for (let at = row * WIDTH, end = at + WIDTH; at < end; at += 2) {
      out[to++] = (depths[at] + depths[at + 1] + depths[at + WIDTH] + depths[at + WIDTH + 1]) / 4;
    }
  }
}

/** @type {Workload[]} */
export const CHANNEL_JOBS = [
  {
    id: 'stereo',
    field: 'audio',
    name: 'Widen 256k int16 stereo frames',
    inputs: () => [fillRandom(new Int16Array(2 * RECORDS), 1, -20000, 20000)],
    outputs: () => [new Int16Array(2 * RECORDS)],
    ours: (frames, out) => calling(widenStereo, channelsOf(frames, 2), channelsOf(out, 2)),
    plain: directly(widenStereoByLoop),
  },
  {
    id: 'downmix',
    field: 'audio',
    name: 'Mix 256k float32 5.1 frames to stereo',
    inputs: () => [fillRandom(new Float32Array(6 * RECORDS), 1)],
    outputs: () => [new Float32Array(2 * RECORDS)],
    ours(frames, out) {
      const withoutBass = channelsOf(frames, 6).filter((_, channel) => channel !== 3);
      return calling(downmix, withoutBass, channelsOf(out, 2));
    },
    plain: directly(downmixByLoop),
  },
  {
    id: 'premultiply',
    field: 'pixels',
    name: 'Premultiply 256k RGBA pixels',
    inputs: () => [fillRandom(new Uint8ClampedArray(4 * RECORDS), 1, 0, 255)],
    outputs: () => [new Uint8ClampedArray(4 * RECORDS)],
    ours: (pixels, out) => calling(premultiply, channelsOf(pixels, 4), channelsOf(out, 4)),
    plain: directly(premultiplyByLoop),
  },
  {
    id: 'bgr',
    field: 'pixels',
    name: '256k BGR pixels to RGBA',
    inputs: () => [fillRandom(new Uint8Array(3 * RECORDS), 1, 0, 256)],
    outputs: () => [new Uint8Array(4 * RECORDS)],
    ours: (bgr, rgba) => calling(toRgba, channelsOf(bgr, 3), channelsOf(rgba, 4)),
    plain: directly(toRgbaByLoop),
  },
  {
    id: 'complex',
    field: 'audio',
    name: 'Multiply 16k float64 complex numbers',
    inputs: () => [1, 2].map((seed) => fillRandom(new Float64Array(RECORDS / 8), seed)),
    outputs: () => [new Float64Array(RECORDS / 8)],
    ours: (x, y, out) =>
      calling(multiplyComplex, [...channelsOf(x, 2), ...channelsOf(y, 2)], channelsOf(out, 2)),
    plain: directly(multiplyComplexByLoop),
  },
  {
    id: 'quaternions',
    field: 'points',
    name: 'Normalise 256k quaternions',
    inputs: () => [fillRandom(new Float32Array(4 * RECORDS), 1)],
    outputs: () => [new Float32Array(4 * RECORDS)],
    ours: (x, out) => calling(normalise, [lw.tensor(x, [-1, 4])], out),
    plain: directly(normaliseQuaternionsByLoop),
  },
  {
    id: 'pool',
    field: 'pixels',
    name: '2 by 2 mean pool of a 720p uint16 depth map',
    inputs: () => [fillRandom(new Uint16Array(WIDTH * HEIGHT), 1, 0, 65536)],
    outputs: () => [new Float32Array((WIDTH * HEIGHT) / 4)],
    ours(depths, out) {
      const squares = lw.tensor(depths, [HEIGHT / 2, 2, WIDTH / 2, 2]);
      return () => lw.mean(squares, { axis: [1, 3], dtype: 'float32', out });
    },
    plain: directly(poolByLoop),
  },
];
