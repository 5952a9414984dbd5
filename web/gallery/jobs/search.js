/** @import { Job } from '../job.js' */
import { element } from '../../page/dom.js';
import { formatCount } from '../../page/format.js';
import { randomFrom } from '../data/random.js';
import { createButton, createPicture } from '../pictures/parts.js';

const CREATURES = 20_000;
const FAMILIES = 1000;
const SIDE = 9;
const MIDDLE = (SIDE - 1) / 2;
const WIDTH = 3 * SIDE * SIDE;
const MATCHES = 10;
const FIRST_QUERY = 7;

/** Each creature is its family's shape and colour, with a few changes. Its two halves match. */
function makeCreatures() {
  const { between, pick } = randomFrom(2);
  const families = Array.from({ length: FAMILIES }, () => ({
    hue: between(0, 2 * Math.PI),
    cells: Array.from({ length: SIDE * (MIDDLE + 1) }, () => between(0, 1) < 0.55),
  }));
  const embeddings = new Float32Array(CREATURES * WIDTH);
  for (let start = 0; start < embeddings.length; start += WIDTH) {
    const family = pick(families);
    const hue = family.hue + between(-0.5, 0.5);
    const colour = [0, 2.1, 4.2].map((phase) => 0.65 + 0.35 * Math.cos(hue + phase));
    family.cells.forEach((isFilled, cell) => {
      const isChanged = between(0, 1) < 0.07;
      if (isFilled === isChanged) return;
      const centre = (cell % SIDE) * SIDE + MIDDLE;
      const reach = Math.floor(cell / SIDE);
      for (let channel = 0; channel < 3; channel++) {
        embeddings[start + 3 * (centre - reach) + channel] = colour[channel];
        embeddings[start + 3 * (centre + reach) + channel] = colour[channel];
      }
    });
  }
  return embeddings;
}

/** @type {(embeddings: Float32Array, row: number) => Float32Array} */
const embeddingOf = (embeddings, row) => embeddings.subarray(row * WIDTH, (row + 1) * WIDTH);

/** @param {Float32Array} embeddings */
function createPortrait(embeddings) {
  const { canvas, pixels, paint } = createPicture(SIDE, SIDE, '');
  /** @param {number} row */
  function draw(row) {
    const embedding = embeddingOf(embeddings, row);
    for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
      const [red, green, blue] = embedding.subarray(3 * pixel).map((share) => 255 * share);
      pixels.set([red, green, blue, red && 255], 4 * pixel);
    }
    paint();
    canvas.ariaLabel = `Creature ${formatCount(row)}`;
  }
  return { canvas, draw };
}

/** The query is one of the creatures, so it is its own best match. */
const output = () => new Int32Array(1 + MATCHES);

/** @type {(text: string, ...children: HTMLElement[]) => HTMLElement} */
const captioned = (text, ...children) =>
  element('figure', '', element('figcaption', 'hint', text), element('div', 'tiles', ...children));

/** @type {Job} */
export default {
  field: 'Search',
  title: 'Find the look-alikes',
  summary: `A search of ${formatCount(CREATURES)} synthetic creatures by cosine similarity. Here an embedding is just a creature's pixels; a model's is searched in the same way.`,
  work: `One search of ${formatCount(CREATURES)} embeddings of ${WIDTH} numbers`,
  file: 'nearest.js',
  name: 'findNearest',
  inputs: () => [makeCreatures()],
  output,
  tolerance: 0,

  bind(findNearest, embeddings, best) {
    const query = embeddingOf(embeddings, FIRST_QUERY);
    return () => findNearest(embeddings, query, best);
  },

  show({ stage }, findNearest, embeddings) {
    const best = output();
    const portraits = Array.from(best, () => createPortrait(embeddings));
    /** @param {number} row */
    function search(row) {
      findNearest(embeddings, embeddingOf(embeddings, row), best);
      portraits.forEach(({ draw }, rank) => draw(best[rank]));
      choices.forEach((choice, at) => (choice.ariaPressed = String(at === row)));
    }
    const choices = Array.from({ length: MATCHES }, (_, row) => {
      const { canvas, draw } = createPortrait(embeddings);
      draw(row);
      const choice = createButton('', '', () => search(row));
      choice.append(canvas);
      return choice;
    });
    search(FIRST_QUERY);
    const [query, ...matches] = portraits.map(({ canvas }) => element('div', '', canvas));
    stage.append(
      element(
        'div',
        'search',
        captioned('Pick a creature', ...choices),
        captioned('The query', query),
        captioned('Its ten nearest, best first', ...matches),
      ),
    );
  },
};
