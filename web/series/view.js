import { LENGTH } from './signal.js';

/**
 * The stretch of the series that is shown. Neither number is rounded, so small moves add up.
 * @typedef {{ start: number, span: number }} View
 */

/**
 * Zooms in by `doublings`, and brings the point at `from` to `to`, as shares of the chart's width.
 * @typedef {{ from: number, to: number, doublings: number }} Move
 */

/** @type {View} */
export const WHOLE = { start: 0, span: LENGTH };

const LEAST_SPAN = LENGTH / 2 ** 16;

/** @type {(value: number, least: number, greatest: number) => number} */
const clamp = (value, least, greatest) => Math.min(Math.max(value, least), greatest);

/** @type {(view: View, move: Move) => View} */
export function moved(view, { from, to, doublings }) {
  const span = clamp(view.span / 2 ** doublings, LEAST_SPAN, LENGTH);
  const start = view.start + (from * view.span - to * span);
  return { start: clamp(start, 0, LENGTH - span), span };
}

/** @param {View} view */
export const zoomOf = ({ span }) => Math.log2(LENGTH / span);

/**
 * From 0 at the start of the series to 1 at its end.
 * @param {View} view
 */
export const positionOf = ({ start, span }) => (span < LENGTH ? start / (LENGTH - span) : 0.5);

/** @type {(zoom: number, position: number) => View} */
export function viewAt(zoom, position) {
  const span = LENGTH / 2 ** zoom;
  return { start: position * (LENGTH - span), span };
}
