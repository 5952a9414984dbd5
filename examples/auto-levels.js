// Stretches a dull photo's contrast, so that its 1st percentile is black and its 99th is white.
import * as lw from 'lanewise';

// #region lanewise
const PERCENTILES = [0.01, 0.99];

/** @param {Uint8ClampedArray} rgba */
const pixelsOf = (rgba) => lw.tensor(rgba, [-1, 4]);

const stretch = lw.fuse((red, green, blue, alpha, black, gain) => [
  ...[red, green, blue].map((level) => lw.mul(lw.sub(level, black), gain)),
  alpha,
]);

/**
 * The three colours share one stretch, so greys stay grey. `out` may be `rgba`.
 * @type {(rgba: Uint8ClampedArray, out: Uint8ClampedArray) => void}
 */
export function autoLevels(rgba, out) {
  const colours = lw.slice(pixelsOf(rgba), 1, 0, 3);
  const [black, white] = lw.quantile(colours, PERCENTILES).data;
  const [red, green, blue, alpha] = lw.unstack(pixelsOf(rgba), 1);
  const gain = 255 / Math.max(white - black, 1);
  stretch(red, green, blue, alpha, black, gain, { out: lw.unstack(pixelsOf(out), 1) });
}
// #endregion

// #region plain
/** @type {(counts: Int32Array, rank: number) => number} */
function levelAt(counts, rank) {
  let level = 0;
  for (let seen = counts[0]; seen <= rank && level < 255; seen += counts[level]) level++;
  return level;
}

/** @type {typeof autoLevels} */
export function autoLevelsByLoop(rgba, out) {
  const counts = new Int32Array(256);
  for (let at = 0; at < rgba.length; at += 4) {
    counts[rgba[at]]++;
    counts[rgba[at + 1]]++;
    counts[rgba[at + 2]]++;
  }
  const [black, white] = PERCENTILES.map((share) => {
    const rank = share * (0.75 * rgba.length - 1);
    const below = levelAt(counts, Math.floor(rank));
    return below + (rank % 1) * (levelAt(counts, Math.ceil(rank)) - below);
  });
  const gain = 255 / Math.max(white - black, 1);
  const table = Uint8ClampedArray.from(counts, (_, level) => (level - black) * gain);
  for (let at = 0; at < rgba.length; at += 4) {
    out[at] = table[rgba[at]];
    out[at + 1] = table[rgba[at + 1]];
    out[at + 2] = table[rgba[at + 2]];
    out[at + 3] = rgba[at + 3];
  }
}
// #endregion
