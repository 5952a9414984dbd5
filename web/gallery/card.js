/** @import { Outcome } from './contest.js' */
/** @import { Data } from './job.js' */
import { backendLabel } from '../page/backends.js';
import { drawBars } from '../page/bars.js';
import { find, say, showReadout } from '../page/dom.js';
import { formatCount } from '../page/format.js';
import { fetchText } from '../page/source.js';
import { exampleUrl, importExample } from './example.js';
import { JOBS } from './job.js';
import { listingOf } from './listing.js';
import { measure } from './measure.js';

const CONTENDERS = {
  plain: 'Plain loop',
  ordinary: 'Lanewise, on ordinary arrays',
  arena: 'Lanewise, in an arena',
};

/** @type {(outcome: Outcome, tolerance: number) => [string, 'good' | 'bad']} */
function verdictOf({ count, gap }, tolerance) {
  const all = `all ${formatCount(count)} results`;
  const most = gap.toLocaleString('en', { maximumSignificantDigits: 2, roundingMode: 'ceil' });
  if (gap === 0) return [`They agree exactly, on ${all}.`, 'good'];
  if (gap <= tolerance) return [`They agree on ${all}, to within ${most} from rounding.`, 'good'];
  return [`They disagree by up to ${most}, which is a bug.`, 'bad'];
}

/** One job in the page: its picture, its code and its times. */
export class Card {
  /** It waits for its turn to run. */
  isDue = true;
  isInView = false;
  hasPicture = false;
  #job;

  /**
   * @param {string} id
   * @param {HTMLElement} root A copy of card.html.
   * @param {() => void} onDue
   */
  constructor(id, root, onDue) {
    this.id = id;
    this.root = root;
    this.#job = JOBS[id];
    root.id = `gallery-${id}`;
    for (const name of /** @type {const} */ (['title', 'field', 'summary', 'work'])) {
      showReadout(root, name, this.#job[name]);
    }
    const link = find(root, 'figcaption a', HTMLAnchorElement);
    link.href = exampleUrl(this.#job.file).href;
    link.textContent = `examples/${this.#job.file}`;
    this.button = find(root, '.again', HTMLButtonElement);
    this.button.addEventListener('click', () => {
      if (this.button.ariaDisabled) return;
      this.reset();
      onDue();
    });
    this.reset();
  }

  /** Forgets the times, and those of a run that is under way. */
  reset() {
    this.isDue = true;
    // A button that is really disabled would lose the keyboard's focus.
    this.button.ariaDisabled = 'true';
    this.#showTimes({}, '');
    say(this.root, 'Waiting for its turn…');
  }

  async run() {
    this.isDue = false;
    say(this.root, 'Timing…');
    try {
      const onInputs = this.hasPicture ? () => {} : await this.#loadExample();
      const { outcome, backend } = await measure(this.id, onInputs);
      if (this.isDue) return;
      this.#showTimes(outcome.times, `Back end: ${backendLabel(backend)}.`);
      this.#finish('Time it again', ...verdictOf(outcome, this.#job.tolerance));
    } catch (error) {
      if (!this.isDue) this.#finish('Try again', `This job could not run (${error}).`, 'bad');
    }
  }

  /** Shows the code, and returns a function that shows the picture. */
  async #loadExample() {
    const { file, name, show } = this.#job;
    const source = await fetchText(exampleUrl(file));
    for (const code of this.root.querySelectorAll('code')) {
      code.replaceChildren(...listingOf(source, String(code.dataset.region)));
    }
    const example = await importExample(file);
    return (/** @type {Data[]} */ inputs) => {
      const stage = find(this.root, '.stage', HTMLElement);
      show({ stage, knobs: find(this.root, '.knobs', HTMLElement) }, example[name], ...inputs);
      this.hasPicture = true;
    };
  }

  /** @type {(times: Outcome['times'], caption: string) => void} */
  #showTimes(times, caption) {
    const rows = Object.entries(CONTENDERS).map(([name, label]) => ({ label, time: times[name] }));
    drawBars(find(this.root, '.bars', HTMLElement), rows);
    showReadout(this.root, 'backend', caption);
  }

  /** @type {(offer: string, message: string, tone: 'good' | 'bad') => void} */
  #finish(offer, message, tone) {
    this.button.textContent = offer;
    this.button.ariaDisabled = null;
    say(this.root, message, tone);
  }
}
