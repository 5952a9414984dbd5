// Convolutions and resizing. A convolution keeps its valid part, on which all peers agree.
/** @import { Call } from './describe.js' */
import * as lw from 'lanewise';
import { directly } from '../calls.js';
import { describe, floats, uniform } from './describe.js';
import * as loops from './filter-loops.js';

const LENGTH = 1 << 18;

/** @type {(height: number, width: number) => ReturnType<typeof uniform>} */
const pixels = (height, width) => uniform(Uint8ClampedArray, [height, width, 4], 0, 255);

/** @type {Call['call']} */
const resize = (x, { size, ...options }) => lw.resize(x, size, options);

/** @type {(on: string, from: number[], size: number[]) => Call} */
const resizePixels = (on, [height, width], size) => ({
  id: 'resize',
  on,
  operands: [pixels(height, width)],
  out: [Uint8ClampedArray, 4 * size[0] * size[1]],
  options: { size },
  call: resize,
  slack: 1,
  plain: directly(loops.resizePixels, [height, width], size),
});

/** @type {Call[]} */
const CALLS = [
  {
    id: 'convolve',
    on: '256k with 31 taps',
    operands: [floats(LENGTH), floats(31)],
    out: [Float32Array, LENGTH - 30],
    options: { mode: 'valid' },
    slack: 1e-4,
    plain: directly(loops.convolve, 1),
  },
  {
    id: 'convolve',
    on: '256k with 63 taps, step 4',
    operands: [floats(LENGTH), floats(63)],
    out: [Float32Array, Math.ceil((LENGTH - 62) / 4)],
    options: { mode: 'valid', step: 4 },
    slack: 1e-4,
    plain: directly(loops.convolve, 4),
  },
  {
    id: 'convolve',
    on: '[512,512] with [5,5]',
    operands: [floats(512, 512), floats(5, 5)],
    out: [Float32Array, 508 * 508],
    options: { mode: 'valid' },
    slack: 1e-4,
    plain: directly(loops.convolvePlane, 512, 5),
  },
  {
    id: 'convolve',
    on: '360p RGBA with [3,3]',
    operands: [pixels(360, 640), uniform(Float32Array, [3, 3], 0, 1 / 9)],
    out: [Uint8ClampedArray, 358 * 638 * 4],
    options: { mode: 'valid', axis: [0, 1] },
    slack: 1,
    plain: directly(loops.convolvePixels, 640),
  },
  resizePixels('720p RGBA to [224,224]', [720, 1280], [224, 224]),
  resizePixels('360p RGBA to 720p', [360, 640], [720, 1280]),
  {
    id: 'resize',
    on: '[1024,1024] to [256,256], cubic, antialiased',
    operands: [floats(1024, 1024)],
    out: [Float32Array, 256 * 256],
    options: { size: [256, 256], filter: 'cubic', antialias: true },
    call: resize,
    slack: 1e-4,
    plain: directly(loops.shrinkCubic, 1024, 256),
  },
];

export const FILTER = CALLS.map(describe);
