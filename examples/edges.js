// The edges in a picture, by Sobel's filter: how steeply the brightness changes at each pixel.
import * as lw from 'lanewise';

// #region lanewise
const LUMA = Float32Array.of(0.299, 0.587, 0.114, 0);
const SOBEL = lw.tensor(Float32Array.of(1, 0, -1, 2, 0, -2, 1, 0, -1), [3, 3]);

const weigh = lw.fuse((pixels, weights) =>
  lw.dot(lw.cast(pixels, 'float32'), weights, { axis: -1 }),
);
const hypot = lw.fuse((x, y) => lw.sqrt(lw.add(lw.square(x), lw.square(y))));

/**
 * Returns a function to call for each frame, which gives `out` a level for each pixel. The
 * picture's border repeats outwards, so it is no edge.
 * @type {(width: number, height: number) => (rgba: Uint8ClampedArray, out: Uint8ClampedArray) => void}
 */
export function createEdgeFinder(width, height) {
  // In an arena, the planes pass from step to step without a copy.
  const arena = lw.arena(3 * (4 * width * height + 64));
  const plane = () => lw.tensor(arena.alloc('float32', width * height), [height, width]);
  const [grey, across, down] = [plane(), plane(), plane()];
  return (rgba, out) => {
    weigh(lw.tensor(rgba, [height, width, 4]), LUMA, { out: grey });
    lw.convolve(grey, SOBEL, { mode: 'same', edge: 'clamp', out: across });
    lw.convolve(grey, lw.transpose(SOBEL), { mode: 'same', edge: 'clamp', out: down });
    hypot(across, down, { out });
  };
}
// #endregion

// #region plain
/** @type {(rgba: Uint8ClampedArray, width: number, grey: Float32Array, out: Uint8ClampedArray) => void} */
function findEdges(rgba, width, grey, out) {
  const [red, green, blue] = LUMA;
  for (let to = 0, at = 0; to < grey.length; to++, at += 4) {
    grey[to] = red * rgba[at] + green * rgba[at + 1] + blue * rgba[at + 2];
  }
  for (let row = 0; row < grey.length; row += width) {
    const above = Math.max(row - width, 0);
    const below = Math.min(row + width, grey.length - width);
    for (let x = 0; x < width; x++) {
      const left = x > 0 ? x - 1 : x;
      const right = x < width - 1 ? x + 1 : x;
      const falling = grey[below + right] - grey[above + left];
      const rising = grey[above + right] - grey[below + left];
      const across = falling + rising + 2 * (grey[row + right] - grey[row + left]);
      const down = falling - rising + 2 * (grey[below + x] - grey[above + x]);
      out[row + x] = Math.sqrt(across * across + down * down);
    }
  }
}

/** @type {typeof createEdgeFinder} */
export function createEdgeFinderByLoop(width, height) {
  const grey = new Float32Array(width * height);
  return (rgba, out) => findEdges(rgba, width, grey, out);
}
// #endregion
