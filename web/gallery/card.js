/** @import { Data } from './job.js' */
/** @import { Result } from './worker.js' */
import { backendChooser, backendLabel } from '../page/backends.js';
import { drawBars } from '../page/bars.js';
import { find, say, showReadout } from '../page/dom.js';
import { formatCount } from '../page/format.js';
import { listingOf } from '../page/source.js';
import { exampleUrl, loadExample } from './example.js';
import { JOBS } from './job.js';
import { measure } from './measure.js';

const CONTENDERS = {
  plain: 'Plain loop',
  ordinary: 'Lanewise, on ordinary arrays',
  arena: 'Lanewise, in its own memory (an arena)',
};

/** @type {(result: Result, tolerance: number) => [string, 'good' | 'bad']} */
function verdictOf({ outcome: { count, gap }, backend }, tolerance) {
  const on = `${backendLabel(backend)}: the two`;
  const all = `all ${formatCount(count)} results`;
  const most = gap.toLocaleString('en', { maximumSignificantDigits: 2, roundingMode: 'ceil' });
  if (gap === 0) return [`${on} agree exactly, on ${all}.`, 'good'];
  if (gap <= tolerance) return [`${on} agree on ${all}, to within ${most}.`, 'good'];
  return [`${on} differ by up to ${most}, which is more than rounding explains.`, 'bad'];
}

/** One job in the page: its picture, its code and its times. */
export class Card {
  /** It waits for its turn to run. */
  isDue = true;
  isInView = false;
  hasPicture = false;
  #job;
  /** @type {{ address: string, version: unknown } | undefined} */
  #example;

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
    // On a narrow screen the code would put three screens between one picture and the next.
    find(root, 'details', HTMLDetailsElement).open = matchMedia('(min-width: 56rem)').matches;
    this.button = find(root, '.again', HTMLButtonElement);
    this.button.before(backendChooser());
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
    this.#showTimes({});
    say(this.root, 'Waiting for its turn…');
  }

  async run() {
    this.isDue = false;
    say(this.root, 'Timing…');
    try {
      const { address, version } = (this.#example ??= await this.#loadExample());
      const result = await measure(this.id, address, (inputs) => this.#draw(version, inputs));
      if (this.isDue) return;
      this.#showTimes(result.outcome.times);
      this.#finish('Time it again', ...verdictOf(result, this.#job.tolerance));
    } catch (error) {
      if (!this.isDue) this.#finish('Try again', `This job could not run (${error}).`, 'bad');
    }
  }

  async #loadExample() {
    const { source, address } = await loadExample(exampleUrl(this.#job.file));
    for (const code of this.root.querySelectorAll('code')) {
      code.replaceChildren(...listingOf(source, String(code.dataset.region)));
    }
    return { address, version: (await import(address))[this.#job.name] };
  }

  /** @type {(version: unknown, inputs: Data[]) => void} */
  #draw(version, inputs) {
    if (this.hasPicture) return;
    const stage = find(this.root, '.stage', HTMLElement);
    this.#job.show({ stage, knobs: find(this.root, '.knobs', HTMLElement) }, version, ...inputs);
    this.hasPicture = true;
  }

  /** @param {Record<string, number>} times */
  #showTimes(times) {
    const rows = Object.entries(CONTENDERS).map(([name, label]) => ({ label, time: times[name] }));
    drawBars(find(this.root, '.bars', HTMLElement), rows);
  }

  /** @type {(offer: string, message: string, tone: 'good' | 'bad') => void} */
  #finish(offer, message, tone) {
    this.button.textContent = offer;
    this.button.ariaDisabled = null;
    say(this.root, message, tone);
  }
}
