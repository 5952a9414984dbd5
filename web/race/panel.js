/** @import { Standings } from './contest.js' */
import * as lw from '../lanewise.js';
import { backendLabel } from '../page/backends.js';
import { drawBars } from '../page/bars.js';
import { find, say } from '../page/dom.js';
import { delegate } from '../page/worker.js';
import { OPS } from './ops.js';

/** @type {(select: HTMLSelectElement, names: string[], preferred: string) => void} */
function offer(select, names, preferred) {
  select.replaceChildren(
    ...names.map((name) => new Option(name, name, name === preferred, name === preferred)),
  );
}

/** @param {HTMLElement} panel */
export function startRace(panel) {
  const [op, dtype, size, memory] = panel.querySelectorAll('select');
  const button = find(panel, 'button', HTMLButtonElement);
  const bar = find(panel, 'progress', HTMLProgressElement);
  const backends = lw.backends().sort();
  /** @type {(() => void) | undefined} Defined while a race is on. */
  let abandon;

  /** @param {Standings} standings */
  function show({ times, progress }) {
    drawBars(find(panel, '.bars', HTMLElement), [
      { label: 'Plain JavaScript', time: times.plain },
      ...backends.map((name) => ({ label: backendLabel(name), time: times[name] })),
    ]);
    bar.value = progress;
  }

  /** @type {(message: string, tone?: 'good' | 'bad') => void} */
  function stop(message, tone) {
    abandon?.();
    abandon = undefined;
    button.textContent = 'Start';
    say(panel, message, tone);
  }

  /** @param {string} message */
  function clear(message) {
    stop(message);
    show({ times: {}, progress: 0, agree: true });
  }

  /** @param {Standings} standings */
  function follow(standings) {
    show(standings);
    if (standings.progress < 1) return;
    if (standings.agree) stop('Every back end gave the same bits.', 'good');
    else stop('The back ends gave different bits, which is a bug.', 'bad');
  }

  function start() {
    clear('Racing…');
    button.textContent = 'Cancel';
    const entry = {
      op: op.value,
      dtype: dtype.value,
      size: Number(size.value),
      inArena: memory.value === 'arena',
    };
    abandon = delegate(new URL('worker.js', import.meta.url), entry, {
      onReply: follow,
      onFailure: (reason) => stop(`The race failed (${reason}).`, 'bad'),
    });
  }

  function choose() {
    offer(dtype, OPS[op.value].dtypes, dtype.value);
    clear('Ready.');
  }

  offer(op, Object.keys(OPS), 'add');
  choose();
  panel.addEventListener('change', choose);
  button.addEventListener('click', () => (abandon ? clear('Cancelled.') : start()));
}
