// The page's back end is Lanewise's own: `lw.backend()`. A Worker has to be told it.
import * as lw from '../lanewise.js';
import { element } from './dom.js';

/** @type {Record<string, { label: string, meaning: string } | undefined>} */
const BACKENDS = {
  wasm: { label: 'Scalar WebAssembly', meaning: 'One number at a time, with no SIMD.' },
  'wasmsimd-arm': { label: 'SIMD, Arm-tuned', meaning: 'Vectors, tuned for phones and Macs.' },
  'wasmsimd-x86': { label: 'SIMD, x86-tuned', meaning: 'Vectors, tuned for Intel and AMD.' },
};

const changes = new EventTarget();

/** @param {string} name */
export const backendLabel = (name) => BACKENDS[name]?.label ?? name;

/** @param {() => void} listener */
export function onBackendChange(listener) {
  changes.addEventListener('change', listener);
}

/** A list of the back ends, to put beside a time that it changes. All such lists keep in step. */
export function backendChooser() {
  const select = document.createElement('select');
  // Otherwise Back restores an earlier visit's choice, which is no longer in use.
  select.autocomplete = 'off';
  select.append(...lw.backends().map((name) => new Option(backendLabel(name), name)));
  select.addEventListener('change', () => {
    lw.setBackend(select.value);
    changes.dispatchEvent(new Event('change'));
  });

  const hint = element('p', 'hint');
  function showChoice() {
    select.value = lw.backend();
    select.ariaDescription = hint.textContent = BACKENDS[select.value]?.meaning ?? '';
  }
  onBackendChange(showChoice);
  showChoice();
  const field = element('label', 'field', element('span', '', 'Back end'), select);
  return element('div', 'backend', field, hint);
}
