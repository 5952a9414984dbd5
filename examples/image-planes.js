// RGBA pixels to the three normalised float planes that an image model takes.
import * as lw from 'lanewise';

const MEAN = [0.485, 0.456, 0.406];
const DEVIATION = [0.229, 0.224, 0.225];
export const SCALE = Float32Array.from(DEVIATION, (deviation) => 1 / (255 * deviation));
export const SHIFT = Float32Array.from(MEAN, (mean, channel) => -mean / DEVIATION[channel]);

/** @type {(rgba: Uint8ClampedArray, planes: Float32Array) => void} */
export function toPlanes(rgba, planes) {
  // The view leaves out alpha and puts the channels first. Pixels count as float32.
  const channels = { data: rgba, shape: [3, rgba.length / 4], stride: [1, 4] };
  lw.mulAdd(channels, lw.tensor(SCALE, [3, 1]), lw.tensor(SHIFT, [3, 1]), { out: planes });
}

/** @type {typeof toPlanes} */
export function toPlanesByLoop(rgba, planes) {
  const count = rgba.length / 4;
  const [redScale, greenScale, blueScale] = SCALE;
  const [redShift, greenShift, blueShift] = SHIFT;
  for (let pixel = 0; pixel < count; pixel++) {
    planes[pixel] = rgba[4 * pixel] * redScale + redShift;
    planes[count + pixel] = rgba[4 * pixel + 1] * greenScale + greenShift;
    planes[2 * count + pixel] = rgba[4 * pixel + 2] * blueScale + blueShift;
  }
}
