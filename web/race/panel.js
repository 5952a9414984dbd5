/** @import { Standings } from './contest.js' */
import * as lw from '../lanewise.js';
import { drawBars } from '../page/bars.js';
import { find, say } from '../page/dom.js';
import { OPS } from './ops.js';

/** @type {Record<string, string>} */
const LABELS = {
  plain: 'Plain JavaScript',
  wasm: 'Scalar WebAssembly',
  'wasmsimd-arm': 'SIMD, Arm-tuned',
  'wasmsimd-x86': 'SIMD, x86-tuned',
};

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
  const runners = ['plain', ...lw.backends().sort()];
  /** @type {Worker | undefined} */
  let worker;

  /** @param {Standings} standings */
  function show({ times, progress }) {
    const rows = runners.map((name) => ({ label: LABELS[name] ?? name, time: times[name] }));
    drawBars(find(panel, '.bars', HTMLElement), rows);
    bar.value = progress;
  }

  /** @type {(message: string, tone?: 'good' | 'bad') => void} */
  function stop(message, tone) {
    worker?.terminate();
    worker = undefined;
    button.textContent = 'Start';
    say(panel, message, tone);
  }

  /** @param {string} message */
  function clear(message) {
    stop(message);
    show({ times: {}, progress: 0, agree: true });
  }

  function start() {
    clear('Racing…');
    button.textContent = 'Cancel';
    worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onerror = ({ message }) => stop(`The race failed: ${message ?? 'no Worker'}`, 'bad');
    worker.onmessage = (/** @type {MessageEvent<Standings>} */ { data }) => {
      show(data);
      if (data.progress < 1) return;
      if (data.agree) stop('Every back end gave the same bits.', 'good');
      else stop('The back ends gave different bits, which is a bug.', 'bad');
    };
    worker.postMessage({
      op: op.value,
      dtype: dtype.value,
      size: Number(size.value),
      inArena: memory.value === 'arena',
    });
  }

  function choose() {
    offer(dtype, OPS[op.value].dtypes, dtype.value);
    clear('Ready.');
  }

  offer(op, Object.keys(OPS), 'add');
  choose();
  panel.addEventListener('change', choose);
  panel.addEventListener('submit', (event) => {
    event.preventDefault();
    if (worker) clear('Cancelled.');
    else start();
  });
}
