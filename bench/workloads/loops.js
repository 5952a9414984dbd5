// The loops that a careful programmer would write instead. Each sees one class of array. Those that
// take a maximum use Math.abs, since Math.max branches and is several times slower on random data.

/** @typedef {(x: Float32Array, out: Float32Array) => void} Unary */
/** @typedef {(a: Float32Array, b: Float32Array, out: Float32Array) => void} Binary */

/** @type {Binary} */
export function add(a, b, out) {
  for (let i = 0; i < out.length; i++) out[i] = a[i] + b[i];
}

/** @type {Binary} */
export function maximum(a, b, out) {
  for (let i = 0; i < out.length; i++) out[i] = (a[i] + b[i] + Math.abs(a[i] - b[i])) * 0.5;
}

/** @type {Binary} */
export function divRelu(a, b, out) {
  for (let i = 0; i < out.length; i++) {
    const quotient = a[i] / b[i];
    out[i] = (quotient + Math.abs(quotient)) * 0.5;
  }
}

/** @type {(a: Float32Array, b: Float32Array, c: Float32Array, out: Float32Array) => void} */
export function chain(a, b, c, out) {
  for (let i = 0; i < out.length; i++) {
    const value = (a[i] - b[i]) * c[i] + 0.5;
    out[i] = (value + Math.abs(value)) * 0.5;
  }
}

/** @type {Binary} */
export function scaleRows(x, factors, out) {
  const [first, second, third] = factors;
  for (let i = 0; i < out.length; i += 3) {
    out[i] = x[i] * first;
    out[i + 1] = x[i + 1] * second;
    out[i + 2] = x[i + 2] * third;
  }
}

/** @type {Unary} */
export function exp(x, out) {
  for (let i = 0; i < out.length; i++) out[i] = Math.exp(x[i]);
}

/** @type {Unary} */
export function sigmoid(x, out) {
  for (let i = 0; i < out.length; i++) out[i] = 1 / (1 + Math.exp(-x[i]));
}

/** @type {Unary} */
export function logSoftmax(x, out) {
  let peak = -Infinity;
  for (let i = 0; i < x.length; i++) if (x[i] > peak) peak = x[i];
  let total = 0;
  for (let i = 0; i < x.length; i++) total += Math.exp(x[i] - peak);
  const shift = peak + Math.log(total);
  for (let i = 0; i < x.length; i++) out[i] = x[i] - shift;
}

/** @type {Unary} */
export function std(x, out) {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i];
  const mean = total / x.length;
  let squares = 0;
  for (let i = 0; i < x.length; i++) squares += (x[i] - mean) * (x[i] - mean);
  out[0] = Math.sqrt(squares / x.length);
}

/** @type {Unary} */
export function sum(x, out) {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i];
  out[0] = total;
}

/** @type {Unary} */
export function sumColumns(x, out) {
  let first = 0;
  let second = 0;
  let third = 0;
  for (let i = 0; i < x.length; i += 3) {
    first += x[i];
    second += x[i + 1];
    third += x[i + 2];
  }
  out[0] = first;
  out[1] = second;
  out[2] = third;
}

/** @type {Unary} */
export function max(x, out) {
  let peak = -Infinity;
  for (let i = 0; i < x.length; i++) if (x[i] > peak) peak = x[i];
  out[0] = peak;
}

/** @type {(x: Float32Array, out: Int32Array) => void} */
export function argmax(x, out) {
  let best = 0;
  let peak = -Infinity;
  for (let i = 0; i < x.length; i++) {
    if (x[i] > peak) {
      peak = x[i];
      best = i;
    }
  }
  out[0] = best;
}

/** @type {Binary} */
export function dot(a, b, out) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  out[0] = total;
}

/** @type {(x: Int16Array, out: Float32Array) => void} */
export function cast(x, out) {
  out.set(x);
}

/** @type {(a: Int16Array, b: Int16Array, out: Int16Array) => void} */
export function qmul(a, b, out) {
  for (let i = 0; i < out.length; i++) out[i] = Math.min((a[i] * b[i] + 16384) >> 15, 32767);
}

/** @type {(x: Uint32Array, out: Uint32Array) => void} */
export function popcount(x, out) {
  for (let i = 0; i < out.length; i++) {
    const pairs = x[i] - ((x[i] >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    out[i] = Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
}
