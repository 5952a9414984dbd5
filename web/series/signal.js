import * as lw from '../lanewise.js';

export const LENGTH = 10_000_000;

const GAPS = [
  [2_300_000, 2_420_000],
  [7_050_000, 7_110_000],
];
const SPIKE_SPACING = 611_953;

/** A random walk, which has detail at every zoom, with one-sample spikes and gaps of NaN. */
export function makeSignal() {
  const samples = lw.arena(4 * LENGTH).alloc('float32', LENGTH);
  let seed = 12;
  let level = 0;
  let ripple = 0;
  for (let index = 0; index < LENGTH; index++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    const noise = seed / 2 ** 31;
    level = level * 0.9999995 + noise;
    ripple = ripple * 0.99 + 7 * noise;
    samples[index] = level + ripple;
  }
  for (let index = SPIKE_SPACING; index < LENGTH; index += SPIKE_SPACING) {
    samples[index] += 900 * Math.sin(index);
  }
  for (const [start, end] of GAPS) samples.fill(NaN, start, end);
  return samples;
}
