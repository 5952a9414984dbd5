import { createContext } from '../page/canvas.js';

export const LONGEST_SIDE = 1600;

/** @typedef {ImageBitmap | HTMLImageElement} Picture */

/**
 * Only an image element can read an SVG. The rest are decoded off the page's thread.
 * @param {File} file
 * @returns {Promise<Picture>}
 */
export async function decode(file) {
  if (file.type !== 'image/svg+xml') return createImageBitmap(file);
  const drawing = new Image();
  drawing.src = URL.createObjectURL(file);
  await drawing.decode().finally(() => URL.revokeObjectURL(drawing.src));
  return drawing;
}

/**
 * A large picture is scaled down. A drawing is sharp at any size, so a small one is scaled up too.
 * @param {Picture} picture
 */
export function pixelsOf(picture) {
  const fit = LONGEST_SIDE / Math.max(picture.width, picture.height);
  const scale = picture instanceof ImageBitmap ? Math.min(fit, 1) : fit;
  const width = Math.max(Math.round(picture.width * scale), 1);
  const height = Math.max(Math.round(picture.height * scale), 1);
  const context = createContext(width, height);
  context.imageSmoothingQuality = 'medium';
  context.drawImage(picture, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}
