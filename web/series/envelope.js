import * as lw from '../lanewise.js';

/** @typedef {{ lows: Float32Array, highs: Float32Array, perColumn: number }} Envelope */

/**
 * The least and greatest point in each of up to `width` columns. A column of only NaN gives NaN.
 * @type {(points: Float32Array, width: number) => Envelope}
 */
export function envelope(points, width) {
  // #region shown
  // Views with a row for each column of the chart. The last may be shorter. Nothing is copied.
  const perColumn = Math.ceil(points.length / width);
  const full = Math.ceil(points.length / perColumn) - 1;
  const parts = [
    lw.tensor(points.subarray(0, full * perColumn), [full, perColumn]),
    lw.tensor(points.subarray(full * perColumn), [1, -1]),
  ];
  const lows = lw.concat(parts.map((rows) => lw.min(rows, { axis: 1, skipNaN: true })));
  const highs = lw.concat(parts.map((rows) => lw.max(rows, { axis: 1, skipNaN: true })));
  // #endregion
  return { lows: lows.data, highs: highs.data, perColumn };
}
