// fft.js is plain JavaScript, for powers of two.
/** @import { Peer } from './peer.js' */
import { load } from './peer.js';

const { library, version } = await load('fft.js');

/** @type {Record<string, string>} */
const METHODS = { rfft: 'realTransform', fft: 'transform', ifft: 'inverseTransform' };

/** @type {Peer} */
export const fftJs = {
  name: 'fft.js',
  version,
  upload: (data) => data,
  download: (data) => data,
  free() {},
  compile({ id, shapes: [shape] }) {
    const [length, rows = 1] = id === 'rfft' ? shape.toReversed() : [shape[0]];
    if (!METHODS[id] || !Number.isInteger(Math.log2(length))) return undefined;
    const plan = new library.default(length);
    const transform = plan[METHODS[id]].bind(plan);
    // It computes in its output, and float64 there saves a conversion at each step.
    const spectra = Array.from({ length: rows }, () => new Float64Array(2 * length));
    return ([x]) => {
      for (let row = 0; row < rows; row++) {
        transform(spectra[row], rows > 1 ? x.subarray(row * length, (row + 1) * length) : x);
      }
      return spectra;
    };
  },
  restore(spectra, { id }) {
    if (id !== 'rfft') return spectra;
    return [Float32Array.from(spectra.flatMap((row) => [...row.subarray(0, row.length / 2 + 2)]))];
  },
};
