/** @import { Tensor } from 'lanewise' */
import * as lw from '../lanewise.js';

/**
 * With all four at 0, the picture is unchanged.
 * @typedef {{ exposure: number, warmth: number, contrast: number, vignette: number }} Settings
 */

/**
 * @typedef {object} Frame
 * @property {Tensor<Uint8ClampedArray>} source Of shape [pixels, 4].
 * @property {Tensor<Float32Array>} falloff Of shape [pixels, 1]: 0 at the centre, 1 at the corners.
 * @property {Tensor<Uint8ClampedArray>} graded
 * @property {ImageData} image Over the same memory as `graded`.
 */

const IS_ALPHA = Uint8Array.of(0, 0, 0, 1);

// #region shown
/** @param {Settings} settings */
function coefficients({ exposure, warmth, contrast }) {
  const gain = [0.4, 0, -0.4, 0].map((tint) => 2 ** (exposure + tint * warmth) / 255);
  const slope = Math.max(contrast, 0.01); // The curve tends to a straight line.
  return { gain, slope, range: 127.5 / Math.tanh(slope / 2) };
}

const pipeline = lw.fuse((pixels, gain, falloff, vignette, slope, range, isAlpha) => {
  const light = lw.mul(lw.mul(pixels, gain), lw.sub(1, lw.mul(falloff, vignette)));
  const curve = lw.tanh(lw.mul(lw.sub(light, 0.5), slope));
  return lw.where(isAlpha, pixels, lw.mulAdd(curve, range, 127.5)); // `out` rounds and saturates.
});
// #endregion

export const channelStatistics = lw.fuse((pixels) => [
  lw.min(pixels, { axis: 0 }),
  lw.mean(pixels, { axis: 0 }),
  lw.max(pixels, { axis: 0 }),
]);

/** @type {(frame: Frame, settings: Settings) => void} */
export function grade({ source, falloff, graded }, settings) {
  const { gain, slope, range } = coefficients(settings);
  pipeline(source, gain, falloff, settings.vignette, slope, range, IS_ALPHA, { out: graded });
}

/**
 * The same formula as one plain loop.
 * @param {Uint8ClampedArray} source
 * @param {Float32Array} falloff
 * @param {Settings} settings
 * @param {Uint8ClampedArray} graded
 */
export function gradePlainly(source, falloff, settings, graded) {
  const { gain, slope, range } = coefficients(settings);
  const { vignette } = settings;
  for (let pixel = 0; pixel < falloff.length; pixel++) {
    const shade = 1 - falloff[pixel] * vignette;
    for (let channel = 0; channel < 3; channel++) {
      const light = source[4 * pixel + channel] * gain[channel] * shade;
      graded[4 * pixel + channel] = Math.tanh((light - 0.5) * slope) * range + 127.5;
    }
    graded[4 * pixel + 3] = source[4 * pixel + 3];
  }
}
