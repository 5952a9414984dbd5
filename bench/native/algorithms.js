// The rows for the algorithms. A contender learns an axis, a size or a count from the shapes.
/** @import { NativeArray, NativeRow } from './rows.js' */

const LENGTH = 1 << 20;
const SORTED = 1 << 18;

/** @type {(...shape: number[]) => NativeArray} */
const floats = (...shape) => ({ dtype: 'float32', range: [-1, 1], shape });

/** @type {(dtype: string, limit: number, ...shape: number[]) => NativeArray} */
const below = (dtype, limit, ...shape) => ({ dtype, range: [0, limit], shape });

/** @type {(...shape: number[]) => NativeArray} */
const indices = (...shape) => below('int32', 0, ...shape);

/** @type {(id: string, name: string, ...arrays: NativeArray[]) => NativeRow} */
const row = (id, name, ...arrays) => ({ id, name, arrays });

const bytes = below('uint8', 256, LENGTH);
const mask = below('uint8', 2, LENGTH);
const fractions = below('float32', 1, LENGTH);

export const INDEXING = [
  row('take', 'take 1M of 64k', floats(65536), below('int32', 65536, LENGTH), floats(LENGTH)),
  row('take', 'take 1M of 256, by uint8', floats(256), bytes, floats(LENGTH)),
  row(
    'take',
    'take 16k rows of [4096,64]',
    floats(4096, 64),
    below('int32', 4096, 16384),
    floats(16384, 64),
  ),
  row('nonzero', 'nonzero of 1M uint8, half set', mask, indices(LENGTH)),
  row('compress', 'compress 1M to half', mask, floats(LENGTH), floats(LENGTH)),
  row('bincount', 'bincount of 1M uint8', bytes, indices(256)),
  row(
    'bincount',
    'bincount of 1M weights in 1,000 groups',
    below('int32', 1000, LENGTH),
    fractions,
    below('float64', 0, 1000),
  ),
  row('histogram', 'histogram of 1M in 64 bins', fractions, indices(64)),
  row('cumsum', 'cumsum of 1M', fractions, floats(LENGTH)),
  row('cumsum', 'cumsum of 128k rows of 8', floats(LENGTH / 8, 8), floats(LENGTH / 8, 8)),
  row(
    'concat',
    'concat 3 arrays of 256k',
    ...Array(3).fill(floats(LENGTH / 4)),
    floats(0.75 * LENGTH),
  ),
  row('sort', 'sort 256k', floats(SORTED), floats(SORTED)),
  row('sort', 'sort 16k rows of 16', floats(16384, 16), floats(16384, 16)),
  row('sort', 'sort 256k uint8', ...Array(2).fill(below('uint8', 256, SORTED))),
  row('argsort', 'argsort 256k', floats(SORTED), indices(SORTED)),
  row('median', 'median of 256k', floats(SORTED), floats()),
  row('median', 'median of 16k rows of 9', floats(16384, 9), floats(16384)),
];

export const LINEAR = [
  ...[256, 1024].map((side) =>
    row(
      'matmul',
      `matmul [${side},${side}] by [${side},${side}]`,
      ...Array(3).fill(floats(side, side)),
    ),
  ),
  ...[7, 31, 255].map((taps) =>
    row(
      'convolve',
      `convolve 256k with ${taps} taps`,
      floats(LENGTH / 4),
      floats(taps),
      floats(LENGTH / 4 - taps + 1),
    ),
  ),
  {
    ...row(
      'resizeLinear',
      'resize 720p RGBA to [224,224], antialiased',
      below('uint8', 256, 720, 1280, 4),
      below('uint8', 0, 224, 224, 4),
    ),
    slack: 1,
  },
  row(
    'resizeCubic',
    'resize [1024,1024] to [256,256], cubic, antialiased',
    floats(1024, 1024),
    floats(256, 256),
  ),
];

export const FOURIER = [
  ...[512, 4096, 65536, 400, 1009].map((length) =>
    row(
      'rfft',
      `rfft of ${length.toLocaleString('en-US')}`,
      floats(length),
      floats((length >> 1) + 1, 2),
    ),
  ),
  row('rfft', 'rfft of 256 rows of 400', floats(256, 400), floats(256, 201, 2)),
  row('fft', 'fft of 4,096', floats(4096, 2), floats(4096, 2)),
];
