/** @import { Job } from '../job.js' */
import { HEIGHT, WIDTH, paintCanal } from '../data/scenes.js';
import { colourIn } from '../pictures/parts.js';
import { showWipe } from '../pictures/wipe.js';

const output = () => new Uint8ClampedArray(WIDTH * HEIGHT);

/** @type {Job} */
export default {
  field: 'Computer vision',
  title: 'Find the edges',
  summary:
    "Sobel's filter lights up each pixel of a drawing by how steeply its brightness changes.",
  work: `One frame of ${WIDTH} × ${HEIGHT} pixels`,
  file: 'edges.js',
  name: 'createEdgeFinder',
  inputs: () => [paintCanal()],
  output,
  tolerance: 1,

  bind(createEdgeFinder, rgba, levels) {
    const findEdges = createEdgeFinder(WIDTH, HEIGHT);
    return () => findEdges(rgba, levels);
  },

  show(view, createEdgeFinder, rgba) {
    const levels = output();
    createEdgeFinder(WIDTH, HEIGHT)(rgba, levels);
    showWipe(view, rgba, 'Houses on a canal, as bright outlines on black', (pixels) =>
      colourIn(levels, ['#070a14', '#3f6fd0', '#8fd0ff', '#f2fbff'], pixels),
    );
  },
};
