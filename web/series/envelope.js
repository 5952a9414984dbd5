import * as lw from '../lanewise.js';

/**
 * The least and greatest sample in each of up to `width` columns. A column of only NaN gives NaN.
 * @type {(samples: Float32Array, start: number, span: number, width: number) => { lows: Float32Array, highs: Float32Array }}
 */
export function envelope(samples, start, span, width) {
  const perColumn = Math.ceil(span / width);
  const columns = Math.floor(span / perColumn);
  // #region shown
  // A view with one row for each column of the chart. Nothing is copied.
  const view = { data: samples, offset: start, shape: [columns, perColumn] };
  const lows = lw.min(view, { axis: 1, skipNaN: true });
  const highs = lw.max(view, { axis: 1, skipNaN: true });
  // #endregion
  return { lows: lows.data, highs: highs.data };
}
