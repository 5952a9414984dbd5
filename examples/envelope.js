// The lowest and highest value in each pixel column of a chart. NaN marks a gap in the series.
import * as lw from 'lanewise';

const extremes = lw.fuse((buckets) => [
  lw.min(buckets, { axis: 1, skipNaN: true }),
  lw.max(buckets, { axis: 1, skipNaN: true }),
]);

/**
 * A column that is all gap gets NaN.
 * @type {(series: Float32Array, lows: Float32Array, highs: Float32Array) => void}
 */
export function envelope(series, lows, highs) {
  extremes(lw.reshape(series, [lows.length, -1]), { out: [lows, highs] });
}

/** @type {typeof envelope} */
export function envelopeByLoop(series, lows, highs) {
  const width = series.length / lows.length;
  for (let column = 0; column < lows.length; column++) {
    let low = Infinity;
    let high = -Infinity;
    for (let index = column * width, end = index + width; index < end; index++) {
      const value = series[index];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    lows[column] = low <= high ? low : NaN;
    highs[column] = low <= high ? high : NaN;
  }
}
