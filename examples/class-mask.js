// A segmentation model's scores, one plane for each class, to the best class of each pixel.
import * as lw from 'lanewise';

/** @type {(scores: Float32Array, mask: Uint8Array) => void} */
export function classMask(scores, mask) {
  lw.argmax(lw.reshape(scores, [-1, mask.length]), { axis: 0, out: mask });
}

/** @type {typeof classMask} */
export function classMaskByLoop(scores, mask) {
  // A plane at a time reads the scores in order, which is faster than a pixel at a time.
  const peaks = scores.slice(0, mask.length);
  mask.fill(0);
  for (let label = 1, at = mask.length; at < scores.length; label++) {
    for (let pixel = 0; pixel < mask.length; pixel++, at++) {
      if (scores[at] > peaks[pixel]) {
        peaks[pixel] = scores[at];
        mask[pixel] = label;
      }
    }
  }
}
