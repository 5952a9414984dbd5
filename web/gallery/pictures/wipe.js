/** @import { View } from '../job.js' */
import { HEIGHT, WIDTH } from '../data/scenes.js';
import { element } from '../../page/dom.js';
import { createPicture, createSlider, onDrag } from './parts.js';

/**
 * Shows a scene and what a job made of it, on the two sides of a divider that can be moved.
 * @type {(view: View, scene: Uint8ClampedArray, label: string, fill: (pixels: Uint8ClampedArray) => void) => void}
 */
export function showWipe({ stage, knobs }, scene, label, fill) {
  const before = createPicture(WIDTH, HEIGHT, 'The original picture');
  const after = createPicture(WIDTH, HEIGHT, label);
  before.pixels.set(scene);
  fill(after.pixels);
  before.paint();
  after.paint();
  const wipe = element(
    'div',
    'wipe',
    element('div', 'before', before.canvas, element('span', 'tag', 'Before')),
    element('div', 'after', after.canvas, element('span', 'tag', 'After')),
  );
  const { label: slider, move } = createSlider('Divider', { max: 100, value: 42 }, (percent) => {
    wipe.style.setProperty('--divider', `${percent}%`);
    return `${percent}%`;
  });
  onDrag(wipe, (position) => move(100 * position));
  stage.append(wipe);
  knobs.append(slider);
}
