// A query on a table of taxi trips, which is stored as a typed array for each column:
//   SELECT hour, AVG(minutes) FROM trips WHERE metres >= low AND metres < high GROUP BY hour
import * as lw from 'lanewise';

/** @typedef {{ hour: Uint8Array, metres: Uint16Array, minutes: Float32Array }} Trips */

// #region lanewise
const isBetween = lw.fuse((x, low, high) =>
  lw.bitwiseAnd(lw.greaterEqual(x, low), lw.less(x, high)),
);

/**
 * `means` has an element for each hour. One with no such trip gets NaN.
 * @type {(trips: Trips, low: number, high: number, means: Float64Array) => void}
 */
export function meanMinutes({ hour, metres, minutes }, low, high, means) {
  const isChosen = isBetween(metres, low, high);
  const groups = lw.compress(isChosen, hour);
  const counts = lw.bincount(groups, { length: means.length });
  lw.bincount(groups, { weights: lw.compress(isChosen, minutes), out: means });
  lw.div(means, lw.cast(counts, 'float64'), { out: means });
}
// #endregion

// #region plain
/** @type {typeof meanMinutes} */
export function meanMinutesByLoop({ hour, metres, minutes }, low, high, means) {
  const counts = new Int32Array(means.length);
  means.fill(0);
  for (let row = 0; row < metres.length; row++) {
    // Faster than &&, which gives the CPU two branches to guess.
    if (+(metres[row] >= low) & +(metres[row] < high)) {
      counts[hour[row]]++;
      means[hour[row]] += minutes[row];
    }
  }
  for (let at = 0; at < means.length; at++) means[at] /= counts[at];
}
// #endregion
