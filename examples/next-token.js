// A language model's logits to probabilities, and the likeliest token.
import * as lw from 'lanewise';

/** @type {(logits: Float32Array, probabilities: Float32Array) => number} */
export function nextToken(logits, probabilities) {
  lw.softmax(logits, { out: probabilities });
  return lw.argmax(logits);
}

/** @type {typeof nextToken} */
export function nextTokenByLoop(logits, probabilities) {
  let best = 0;
  let peak = -Infinity;
  for (let token = 0; token < logits.length; token++) {
    if (logits[token] > peak) {
      peak = logits[token];
      best = token;
    }
  }
  let total = 0;
  for (let token = 0; token < logits.length; token++) {
    total += probabilities[token] = Math.exp(logits[token] - peak);
  }
  const scale = 1 / total;
  for (let token = 0; token < logits.length; token++) probabilities[token] *= scale;
  return best;
}
