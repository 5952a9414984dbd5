// A segmentation model's scores, one plane for each class, to the best class of each pixel.
import * as lw from 'lanewise';

/** @type {(scores: Float32Array, mask: Uint8Array) => void} */
export function classMask(scores, mask) {
  lw.argmax(lw.reshape(scores, [-1, mask.length]), { axis: 0, out: mask });
}

/** @type {typeof classMask} */
export function classMaskByLoop(scores, mask) {
  const pixels = mask.length;
  const classes = scores.length / pixels;
  for (let pixel = 0; pixel < pixels; pixel++) {
    let best = 0;
    let peak = scores[pixel];
    for (let label = 1; label < classes; label++) {
      const score = scores[label * pixels + pixel];
      if (score > peak) {
        peak = score;
        best = label;
      }
    }
    mask[pixel] = best;
  }
}
