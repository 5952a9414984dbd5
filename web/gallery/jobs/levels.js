/** @import { Job } from '../job.js' */
import { HEIGHT, WIDTH, paintHazyValley } from '../data/scenes.js';
import { showWipe } from '../pictures/wipe.js';

/** @type {Job} */
export default {
  field: 'Photography',
  title: 'Lift the haze',
  summary:
    'Auto-levels finds the darkest and brightest 1% of a dull drawing, and stretches them to black and white.',
  work: `One frame of ${WIDTH} × ${HEIGHT} pixels`,
  file: 'auto-levels.js',
  name: 'autoLevels',
  inputs: () => [paintHazyValley()],
  output: () => new Uint8ClampedArray(4 * WIDTH * HEIGHT),
  tolerance: 1,
  bind: (autoLevels, rgba, out) => () => autoLevels(rgba, out),

  show(view, autoLevels, rgba) {
    showWipe(view, rgba, 'Balloons over hills, in full colour', (pixels) =>
      autoLevels(rgba, pixels),
    );
  },
};
