// A camera's RGBA frame to an image model's input: three square planes, resized and normalised.
import * as lw from 'lanewise';
import { SCALE, SHIFT } from './image-planes.js';

/** @typedef {{ data: Uint8ClampedArray, width: number, height: number }} Frame An ImageData is one. */

/**
 * Returns a function to call for each frame, which fills `planes`.
 * @type {(side: number, planes: Float32Array) => (frame: Frame) => void}
 */
export function createModelInput(side, planes) {
  // Only the small image is ever float32. Allocating it for each frame would double the time.
  const small = lw.tensor(new Float32Array(side * side * 4), [side, side, 4]);
  const colours = lw.transpose(lw.slice(small, 2, 0, 3), [2, 0, 1]);
  const [scale, shift] = [SCALE, SHIFT].map((values) => lw.tensor(values, [3, 1, 1]));
  return ({ data, width, height }) => {
    lw.resize(lw.tensor(data, [height, width, 4]), [side, side], { out: small });
    lw.mulAdd(colours, scale, shift, { out: planes });
  };
}

/**
 * Where the centre of an output falls, in an axis of `length` pixels.
 * @type {(index: number, side: number, length: number) => number}
 */
const sourceOf = (index, side, length) =>
  Math.min(Math.max(((index + 0.5) * length) / side - 0.5, 0), length - 1);

/** @type {(frame: Frame, side: number, planes: Float32Array) => void} */
function fillPlanes({ data, width, height }, side, planes) {
  const columns = Float64Array.from({ length: side }, (_, at) => sourceOf(at, side, width));
  for (let row = 0; row < side; row++) {
    const y = sourceOf(row, side, height);
    const down = y - Math.floor(y);
    const above = 4 * width * Math.floor(y);
    const below = 4 * width * Math.ceil(y);
    for (let column = 0; column < side; column++) {
      const x = columns[column];
      const across = x - Math.floor(x);
      for (let colour = 0; colour < 3; colour++) {
        const left = 4 * Math.floor(x) + colour;
        const right = 4 * Math.ceil(x) + colour;
        const top = data[above + left] + across * (data[above + right] - data[above + left]);
        const bottom = data[below + left] + across * (data[below + right] - data[below + left]);
        const level = top + down * (bottom - top);
        planes[(colour * side + row) * side + column] = level * SCALE[colour] + SHIFT[colour];
      }
    }
  }
}

/** @type {typeof createModelInput} */
export const createModelInputByLoop = (side, planes) => (frame) => fillPlanes(frame, side, planes);
