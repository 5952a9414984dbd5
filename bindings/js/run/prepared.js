// A call that is checked, planned and placed once, and then only run.
/** @import { Callee, Outcome } from './invoke.js' */
import { PLAIN } from '../compile/settings.js';
import { arraysOf, checkStillThere, completeOperands } from './arrays.js';
import { compiledFor, evaluator, readOperands } from './invoke.js';
import { convertNumbers, copyList, newListArray } from './numbers.js';
import { place } from './place.js';
import { planFor, run } from './run.js';

/** @type {(callee: Callee, values: unknown[], outs: unknown[] | undefined) => () => Outcome} */
export function prepare(callee, values, outs) {
  const { name } = callee;
  const operands = readOperands(name, values, outs);
  const compiled = compiledFor(callee, PLAIN, operands, values.length);
  const numbers = convertNumbers(compiled, operands, evaluator).slice();
  completeOperands(compiled, PLAIN, operands);
  const arrays = arraysOf(compiled, operands);

  // Plain arrays are converted again for each run, so that it sees their current contents too. Each
  // gets an array of its own, as a getter among its entries could call the function meanwhile.
  const lists = compiled.inputs.flatMap((input, index) => {
    const operand = operands[input.index];
    if (!operand || operand.data || input.isNumber) return [];
    const { data } = (arrays[index] = newListArray(input, operand.values));
    return [{ input, data, list: /** @type {unknown[]} */ (values[input.index]) }];
  });
  checkStillThere(name, arrays);
  const placed = place(compiled, arrays, numbers, true);
  planFor(placed, true);
  const outcome = { compiled, operands, machine: placed.machine };
  const ordinary = arrays.filter((array) => array && !array.placement);

  return () => {
    for (let index = 0; index < lists.length; index++) {
      const { input, data, list } = lists[index];
      copyList(input, data, list);
    }
    checkStillThere(name, ordinary);
    run(placed);
    outcome.machine = placed.machine;
    return outcome;
  };
}
