// A small network's forward pass on a batch: dense layers with ReLU between them, then softmax.
import * as lw from 'lanewise';
import { nextTokenByLoop } from './next-token.js';

/** @typedef {{ weights: Float32Array, bias: Float32Array }} Layer A row of weights for each input. */

/** @param {Layer} layer */
const matrixOf = ({ weights, bias }) => lw.tensor(weights, [-1, bias.length]);

/**
 * `probabilities` receives a row for each row of `batch`.
 * @type {(batch: Float32Array, layers: Layer[], probabilities: Float32Array) => void}
 */
export function classify(batch, layers, probabilities) {
  let values = lw.tensor(batch, [-1, matrixOf(layers[0]).shape[0]]);
  for (const layer of layers) {
    const activation = layer === layers.at(-1) ? undefined : 'relu';
    values = lw.matmul(values, matrixOf(layer), { bias: layer.bias, activation });
  }
  lw.softmax(values, { out: probabilities });
}

/** @type {(values: Float32Array, layer: Layer) => Float32Array} */
function denseByLoop(values, { weights, bias }) {
  const width = bias.length;
  const depth = weights.length / width;
  const sums = new Float32Array((values.length / depth) * width);
  for (let from = 0, to = 0; to < sums.length; from += depth, to += width) {
    sums.set(bias, to);
    // Four inputs at a time save most loads and stores of the sums.
    let input = from;
    let row = 0;
    for (; input + 4 <= from + depth; input += 4, row += 4 * width) {
      const a = values[input];
      const b = values[input + 1];
      const c = values[input + 2];
      const d = values[input + 3];
      for (let unit = to, at = row; unit < to + width; unit++, at++) {
        const half = a * weights[at] + b * weights[at + width];
        sums[unit] += half + c * weights[at + 2 * width] + d * weights[at + 3 * width];
      }
    }
    for (; input < from + depth; input++) {
      for (let unit = to; unit < to + width; unit++) sums[unit] += values[input] * weights[row++];
    }
  }
  return sums;
}

/** @type {typeof classify} */
export function classifyByLoop(batch, layers, probabilities) {
  let values = batch;
  for (const layer of layers) {
    values = denseByLoop(values, layer);
    if (layer === layers.at(-1)) break;
    for (let at = 0; at < values.length; at++) if (values[at] < 0) values[at] = 0;
  }
  const classes = layers[layers.length - 1].bias.length;
  for (let at = 0; at < values.length; at += classes) {
    nextTokenByLoop(values.subarray(at, at + classes), probabilities.subarray(at, at + classes));
  }
}
