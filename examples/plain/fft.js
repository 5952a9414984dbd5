// The Fourier transform of the plain loops: Stockham passes of radix 4, 2 and 5, with every sine
// worked out ahead. Complex numbers are pairs: real, then imaginary.

/**
 * Joins `count` groups of transforms, whose elements lie `stride` numbers apart.
 * @typedef {(from: Float64Array, to: Float64Array, roots: Float64Array, count: number, stride: number) => void} Pass
 */

const [COS_1, COS_2] = [1, 2].map((k) => Math.cos((2 * Math.PI * k) / 5));
const [SIN_1, SIN_2] = [1, 2].map((k) => Math.sin((2 * Math.PI * k) / 5));

/**
 * Stores a complex number times a root of unity.
 * @type {(to: Float64Array, at: number, re: number, im: number, roots: Float64Array, root: number) => void}
 */
function turn(to, at, re, im, roots, root) {
  const cos = roots[root];
  const sin = roots[root + 1];
  to[at] = re * cos - im * sin;
  to[at + 1] = re * sin + im * cos;
}

/** @type {Pass} */
function radix2(from, to, roots, count, stride) {
  const half = count * stride;
  for (let root = 0; root < half; root += stride) {
    for (let a = root, at = 2 * root; a < root + stride; a += 2, at += 2) {
      const b = a + half;
      to[at] = from[a] + from[b];
      to[at + 1] = from[a + 1] + from[b + 1];
      turn(to, at + stride, from[a] - from[b], from[a + 1] - from[b + 1], roots, root);
    }
  }
}

/** @type {Pass} */
function radix4(from, to, roots, count, stride) {
  const quarter = count * stride;
  for (let root = 0; root < quarter; root += stride) {
    for (let a = root, at = 4 * root; a < root + stride; a += 2, at += 2) {
      const b = a + quarter;
      const c = b + quarter;
      const d = c + quarter;
      const evenRe = from[a] + from[c];
      const evenIm = from[a + 1] + from[c + 1];
      const oddRe = from[b] + from[d];
      const oddIm = from[b + 1] + from[d + 1];
      const gapRe = from[a] - from[c];
      const gapIm = from[a + 1] - from[c + 1];
      const turnedRe = from[b + 1] - from[d + 1];
      const turnedIm = from[d] - from[b];
      to[at] = evenRe + oddRe;
      to[at + 1] = evenIm + oddIm;
      turn(to, at + stride, gapRe + turnedRe, gapIm + turnedIm, roots, root);
      turn(to, at + 2 * stride, evenRe - oddRe, evenIm - oddIm, roots, 2 * root);
      turn(to, at + 3 * stride, gapRe - turnedRe, gapIm - turnedIm, roots, 3 * root);
    }
  }
}

/** @type {Pass} */
function radix5(from, to, roots, count, stride) {
  const fifth = count * stride;
  for (let root = 0; root < fifth; root += stride) {
    for (let a = root, at = 5 * root; a < root + stride; a += 2, at += 2) {
      const b = a + fifth;
      const c = b + fifth;
      const d = c + fifth;
      const e = d + fifth;
      const outerRe = from[b] + from[e];
      const outerIm = from[b + 1] + from[e + 1];
      const innerRe = from[c] + from[d];
      const innerIm = from[c + 1] + from[d + 1];
      to[at] = from[a] + outerRe + innerRe;
      to[at + 1] = from[a + 1] + outerIm + innerIm;
      // Outputs k and 5 - k share their cosine terms, and have opposite sine terms.
      for (let k = 1; k <= 2; k++) {
        const outerCos = k === 1 ? COS_1 : COS_2;
        const innerCos = k === 1 ? COS_2 : COS_1;
        const outerSin = k === 1 ? SIN_1 : SIN_2;
        const innerSin = k === 1 ? SIN_2 : -SIN_1;
        const cosRe = from[a] + outerCos * outerRe + innerCos * innerRe;
        const cosIm = from[a + 1] + outerCos * outerIm + innerCos * innerIm;
        const sinRe =
          outerSin * (from[b + 1] - from[e + 1]) + innerSin * (from[c + 1] - from[d + 1]);
        const sinIm = outerSin * (from[e] - from[b]) + innerSin * (from[d] - from[c]);
        turn(to, at + k * stride, cosRe + sinRe, cosIm + sinIm, roots, k * root);
        turn(to, at + (5 - k) * stride, cosRe - sinRe, cosIm - sinIm, roots, (5 - k) * root);
      }
    }
  }
}

/**
 * The `length` roots of unity, clockwise from 1.
 * @param {number} length
 */
export function rootsOf(length) {
  return Float64Array.from({ length: 2 * length }, (_, at) => {
    const angle = (-2 * Math.PI * (at >> 1)) / length;
    return at % 2 ? Math.sin(angle) : Math.cos(angle);
  });
}

/**
 * For a length whose only prime factors are 2 and 5. The function overwrites its argument, and its
 * result lasts until the next call.
 * @type {(length: number) => (z: Float64Array) => Float64Array}
 */
export function createFft(length) {
  const roots = rootsOf(length);
  const spare = new Float64Array(2 * length);
  return (z) => {
    let from = z;
    for (let count = length, stride = 2; count > 1;) {
      const radix = count % 4 === 0 ? 4 : count % 2 === 0 ? 2 : 5;
      const pass = radix === 4 ? radix4 : radix === 2 ? radix2 : radix5;
      const to = from === z ? spare : z;
      count /= radix;
      pass(from, to, roots, count, stride);
      stride *= radix;
      from = to;
    }
    return from;
  };
}

/**
 * For real data of even length, which it transforms as half as many complex numbers. The function
 * overwrites `x`.
 * @type {(length: number) => (x: Float64Array, spectrum: Float32Array) => void}
 */
export function createRealFft(length) {
  const fft = createFft(length / 2);
  const roots = rootsOf(length);
  return (x, spectrum) => {
    const z = fft(x);
    spectrum[0] = z[0] + z[1];
    spectrum[length] = z[0] - z[1];
    spectrum[1] = spectrum[length + 1] = 0;
    for (let at = 2, mirror = length - 2; at <= mirror; at += 2, mirror -= 2) {
      const evenRe = (z[at] + z[mirror]) / 2;
      const evenIm = (z[at + 1] - z[mirror + 1]) / 2;
      const oddRe = (z[at + 1] + z[mirror + 1]) / 2;
      const oddIm = (z[mirror] - z[at]) / 2;
      const re = oddRe * roots[at] - oddIm * roots[at + 1];
      const im = oddRe * roots[at + 1] + oddIm * roots[at];
      spectrum[at] = evenRe + re;
      spectrum[at + 1] = im + evenIm;
      spectrum[mirror] = evenRe - re;
      spectrum[mirror + 1] = im - evenIm;
    }
  };
}
