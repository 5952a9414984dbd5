import { onBackendChange } from '../page/backends.js';
import { find } from '../page/dom.js';
import { fetchText } from '../page/source.js';
import { Card } from './card.js';
import { JOBS } from './job.js';
import { watchView } from './pictures/motion.js';

/** @param {string} file */
const fetchOwn = (file) => fetchText(new URL(file, import.meta.url));

/**
 * Resolves once the cards are in the page. They then run one at a time, those in view first.
 * @param {HTMLElement} section
 */
export async function startGallery(section) {
  const [markup, ...styles] = await Promise.all(
    ['card.html', 'card.css', 'pictures/pictures.css'].map(fetchOwn),
  );
  const template = Object.assign(document.createElement('template'), { innerHTML: markup });
  const cards = Object.keys(JOBS).map((id) => {
    const root = find(document.importNode(template.content, true), '.card', HTMLElement);
    return new Card(id, root, runDueCards);
  });
  let isRunning = false;

  // A card that has run before waits until it is seen, so that a change of back end doesn't disturb
  // the timings of the panel that the visitor is looking at.
  function nextCard() {
    const due = cards.filter(({ isDue }) => isDue);
    return due.find(({ isInView }) => isInView) ?? due.find(({ hasPicture }) => !hasPicture);
  }

  async function runDueCards() {
    if (isRunning) return;
    isRunning = true;
    for (let card = nextCard(); card; card = nextCard()) await card.run();
    isRunning = false;
  }

  const style = Object.assign(document.createElement('style'), { textContent: styles.join('') });
  section.append(style, ...cards.map(({ root }) => root));
  for (const card of cards) {
    watchView(card.root, (isInView) => {
      card.isInView = isInView;
      runDueCards();
    });
  }
  onBackendChange(() => {
    for (const card of cards) card.reset();
    runDueCards();
  });
}
