/** @import { Move } from './view.js' */
import { shareAt } from './chart.js';

/** @typedef {(move: Move) => boolean} Steer Makes a move, and says whether the view changed. */

const WHEEL_PIXELS_PER_DOUBLING = 200;

/** @type {(doublings: number) => Move} */
const zoom = (doublings) => ({ from: 0.5, to: 0.5, doublings });

/** @type {Record<string, Move | undefined>} */
const KEYS = {
  ArrowLeft: { from: 0, to: 0.1, doublings: 0 },
  ArrowRight: { from: 0.1, to: 0, doublings: 0 },
  ArrowUp: zoom(0.5),
  ArrowDown: zoom(-0.5),
  '+': zoom(0.5),
  '=': zoom(0.5),
  '-': zoom(-0.5),
  Home: zoom(-Infinity),
};

/**
 * One pointer pans, and two pinch as well.
 * @type {(canvas: HTMLCanvasElement, steer: Steer) => void}
 */
function followPointers(canvas, steer) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();

  function grip() {
    const [first, second = first] = held.values();
    const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    const centre = shareAt(canvas, (first.clientX + second.clientX) / 2);
    return { centre, spread: Math.max(spread, 1) };
  }

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!held.has(event.pointerId)) return;
    const before = grip();
    held.set(event.pointerId, event);
    const { centre, spread } = grip();
    steer({ from: before.centre, to: centre, doublings: Math.log2(spread / before.spread) });
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
    canvas.addEventListener(type, ({ pointerId }) => held.delete(pointerId));
  }
}

/**
 * The page keeps the wheel until the chart is selected, and gets it back at the chart's limits.
 * @type {(canvas: HTMLCanvasElement, steer: Steer) => void}
 */
function followWheel(canvas, steer) {
  canvas.addEventListener('wheel', (event) => {
    const { clientX, deltaX, deltaY, ctrlKey: isTrackpadPinch } = event;
    if (document.activeElement !== canvas && !isTrackpadPinch) return;
    const from = shareAt(canvas, clientX);
    // A trackpad strays sideways, and that pan would keep the wheel at the zoom's limit.
    const hasMoved =
      Math.abs(deltaX) > Math.abs(deltaY)
        ? steer({ from, to: shareAt(canvas, clientX - deltaX), doublings: 0 })
        : steer({ from, to: from, doublings: -deltaY / WHEEL_PIXELS_PER_DOUBLING });
    if (hasMoved || isTrackpadPinch) event.preventDefault();
  });
}

/** @type {(canvas: HTMLCanvasElement, steer: Steer) => void} */
export function followGestures(canvas, steer) {
  followPointers(canvas, steer);
  followWheel(canvas, steer);
  canvas.addEventListener('keydown', (event) => {
    const move = KEYS[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    steer(move);
  });
}
