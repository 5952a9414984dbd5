import { timed } from '../page/timing.js';
import { gradePlainly } from './grade.js';

addEventListener('message', ({ data: { source, falloff, settings } }) => {
  const graded = new Uint8ClampedArray(source.length);
  // The first run is partly spent in the engine's slower tier.
  const runs = [1, 2].map(() => timed(() => gradePlainly(source, falloff, settings, graded), 10));
  postMessage(Math.min(...runs.map(({ time }) => time)));
});
