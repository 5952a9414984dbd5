// The canvases and controls that the jobs make their pictures from.
import { createContext, withStops } from '../../page/canvas.js';
import { element } from '../../page/dom.js';

/**
 * A canvas, its pixels, and a function that shows them.
 * @param {number} width
 * @param {number} height
 * @param {string} label For those who can't see it.
 */
export function createPicture(width, height, label) {
  const context = createContext(width, height);
  const canvas = Object.assign(context.canvas, { role: 'img', ariaLabel: label });
  const image = context.createImageData(width, height);
  return { canvas, pixels: image.data, paint: () => context.putImageData(image, 0, 0) };
}

/**
 * Paints each level in a colour from a gradient, which runs from 0 to 255.
 * @type {(levels: Uint8ClampedArray, stops: string[], pixels: Uint8ClampedArray) => void}
 */
export function colourIn(levels, stops, pixels) {
  const context = createContext(256, 1);
  context.fillStyle = withStops(context.createLinearGradient(0, 0, 256, 0), stops);
  context.fillRect(0, 0, 256, 1);
  const palette = new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer);
  const words = new Uint32Array(pixels.buffer);
  for (let at = 0; at < levels.length; at++) words[at] = palette[levels[at]];
}

/** @type {(className: string, text: string, onPress: () => void) => HTMLElement} */
export function createButton(className, text, onPress) {
  const button = element('button', className, text);
  button.addEventListener('click', onPress);
  return button;
}

/**
 * A slider from 0 to `max`. `draw` gets each of its values, the first too, and returns the caption.
 * @param {string} name
 * @param {{ max: number, value: number, step?: number | 'any' }} range
 * @param {(value: number) => string} draw
 */
export function createSlider(name, { max, value, step = 1 }, draw) {
  const input = document.createElement('input');
  Object.assign(input, { type: 'range', autocomplete: 'off', max, step, value });
  const output = Object.assign(document.createElement('output'), { ariaHidden: 'true' });
  const update = () => (input.ariaValueText = output.value = draw(input.valueAsNumber));
  input.addEventListener('input', update);
  update();
  return {
    label: element('label', 'slider', element('span', '', name), input, output),
    /** @param {number} to */
    move(to) {
      input.valueAsNumber = to;
      update();
    },
  };
}

/**
 * Tells `listener` where a drag is, and how far it has just moved, in widths of the element.
 * @type {(target: HTMLElement, listener: (position: number, change: number) => void) => void}
 */
export function onDrag(target, listener) {
  let last = 0;
  /** @param {PointerEvent} event */
  function positionOf({ clientX }) {
    const { left, width } = target.getBoundingClientRect();
    return (clientX - left) / width;
  }
  target.classList.add('draggable');
  target.addEventListener('pointerdown', (event) => {
    target.setPointerCapture(event.pointerId);
    last = positionOf(event);
  });
  target.addEventListener('pointermove', (event) => {
    if (!target.hasPointerCapture(event.pointerId)) return;
    const position = positionOf(event);
    listener(position, position - last);
    last = position;
  });
}
