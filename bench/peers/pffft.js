// PFFFT's SIMD build, with its bins in order. It takes multiples of 32 with no factor above 5.
/** @import { Peer, Task } from './peer.js' */
import { countOf } from '../workloads/algorithms/describe.js';
import { load } from './peer.js';

const { library, version } = await load('@echogarden/pffft-wasm', '/simd');
const wasm = await library.default();

const [REAL, COMPLEX] = [0, 1];
const [FORWARD, BACKWARD] = [0, 1];

/** @type {Record<string, number[]>} */
const TRANSFORMS = {
  rfft: [REAL, FORWARD],
  irfft: [REAL, BACKWARD],
  fft: [COMPLEX, FORWARD],
  ifft: [COMPLEX, BACKWARD],
};

/** @param {number} length */
const allocate = (length) => ({ address: wasm._pffft_aligned_malloc(4 * length), length });

/** @param {Task} task */
function lengthOf({ id, shapes: [shape] }) {
  if (id === 'rfft') return shape[shape.length - 1];
  return id === 'irfft' ? 2 * (shape[0] - 1) : shape[0];
}

/**
 * It keeps the last bin of a real spectrum in the imaginary part of the first.
 * @type {(packed: ArrayLike<number>, length: number) => Float32Array}
 */
function unpack(packed, length) {
  const spectra = new Float32Array((packed.length / length) * (length + 2));
  for (let from = 0, to = 0; from < packed.length; from += length, to += length + 2) {
    for (let at = 0; at < length; at++) spectra[to + (at === 1 ? length : at)] = packed[from + at];
  }
  return spectra;
}

/** @type {Peer} */
export const pffft = {
  name: 'PFFFT',
  version,
  upload(data) {
    const handle = allocate(data.length);
    wasm.HEAPF32.set(data, handle.address / 4);
    return handle;
  },
  download: ({ address, length }) => wasm.HEAPF32.slice(address / 4, address / 4 + length),
  free: ({ address, isReused }) => isReused || wasm._pffft_aligned_free(address),
  compile(task) {
    const length = lengthOf(task);
    if (!TRANSFORMS[task.id] || length % 32 !== 0) return undefined;
    const [kind, direction] = TRANSFORMS[task.id];
    const setup = wasm._pffft_new_setup(length, kind);
    if (!setup) return undefined;
    const width = kind === REAL ? length : 2 * length;
    const rows = task.id === 'rfft' ? countOf(task.shapes[0]) / length : 1;
    const work = allocate(width).address;
    const results = [{ ...allocate(rows * width), isReused: true }];
    const transform = wasm._pffft_transform_ordered;
    return (inputs) => {
      for (let at = 0; at < 4 * rows * width; at += 4 * width) {
        transform(setup, inputs[0].address + at, results[0].address + at, work, direction);
      }
      return results;
    };
  },
  arrange([{ data, shape }], task) {
    if (task.id !== 'irfft') return [{ data, shape }];
    const length = lengthOf(task);
    return [{ data: data.slice(0, length).with(1, data[length]), shape: [length] }];
  },
  restore([output], task) {
    const length = lengthOf(task);
    if (task.id === 'rfft') return [unpack(output, length)];
    // Its inverses don't divide by the length.
    return [task.id === 'fft' ? output : output.map((value) => value / length)];
  },
};
