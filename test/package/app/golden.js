// A hash of every exported op on every dtype that it takes. It uses nothing but exact arithmetic of
// the language's own, so every engine makes the same inputs.
import { callInLoop, countingLoops } from './looped.js';

const ROWS = 7;
const COLUMNS = 19;
const LENGTH = ROWS * COLUMNS;
const SPECIALS = [0, -0, NaN, Infinity, -Infinity, 1, -1, 0.5, 2.5, 1e-40, 5e-324, 1e30];

const CLASSES = {
  float16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
};

const NOT_OPS = `arena backend backends setBackend init fuse
  tensor reshape transpose slice unstack windows broadcastTo`.split(/\s+/);

function xorshift(state) {
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    return (state ^= state << 5);
  };
}

/** Any bits at all, which reach every range of the maths functions. */
function wild(dtype, next) {
  const data = new CLASSES[dtype](LENGTH);
  const bytes = new Uint8Array(data.buffer);
  bytes.set(bytes.map(next));
  return { data, shape: [LENGTH], dtype };
}

/** Small values, whose sums stay finite and so show the order of their additions. */
function tame(lw, dtype, next, specials = []) {
  const values = Float64Array.from({ length: LENGTH }, () => next() / 3e8);
  values.set(specials, next() & 7);
  return lw.cast(lw.tensor(values, [LENGTH]), dtype);
}

/** Argument lists, of which each op accepts those of its own form. */
function argumentLists(lw, dtype, make) {
  const [a, b, c] = [make(dtype), make(dtype), make(dtype)];
  const matrix = { ...a, shape: [ROWS, COLUMNS] };
  const wider = dtype.replace(/\d+/, (bits) => Math.min(2 * bits, 64));
  const keys = Uint8Array.from({ length: LENGTH }, (_, index) => (index * index) % 23);
  const alongEachAxis = [[a], [matrix], [matrix, { axis: 0 }]];
  const complex = [
    { ...a, shape: [66, 2], offset: 0 },
    { ...a, shape: [3, 16, 2], offset: 0 },
  ];
  return {
    cast: Object.keys(CLASSES).map((target) => [a, target]),
    quantize: [[a, { scale: 0.05, zeroPoint: 3 }]],
    dequantize: [[{ ...a, scale: 0.05, zeroPoint: 3 }]],
    topk: [[matrix, 5]],
    concat: [[[a, b]]],
    stack: [[[a, b, c], { axis: 1 }]],
    take: [[a, keys]],
    nonzero: [[a]],
    compress: [[lw.less(a, c), a]],
    bincount: [[keys, { weights: a }]],
    histogram: [[a, { range: [-3, 5] }]],
    cumsum: alongEachAxis,
    sort: alongEachAxis,
    argsort: alongEachAxis,
    median: alongEachAxis,
    quantile: [[matrix, [0.1, 0.77], { axis: 1, skipNaN: true }]],
    matmul: [
      [a, b],
      [matrix, lw.transpose(matrix)],
      [lw.transpose(matrix), matrix],
    ],
    convolve: [
      [a, [0.3, -1, 0.1]],
      [matrix, { ...b, shape: [3, 3], offset: 0 }, { edge: 'mirror' }],
    ],
    resize: [
      [matrix, [11, 8]],
      [a, 40, { filter: 'cubic', antialias: true }],
    ],
    fft: complex.map((z) => [z]),
    ifft: complex.map((z) => [z]),
    rfft: [[a], [matrix]],
    irfft: complex.map((z) => [z]),
    where: [[lw.less(a, c), a, b]],
    others: [[a], [a, b], [a, b, c], [a, b, make(wider)], [matrix, { axis: 0 }]],
  };
}

/** The bytes of a result, with every NaN made the same one. */
function bytesOf(result) {
  if (typeof result !== 'object') {
    const text = Object.is(result, -0) ? '-0' : String(result);
    return Array.from(text, (character) => character.charCodeAt(0));
  }
  const { data = result, dtype } = result;
  if (!data.buffer) return Object.values(result).flatMap((member) => [...bytesOf(member)]);
  const bytes = new Uint8Array(data.buffer);
  const size = data.BYTES_PER_ELEMENT;
  data.forEach((value, index) => {
    const isNaN = dtype === 'float16' ? (value & 0x7fff) > 0x7c00 : Number.isNaN(value);
    if (isNaN) bytes.fill(255, index * size, (index + 1) * size);
  });
  return bytes;
}

function fnv1a(bytes, hash = 0x811c9dc5) {
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

function resultOrRefusal(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** By op and dtype, so that a mismatch says where it is. */
export function goldenHashes(lw, call = (_, name, args) => lw[name](...args)) {
  const names = Object.keys(lw).filter((name) => !NOT_OPS.includes(name));
  const hashes = Object.fromEntries(names.map((name) => [name, {}]));
  const next = xorshift(2463534242 | 0);
  const makers = [
    (dtype) => wild(dtype, next),
    (dtype) => tame(lw, dtype, next),
    (dtype) => tame(lw, dtype, next, SPECIALS),
  ];
  for (const dtype of Object.keys(CLASSES)) {
    for (const lists of makers.map((make) => argumentLists(lw, dtype, make))) {
      for (const name of names) {
        for (const args of lists[name] ?? lists.others) {
          const result = resultOrRefusal(() => call(lw, name, args));
          if (result === undefined) continue;
          hashes[name][dtype] = fnv1a(bytesOf(result), hashes[name][dtype]);
        }
      }
    }
  }
  const missed = names.filter((name) => Object.keys(hashes[name]).length === 0);
  if (missed.length > 0) throw new Error(`No argument list suits ${missed.join(', ')}`);
  return hashes;
}

export function hashEveryBackend(lw, backends = lw.backends()) {
  const report = {};
  for (const name of backends) {
    lw.setBackend(name);
    const inLoops = countingLoops(() => goldenHashes(lw, callInLoop));
    report[name] = { plain: goldenHashes(lw), ...inLoops };
  }
  return report;
}
