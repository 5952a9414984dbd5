// Each transform on the examples' plain one, with its tables made ahead. An inverse is a forward
// transform with the real and imaginary parts exchanged, before and after.
/** @import { Bind } from '../workload.js' */
import { createFft, createRealFft, rootsOf } from '../../../examples/plain/fft.js';

/** @type {Bind} */
export function fft(z, out) {
  const transform = createFft(z.length / 2);
  const work = new Float64Array(z.length);
  return () => {
    work.set(z);
    out.set(transform(work));
  };
}

/** @type {(z: Float64Array, out: Float32Array, scale: number) => void} */
function storeExchanged(z, out, scale) {
  for (let at = 0; at < z.length; at++) out[at] = z[at ^ 1] * scale;
}

/** @type {Bind} */
export function ifft(z, out) {
  const transform = createFft(z.length / 2);
  const work = new Float64Array(z.length);
  return () => {
    for (let at = 0; at < work.length; at++) work[at] = z[at ^ 1];
    storeExchanged(transform(work), out, 2 / z.length);
  };
}

/** @type {(length: number) => Bind} */
export const rfft = (length) => (x, out) => {
  const transform = createRealFft(length);
  const work = new Float64Array(length);
  const rows = Array.from({ length: x.length / length }, (_, row) => ({
    samples: x.subarray(row * length, (row + 1) * length),
    spectrum: out.subarray(row * (length + 2)),
  }));
  return () => {
    for (const { samples, spectrum } of rows) {
      work.set(samples);
      transform(work, spectrum);
    }
  };
};

/** @type {Bind} */
export function irfft(z, out) {
  const { length } = out;
  const transform = createFft(length / 2);
  const roots = rootsOf(length);
  const work = new Float64Array(length);
  return () => {
    work[0] = z[0] - z[length];
    work[1] = z[0] + z[length];
    for (let at = 2, mirror = length - 2; at < length; at += 2, mirror -= 2) {
      const gapRe = z[at] - z[mirror];
      const gapIm = z[at + 1] + z[mirror + 1];
      work[at] = z[at + 1] - z[mirror + 1] + gapRe * roots[at] + gapIm * roots[at + 1];
      work[at + 1] = z[at] + z[mirror] + gapRe * roots[at + 1] - gapIm * roots[at];
    }
    storeExchanged(transform(work), out, 1 / length);
  };
}

/** @type {Bind} Bluestein's way: a convolution with a chirp, by transforms of a power of two. */
export function rfftOfAnyLength(x, out) {
  const { length } = x;
  const padded = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const transform = createFft(padded);
  const roots = rootsOf(2 * length);
  const chirp = new Float64Array(2 * length);
  const work = new Float64Array(2 * padded);
  for (let k = 0; k < length; k++) {
    const root = 2 * ((k * k) % (2 * length));
    chirp.set(roots.subarray(root, root + 2), 2 * k);
    const conjugate = [roots[root] / padded, -roots[root + 1] / padded];
    for (const at of [k, (padded - k) % padded]) work.set(conjugate, 2 * at);
  }
  const filter = transform(work).slice();
  return () => {
    for (let at = 0; at < chirp.length; at++) work[at] = x[at >> 1] * chirp[at];
    const spectrum = transform(work.fill(0, chirp.length));
    for (let at = 0; at < work.length; at += 2) {
      const re = spectrum[at];
      const im = spectrum[at + 1];
      work[at] = re * filter[at + 1] + im * filter[at];
      work[at + 1] = re * filter[at] - im * filter[at + 1];
    }
    const exchanged = transform(work);
    for (let at = 0; at < out.length; at += 2) {
      out[at] = exchanged[at + 1] * chirp[at] - exchanged[at] * chirp[at + 1];
      out[at + 1] = exchanged[at + 1] * chirp[at + 1] + exchanged[at] * chirp[at];
    }
  };
}
