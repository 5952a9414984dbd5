/** @import { Outcome } from './contest.js' */
/** @import { Data } from './job.js' */
import * as lw from '../lanewise.js';
import { contest } from './contest.js';
import { JOBS } from './job.js';

/** @typedef {{ outcome: Outcome, backend: string }} Result */
/** @typedef {{ inputs: Data[] } | Result | { error: string }} Report */

addEventListener('message', async ({ data: { id, address, backend } }) => {
  try {
    lw.setBackend(backend);
    const job = JOBS[id];
    const example = await import(address);
    const inputs = job.inputs();
    // Transferred copies cost the page's thread nothing.
    const copies = inputs.map((array) => array.slice());
    postMessage({ inputs: copies }, { transfer: copies.map(({ buffer }) => buffer) });
    postMessage({ outcome: contest(job, example, inputs), backend: lw.backend() });
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
