// 16 kHz audio to the log-mel spectrogram that a speech model takes: 25 ms frames, 10 ms apart.
import * as lw from 'lanewise';
import { createRealFft } from './plain/fft.js';

export const FRAME = 400;
export const STEP = 160;
export const BANDS = 80;
const BINS = FRAME / 2 + 1;
const HERTZ_PER_BIN = 16_000 / FRAME;
const SILENCE = 1e-10;

const HANN = Float32Array.from({ length: FRAME }, (_, at) => Math.sin((Math.PI * at) / FRAME) ** 2);

/** In bins, and evenly spaced in mels. A band rises from one to the next, and falls to a third. */
const CORNERS = Array.from({ length: BANDS + 2 }, (_, at) => {
  const knee = 700 / HERTZ_PER_BIN;
  return knee * ((1 + (BINS - 1) / knee) ** (at / (BANDS + 1)) - 1);
});

/** A row of weights for each band, which total 1. */
const FILTERS = new Float32Array(BANDS * BINS);
for (let band = 0; band < BANDS; band++) {
  const [low, peak, high] = CORNERS.slice(band);
  const weights = Array.from({ length: BINS }, (_, bin) =>
    Math.max(0, Math.min((bin - low) / (peak - low), (high - bin) / (high - peak))),
  );
  const total = weights.reduce((a, b) => a + b);
  weights.forEach((weight, bin) => (FILTERS[band * BINS + bin] = weight / total));
}

// #region lanewise
/**
 * `out` receives a row of BANDS for each whole frame.
 * @type {(samples: Float32Array, out: Float32Array) => void}
 */
export function logMel(samples, out) {
  // The frames overlap, and are only a view of the samples.
  const spectra = lw.rfft(lw.windows(samples, FRAME, { step: STEP }), { window: HANN });
  const powers = lw.sumSquares(spectra, { axis: -1 });
  const filters = lw.transpose(lw.tensor(FILTERS, [BANDS, BINS]));
  lw.matmul(powers, filters, { activation: [SILENCE, Infinity], out });
  lw.log10(out, { out });
}
// #endregion

// #region plain
// A real FFT of radix 4, 2 and 5, with its sines worked out ahead.
const transform = createRealFft(FRAME);

/** @type {typeof logMel} */
export function logMelByLoop(samples, out) {
  const frame = new Float64Array(FRAME);
  const spectrum = new Float32Array(2 * BINS);
  const powers = new Float64Array(BINS);
  for (let row = 0; row * BANDS < out.length; row++) {
    for (let at = 0; at < FRAME; at++) frame[at] = samples[row * STEP + at] * HANN[at];
    transform(frame, spectrum);
    for (let bin = 0; bin < BINS; bin++) {
      powers[bin] = spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
    }
    for (let band = 0; band < BANDS; band++) {
      const end = Math.min(Math.ceil(CORNERS[band + 2]), BINS);
      let energy = 0;
      for (let bin = Math.ceil(CORNERS[band]); bin < end; bin++) {
        energy += powers[bin] * FILTERS[band * BINS + bin];
      }
      out[row * BANDS + band] = Math.log10(Math.max(energy, SILENCE));
    }
  }
}
// #endregion
