// Test data. It depends on nothing but the seed.
import { fillRandom, seededRandom } from '../../../bench/support/random.js';
import { TYPES, round, ulpAt, wrap } from '../reference/numbers.js';
import { copyElements, countOf, indicesOf, range, rowMajor, tensorOf, zeros } from './tensors.js';

/** The values at which functions tend to go wrong. */
export function edgeValues(dtype) {
  const { isFloat, maxExponent, lowest, highest, bits } = TYPES[dtype];
  if (!isFloat) {
    const small = [0, 1, -1, 2, -3, 7, bits - 1, bits, bits + 1].map(BigInt);
    const limits = [lowest, lowest + 1n, highest / 2n, highest / 2n + 1n, highest - 1n, highest];
    return [...small, ...limits].map((value) => wrap(dtype, value));
  }
  const largest = 2 ** maxExponent * (2 - ulpAt(dtype, 1));
  const magnitudes = [
    0,
    ulpAt(dtype, 0),
    2 ** (1 - maxExponent),
    0.5,
    1,
    2.5,
    3,
    largest,
    Infinity,
  ];
  return [NaN, ...magnitudes.flatMap((value) => [value, -value])];
}

/** Each kind turns a source of random numbers into one value. */
const KINDS = {
  /** Anything that the dtype holds. */
  wild(dtype, random) {
    const { isFloat, maxExponent, bits } = TYPES[dtype];
    const edges = edgeValues(dtype);
    if (random() < 0.1) return edges[Math.floor(random() * edges.length)];
    if (isFloat) {
      const spread = random() < 0.7 ? 8 : 2 * maxExponent;
      return round(dtype, (2 * random() - 1) * 2 ** (spread * (random() - 0.5)));
    }
    const word = () => BigInt(Math.floor(random() * 2 ** 32));
    const signed = BigInt.asIntN(bits, (word() << 32n) | word());
    return wrap(dtype, random() < 0.5 ? signed : signed >> BigInt(Math.floor(random() * bits)));
  },

  /** Sums of these stay finite, and for floats their bits depend on the order. */
  tame(dtype, random) {
    if (TYPES[dtype].isFloat) return round(dtype, 4 * random() - 2);
    return wrap(dtype, BigInt(Math.floor(random() * 100) - (TYPES[dtype].isSigned ? 50 : 0)));
  },

  /** Tame, with some NaNs. */
  gappy: (dtype, random) =>
    TYPES[dtype].isFloat && random() < 0.1 ? NaN : KINDS.tame(dtype, random),
};

export const VALUE_KINDS = Object.keys(KINDS);

const POOL_SIZE = 4096;
const pools = new Map();

function poolOf(dtype, kind) {
  const key = `${dtype} ${kind}`;
  if (!pools.has(key)) {
    const random = seededRandom(1);
    const values = range(POOL_SIZE).map(() => KINDS[kind](dtype, random));
    pools.set(key, tensorOf(dtype, values).data);
  }
  return pools.get(key);
}

export function randomTensor(dtype, shape, seed, kind = 'wild') {
  const tensor = zeros(dtype, shape);
  const picks = new Int32Array(countOf(shape));
  copyElements(tensor.data, undefined, poolOf(dtype, kind), fillRandom(picks, seed, 0, POOL_SIZE));
  return tensor;
}

/** Each turns a value near 1, at a fraction of the way along its slice, into a term. */
const PATCHES = [
  (value, scale) => value * scale,
  (value, scale) => -value / scale,
  (value, scale, along) => value * scale ** Math.sign(0.5 - along),
  (value, scale) => scale / 3,
  () => 0.1,
  (value, scale, along) => (along < 0.3 ? -0 : value * scale),
];

/**
 * Float32 or float64 values near 1, but for some slices over `axes` whose squares or partial products
 * leave the range, or whose terms are all equal. An odd seed gives only a few of those.
 */
export function patchyTensor(dtype, shape, axes, seed) {
  const tensor = zeros(dtype, shape);
  fillRandom(tensor.data, seed, 0.98, 1.02);
  const order = [...range(shape.length).filter((axis) => !axes.includes(axis)), ...axes];
  const inOrder = (list) => order.map((axis) => list[axis]);
  const indices = indicesOf({ shape: inOrder(shape), stride: inOrder(rowMajor(shape)) });
  const length = countOf(axes.map((axis) => shape[axis]));
  const share = seed % 2 ? (2 * length) / indices.length : 0.4;
  const random = seededRandom(seed);
  for (let first = 0; first < indices.length; first += length) {
    if (random() >= share) continue;
    const patch = PATCHES[Math.floor(random() * PATCHES.length)];
    const scale = 2 ** Math.floor(TYPES[dtype].maxExponent * (0.48 + random() / 2));
    indices.subarray(first, first + length).forEach((index, at) => {
      tensor.data[index] = patch(tensor.data[index], scale, (at + 0.5) / length);
    });
  }
  return tensor;
}

/** One tensor for each dtype, which between them hold every combination of edge values. */
export function edgeCombinations(dtypes) {
  const edges = dtypes.map(edgeValues);
  const lengths = edges.map(({ length }) => length);
  return dtypes.map((dtype, position) => {
    const period = countOf(lengths.slice(0, position));
    const { data } = tensorOf(dtype, edges[position]);
    const tensor = zeros(dtype, [countOf(lengths)]);
    tensor.data.set(
      range(tensor.data.length).map((at) => data[Math.floor(at / period) % data.length]),
    );
    return tensor;
  });
}
