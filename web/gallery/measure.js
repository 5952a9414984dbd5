/** @import { Outcome } from './contest.js' */
/** @import { Data } from './job.js' */
/** @import { Report } from './worker.js' */
import * as lw from '../lanewise.js';

/**
 * Times a job on the page's back end. Each has a new Worker, so that nothing which the engine
 * learnt from one job slows the next. `onInputs` gets the job's data as soon as it is made.
 * @type {(id: string, onInputs: (inputs: Data[]) => void) => Promise<{ outcome: Outcome, backend: string }>}
 */
export function measure(id, onInputs) {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => reject(message ?? "its Worker didn't load");
    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      try {
        if ('inputs' in data) onInputs(data.inputs);
        else if ('outcome' in data) resolve(data);
        else reject(data.error);
      } catch (error) {
        reject(error);
      }
    };
    worker.postMessage({ id, backend: lw.backend() });
  }).finally(() => worker.terminate());
}
