/** @import { Data } from './job.js' */
/** @import { Report, Result } from './worker.js' */
import * as lw from '../lanewise.js';
import { delegate } from '../page/worker.js';

/**
 * Times a job on the page's back end. Each has a new Worker, so that nothing which the engine
 * learnt from one job slows the next. `onInputs` gets the job's data as soon as it is made.
 * @type {(id: string, address: string, onInputs: (inputs: Data[]) => void) => Promise<Result>}
 */
export function measure(id, address, onInputs) {
  let abandon = () => {};
  return new Promise((resolve, reject) => {
    /** @param {Report} report */
    function onReply(report) {
      try {
        if ('inputs' in report) onInputs(report.inputs);
        else if ('outcome' in report) resolve(report);
        else reject(report.error);
      } catch (error) {
        reject(error);
      }
    }
    const task = { id, address, backend: lw.backend() };
    abandon = delegate(new URL('worker.js', import.meta.url), task, { onReply, onFailure: reject });
  }).finally(() => abandon());
}
