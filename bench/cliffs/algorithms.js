// The functions that are neither element-wise nor reductions, in the dtypes and shapes that programs
// bring them. Each call has about `size` elements, and M is its square root.
/** @import { Call } from '../workloads/algorithms/describe.js' */
/** @import { Type } from './dtypes.js' */
import * as lw from 'lanewise';
import { countOf, describe, permuted, uniform } from '../workloads/algorithms/describe.js';
import { directly } from '../workloads/calls.js';

/**
 * @typedef {typeof import('./algorithm-loops.js')
 *   & typeof import('../workloads/algorithms/filter-loops.js')
 *   & typeof import('../workloads/algorithms/fourier-loops.js')
 *   & typeof import('../workloads/algorithms/indexing-loops.js')
 *   & typeof import('../workloads/algorithms/matmul-loops.js')
 *   & typeof import('../workloads/algorithms/order-loops.js')} Loops
 */

/** @typedef {(type: Type, size: number, side: number, loops: Loops) => Call[]} Family */

const LOOP_FILES = [
  './algorithm-loops.js',
  ...['filter', 'fourier', 'indexing', 'matmul', 'order'].map(
    (name) => `../workloads/algorithms/${name}-loops.js`,
  ),
];
const QUARTILES = [0.25, 0.5, 0.75];

/**
 * Loads the loops anew, so that each sees one class of array.
 * @type {(type: Type) => Promise<Loops>}
 */
async function loopsFor({ name }) {
  const modules = await Promise.all(LOOP_FILES.map((file) => import(`${file}?${name}`)));
  return Object.assign({}, ...modules);
}

/** @type {(type: Type, ...shape: number[]) => ReturnType<typeof uniform>} */
function values({ Array, isFloat, isSigned, bits }, ...shape) {
  const high = isFloat ? 1 : 2 ** (isSigned ? bits - 1 : bits) - 1;
  return uniform(Array, shape, isSigned ? -high : 0, high);
}

/** @type {(count: number, length: number) => ReturnType<typeof uniform>} */
const indices = (count, length) => uniform(Int32Array, [count], 0, length);

/** @type {(length: number, every: number) => ReturnType<typeof uniform>} */
const mask = (length, every) => permuted(Uint8Array, length, (rank) => +(rank % every === 0));

/** @type {(id: string, on: string, operands: Call['operands'], out: Call['out'], plain: Call['plain'], rest?: Partial<Call>) => Call} */
const call = (id, on, operands, out, plain, rest) => ({ id, on, operands, out, plain, ...rest });

/** @type {Family} */
function moves(type, size, side, loops) {
  const [flat, square, quarter] = [[size], [side, side], [size / 4]].map((s) => values(type, ...s));
  const half = values(type, side, side / 2);
  const points = values(type, size / 4, 3);
  /** @type {(share: number) => Call['out']} */
  const out = (share) => [type.Array, share * size];
  const bytes = uniform(Uint8Array, [size], 0, 256);
  const picks = indices(side, side);
  const somePoints = indices(size / 4, size / 4);
  const three = [quarter, quarter, quarter];
  return [
    call('take', 'flat', [flat, indices(size, size)], out(1), directly(loops.take)),
    call('take', '256 by uint8', [values(type, 256), bytes], out(1), directly(loops.takeByBytes)),
    call('take', '[N,3] axis 0', [points, somePoints], out(0.75), directly(loops.takeTriples)),
    call('take', '[M,M] axis 0', [square, picks], out(1), directly(loops.takeRows)),
    call('take', '[M,M] axis 1', [square, picks], out(1), directly(loops.takeColumns, side), {
      options: { axis: 1 },
    }),
    call('compress', 'flat', [mask(size, 2), flat], out(1), directly(loops.compress), {
      filled: size / 2,
    }),
    call(
      'compress',
      '[N,3] axis 0',
      [mask(size / 4, 2), points],
      out(0.75),
      directly(loops.compressTriples),
      { filled: (3 * size) / 8 },
    ),
    call('concat', 'flat', three, out(0.75), directly(loops.concat), {
      call: (a, b, c, options) => lw.concat([a, b, c], options),
    }),
    call('concat', '[M,M] axis 1', [half, half], out(1), directly(loops.concatRows, side / 2), {
      options: { axis: 1 },
      call: (a, b, options) => lw.concat([a, b], options),
    }),
    call('stack', '[N,3] axis 1', three, out(0.75), directly(loops.interleave), {
      options: { axis: 1 },
      call: (a, b, c, options) => lw.stack([a, b, c], options),
    }),
  ];
}

/** @type {Family} */
function masks(_, size, __, loops) {
  return [
    call('nonzero', 'half set', [mask(size, 2)], [Int32Array, size], directly(loops.nonzero), {
      filled: size / 2,
    }),
    call('nonzero', 'few set', [mask(size, 64)], [Int32Array, size], directly(loops.nonzeroOfFew), {
      filled: size / 64,
    }),
  ];
}

/** @type {Family} */
function counts(type, size, _, loops) {
  const keys = uniform(type.Array, [size], 0, 256);
  return [call('bincount', 'flat', [keys], [Int32Array, 256], directly(loops.bincount))];
}

/** @type {Family} */
function totals(type, size, side, loops) {
  const [flat, square] = [values(type, size), values(type, side, side)];
  /** @type {Call['out']} */
  const out = [type.isFloat ? type.Array : Float64Array, size];
  const slack = type.isFloat ? 1e-3 : 0;
  const range = type.isFloat ? [-1, 1] : [Number(type.lowest), Number(type.highest) + 1];
  return [
    call('cumsum', 'flat', [flat], out, directly(loops.cumsum, size), { slack }),
    call('cumsum', '[M,M] axis 1', [square], out, directly(loops.cumsum, side), { slack }),
    call('cumsum', '[M,M] axis 0', [square], out, directly(loops.cumsumDown, side), {
      options: { axis: 0 },
      slack,
    }),
    call('histogram', 'flat', [flat], [Int32Array, 64], directly(loops.histogram, ...range), {
      options: { bins: 64, range },
    }),
    call(
      'bincount',
      'weights',
      [indices(size, 100), flat],
      [Float64Array, 100],
      directly(loops.totalByKey),
      { call: (keys, weights, { out }) => lw.bincount(keys, { weights, out }) },
    ),
  ];
}

/** @type {Family} */
function order(type, size, side, loops) {
  const [flat, square] = [values(type, size), values(type, side, side)];
  const Real = type.isFloat ? type.Array : Float64Array;
  const rows = Math.ceil(size / 9);
  /** @type {Call['out']} */
  const out = [type.Array, size];
  /** @type {(shares: number[]) => Call['plain']} */
  const quantiles = (shares) => (x, to) => directly(loops.quantiles, shares, x.slice())(x, to);
  /** @type {(on: string, shape: number[], k: number) => Call} */
  function topk(on, shape, k) {
    const width = shape[shape.length - 1];
    const count = (size / width) * k;
    const operands = [values(type, ...shape), values(type, count)];
    return call('topk', on, operands, [Int32Array, count], directly(loops.topk, width, k), {
      call: (x, best, { out }) => lw.topk(x, k, { out: { values: best, indices: out } }),
    });
  }
  const short = values(type, size / 16, 16);
  return [
    call('sort', 'flat', [flat], out, directly(type.bits === 8 ? loops.sortBytes : loops.sort)),
    call('sort', '[M,M] axis 1', [square], out, directly(loops.sortRows, side)),
    call('sort', '[N,16] axis 1', [short], out, directly(loops.sortShortRows, 16)),
    call('argsort', 'flat', [flat], [Int32Array, size], directly(loops.argsort)),
    call('quantile', 'flat', [flat], [Real, 3], quantiles(QUARTILES), {
      call: (x, options) => lw.quantile(x, QUARTILES, options),
      slack: 1e-6,
    }),
    call('median', 'flat', [flat], [Real, 1], quantiles([0.5]), { slack: 1e-6 }),
    call(
      'median',
      '[N,9] axis 1',
      [values(type, rows, 9)],
      [Real, rows],
      directly(loops.medianOfShortRows, 9),
      { options: { axis: 1 } },
    ),
    topk('flat', [size], 10),
    topk('[M,M] axis 1', [side, side], 5),
  ];
}

/** @type {Family} */
function softmaxes(type, size, side, loops) {
  const layouts = [
    { on: 'flat', shape: [size], axis: 0, walk: [size, 1, size] },
    { on: '[M,M] axis 1', shape: [side, side], axis: 1, walk: [side, 1, side] },
    { on: '[M,M] axis 0', shape: [side, side], axis: 0, walk: [side, side, 1] },
    { on: '[N,10] axis 1', shape: [Math.ceil(size / 10), 10], axis: 1, walk: [10, 1, 10] },
  ];
  return /** @type {const} */ (['softmax', 'logSoftmax']).flatMap((id) =>
    layouts.map(({ on, shape, axis, walk }) => {
      const plain = directly(loops[id], ...walk);
      const rest = { options: { axis }, slack: 1e-5 };
      return call(id, on, [values(type, ...shape)], [type.Array, countOf(shape)], plain, rest);
    }),
  );
}

/** @type {Family} */
function products(type, size, side, loops) {
  const [square, vector] = [values(type, side, side), values(type, side)];
  const transposed = { ...square, isTransposed: true };
  const [points, pairs] = [values(type, size / 4, 3), values(type, size / 16, 4, 4)];
  /** @type {(on: string, operands: Call['operands'], length: number, loop: (...args: any[]) => void) => Call} */
  const product = (on, operands, length, loop) =>
    call('matmul', on, operands, [type.Array, length], directly(loop, side), { slack: 1e-3 });
  return [
    product('[M,M] by [M,M]', [square, square], size, loops.matmul),
    product('[M,M] by transposed', [square, transposed], size, loops.matmulByTransposed),
    product('[M,M] by [M]', [square, vector], side, loops.matrixByVector),
    product('[M] by [M,M]', [vector, square], side, loops.matmul),
    product('[N,3] by [3,3]', [points, values(type, 3, 3)], 0.75 * size, loops.transformPoints),
    product('[N,4,4] by [N,4,4]', [pairs, pairs], size, loops.multiplyFourByFours),
  ];
}

/** @type {Family} */
function byteProducts(type, size, side, loops) {
  const operands = Array(2).fill(values(type, side, side));
  const plain = directly(loops.matmulBytes, side);
  const options = { dtype: 'int32' };
  return [call('matmul', '[M,M] by [M,M]', operands, [Int32Array, size], plain, { options })];
}

/** @type {Family} */
function filters(type, size, side, loops) {
  const [flat, square] = [values(type, size), values(type, side, side)];
  const valid = { options: { mode: 'valid' }, slack: 1e-4 };
  const [longer, smaller] = [1.5 * size, [side / 4, side / 4]];
  return [
    ...[5, 31].map((taps) =>
      call(
        'convolve',
        `${taps} taps`,
        [flat, values(type, taps)],
        [type.Array, size - taps + 1],
        directly(loops.convolve, 1),
        valid,
      ),
    ),
    call(
      'convolve',
      '[M,M] with [3,3]',
      [square, values(type, 3, 3)],
      [type.Array, (side - 2) ** 2],
      directly(loops.convolvePlane, side, 3),
      valid,
    ),
    call('resize', 'flat, by 1.5', [flat], [type.Array, longer], directly(loops.resample), {
      call: (x, options) => lw.resize(x, longer, options),
      slack: 1e-4,
    }),
    call(
      'resize',
      '[M,M] by 0.25, cubic',
      [square],
      [type.Array, size / 16],
      directly(loops.shrinkCubic, side, side / 4),
      {
        options: { filter: 'cubic', antialias: true },
        call: (x, options) => lw.resize(x, smaller, options),
        slack: 1e-4,
      },
    ),
  ];
}

/** @type {Family} */
function imageFilters(type, _, side, loops) {
  const from = [side / 2, side / 2];
  const image = values(type, ...from, 4);
  return [
    call(
      'convolve',
      '[H,W,4] with [3,3]',
      [image, uniform(Float32Array, [3, 3], 0, 1 / 9)],
      [type.Array, 4 * (from[0] - 2) ** 2],
      directly(loops.convolvePixels, from[1]),
      { options: { mode: 'valid', axis: [0, 1] }, slack: 1 },
    ),
    ...[0.75, 2].map((factor) => {
      const to = from.map((length) => length * factor);
      const plain = directly(loops.resizePixels, from, to);
      return call('resize', `[H,W,4] by ${factor}`, [image], [type.Array, 4 * countOf(to)], plain, {
        call: (x, options) => lw.resize(x, to, options),
        slack: 1,
      });
    }),
  ];
}

/** @type {Family} */
function transforms(type, size, side, loops) {
  const complex = values(type, size / 2, 2);
  /** @type {(id: string, on: string, operand: Call['operands'][0], length: number, plain: Call['plain']) => Call} */
  const transform = (id, on, operand, length, plain) =>
    call(id, on, [operand], [type.Array, length], plain, { slack: 1e-5 * side });
  return [
    transform('fft', 'flat', complex, size, loops.fft),
    transform('ifft', 'flat', complex, size, loops.ifft),
    transform('rfft', 'flat', values(type, size), size + 2, loops.rfft(size)),
    transform('rfft', '[M,M] axis 1', values(type, side, side), size + 2 * side, loops.rfft(side)),
    transform('irfft', 'flat', values(type, size / 2 + 1, 2), size, loops.irfft),
  ];
}

const FOR_ANY = [moves, totals, order];
const FOR_FLOATS = [...FOR_ANY, softmaxes, products, filters, transforms];

/** @type {Record<string, Family[]>} */
const FAMILIES = {
  float32: FOR_FLOATS,
  float64: FOR_FLOATS,
  int8: [byteProducts],
  uint8: [...FOR_ANY, masks, counts],
  int16: FOR_ANY,
  int32: [...FOR_ANY, counts],
  pixels: [imageFilters],
};

/**
 * Every such call of the type, with the name of its layout.
 * @param {Type} type
 * @param {number} size
 */
export async function algorithmsFor(type, size) {
  const loops = await loopsFor(type);
  const families = FAMILIES[type.name] ?? [];
  const calls = families.flatMap((family) => family(type, size, Math.sqrt(size), loops));
  return calls.map((each) => ({ ...describe(each), layout: each.on }));
}
