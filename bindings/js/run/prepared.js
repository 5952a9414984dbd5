// A call that is checked, planned and placed once, and then only run.
/** @import { Callee } from './invoke.js' */
/** @import { Placed } from './place.js' */
import { checkStillThere, copyList } from './arrays.js';
import { bindScalars, placeAnew, readOperands } from './invoke.js';
import { planFor, run } from './run.js';

/** @type {(callee: Callee, values: unknown[], outs: unknown[] | undefined) => { placed: Placed, runAgain: () => void }} */
export function prepare(callee, values, outs) {
  const { name } = callee;
  const operands = readOperands(name, values, outs);
  const placed = placeAnew(callee, undefined, operands, values.length);
  bindScalars(placed.compiled, operands);
  placed.scalars = placed.scalars.slice();
  planFor(placed);

  // Plain arrays are converted again for each run, so that it sees their current contents too.
  const lists = placed.compiled.inputs.flatMap((input, index) => {
    const list = 'index' in input.source ? values[input.source.index] : undefined;
    const array = placed.arrays[index];
    return array && Array.isArray(list) ? [{ input, data: array.data, list }] : [];
  });

  function runAgain() {
    for (let index = 0; index < lists.length; index++) {
      const { input, data, list } = lists[index];
      copyList(input, data, list);
    }
    checkStillThere(name, placed.arrays);
    run(placed);
  }
  return { placed, runAgain };
}
