/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext('2d');
  if (!context) throw new Error("This browser can't draw on a canvas");
  return context;
}

/**
 * The context of a new canvas, which is not in the page.
 * @type {(width: number, height: number) => CanvasRenderingContext2D}
 */
export const createContext = (width, height) =>
  contextOf(Object.assign(document.createElement('canvas'), { width, height }));

/**
 * Spaces colours evenly along a gradient.
 * @type {(gradient: CanvasGradient, colours: string[]) => CanvasGradient}
 */
export function withStops(gradient, colours) {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}
