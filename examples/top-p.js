// Draws a language model's next token from the fewest likeliest ones whose probabilities reach p.
import * as lw from 'lanewise';
import { nextTokenByLoop } from './next-token.js';

/**
 * Tokens below this total less than 1 - p, so none is among those, and they need no sorting.
 * @type {(p: number, count: number) => number}
 */
const cutoffFor = (p, count) => (1 - p) / count;

/**
 * `p` is above 0 and at most 1. `random` is from 0 up to 1.
 * @type {(logits: Float32Array, p: number, random: number) => number}
 */
export function sampleTopP(logits, p, random) {
  const probabilities = lw.softmax(logits);
  const tokens = lw.nonzero(lw.greaterEqual(probabilities, cutoffFor(p, logits.length)));
  const chances = lw.take(probabilities, tokens);
  const order = lw.argsort(chances, { descending: true });
  const totals = lw.cumsum(lw.take(chances, order));
  // Rounding may leave even the last total short of p.
  const last = Math.min(lw.sum(lw.less(totals, p)), totals.length - 1);
  return tokens[order[lw.sum(lw.less(totals, random * totals[last]))]];
}

/** @type {typeof sampleTopP} */
export function sampleTopPByLoop(logits, p, random) {
  const probabilities = new Float32Array(logits.length);
  nextTokenByLoop(logits, probabilities);
  const cutoff = cutoffFor(p, logits.length);
  const tokens = [];
  for (let token = 0; token < logits.length; token++) {
    if (probabilities[token] >= cutoff) tokens.push(token);
  }
  tokens.sort((a, b) => probabilities[b] - probabilities[a]);
  let kept = 0;
  let total = 0;
  while (total < p && kept < tokens.length) total += probabilities[tokens[kept++]];
  let left = random * total;
  for (let rank = 0; rank < kept - 1; rank++) {
    left -= probabilities[tokens[rank]];
    if (left <= 0) return tokens[rank];
  }
  return tokens[kept - 1];
}
