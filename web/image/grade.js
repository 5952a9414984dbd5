/** @import { Tensor } from 'lanewise' */
import * as lw from '../lanewise.js';

/** @typedef {{ exposure: number, warmth: number, contrast: number, vignette: number }} Settings */

/**
 * @typedef {object} Frame
 * @property {Tensor<Uint8ClampedArray>} source Of shape [pixels, 4].
 * @property {Tensor<Float32Array>} falloff Of shape [pixels, 1]: 0 at the centre, 1 at the corners.
 * @property {Tensor<Uint8ClampedArray>} graded
 * @property {ImageData} image Over the same memory as `graded`.
 */

const OPAQUE = [0, 0, 0, 255];

// #region shown
const pipeline = lw.fuse((pixels, gain, falloff, vignette, contrast, range, opaque) => {
  const light = lw.mul(lw.mul(pixels, gain), lw.sub(1, lw.mul(falloff, vignette)));
  const curve = lw.tanh(lw.mul(lw.sub(light, 0.5), contrast));
  return lw.maximum(lw.mulAdd(curve, range, 127.5), opaque); // Rounds and saturates into `out`.
});

export const channelStatistics = lw.fuse((pixels) => [
  lw.min(pixels, { axis: 0 }),
  lw.mean(pixels, { axis: 0 }),
  lw.max(pixels, { axis: 0 }),
]);
// #endregion

/** @param {Settings} settings */
function coefficients({ exposure, warmth, contrast }) {
  const gain = [0.4, 0, -0.4, 0].map((tint) => 2 ** (exposure + tint * warmth) / 255);
  return { gain, range: 127.5 / Math.tanh(contrast / 2) };
}

/** @type {(frame: Frame, settings: Settings) => void} */
export function grade({ source, falloff, graded }, settings) {
  const { gain, range } = coefficients(settings);
  const { vignette, contrast } = settings;
  pipeline(source, gain, falloff, vignette, contrast, range, OPAQUE, { out: graded });
}

/**
 * The same formula as one plain loop.
 * @type {(frame: Frame, settings: Settings) => void}
 */
export function gradePlainly(frame, settings) {
  const { gain, range } = coefficients(settings);
  const { vignette, contrast } = settings;
  const source = frame.source.data;
  const falloff = frame.falloff.data;
  const graded = frame.graded.data;
  for (let pixel = 0; pixel < falloff.length; pixel++) {
    const shade = 1 - falloff[pixel] * vignette;
    for (let channel = 0; channel < 3; channel++) {
      const light = source[4 * pixel + channel] * gain[channel] * shade;
      graded[4 * pixel + channel] = Math.tanh((light - 0.5) * contrast) * range + 127.5;
    }
    graded[4 * pixel + 3] = 255;
  }
}
