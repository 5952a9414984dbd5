// A transformer's layer norm: each row gets a mean of 0 and a variance of 1, then a gain and a bias.
import * as lw from 'lanewise';

export const EPSILON = 1e-5;

// With keepDims, each row's mean and variance broadcast back over that row.
const normalise = lw.fuse((x, gain, bias) => {
  const eachRow = { axis: -1, keepDims: true };
  const scale = lw.rsqrt(lw.add(lw.variance(x, eachRow), EPSILON));
  const scores = lw.mul(lw.sub(x, lw.mean(x, eachRow)), scale);
  return lw.mulAdd(scores, gain, bias);
});

/**
 * A row is as long as `gain`. `out` may be `rows`.
 * @type {(rows: Float32Array, gain: Float32Array, bias: Float32Array, out: Float32Array) => void}
 */
export function layerNorm(rows, gain, bias, out) {
  normalise(lw.reshape(rows, [-1, gain.length]), gain, bias, { out });
}

/** @type {typeof layerNorm} */
export function layerNormByLoop(rows, gain, bias, out) {
  const width = gain.length;
  for (let start = 0; start < rows.length; start += width) {
    let total = 0;
    for (let column = 0; column < width; column++) total += rows[start + column];
    const mean = total / width;
    let squares = 0;
    for (let column = 0; column < width; column++) {
      const deviation = rows[start + column] - mean;
      squares += deviation * deviation;
    }
    const scale = 1 / Math.sqrt(squares / width + EPSILON);
    for (let column = 0; column < width; column++) {
      out[start + column] = (rows[start + column] - mean) * scale * gain[column] + bias[column];
    }
  }
}
