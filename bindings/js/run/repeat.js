// Runs a call that repeats a recent one on the same memory of one arena, as a loop's calls do from its
// second turn. Nothing but its numbers can differ, so comparing its arguments stands for every check.
/** @import { Settings } from '../compile/settings.js' */
/** @import { Likeness } from '../operands/likeness.js' */
/** @import { UntypedOperand } from '../operands/operand.js' */
/** @import { Placement } from '../operands/placements.js' */
/** @import { Callee, Outcome } from './invoke.js' */
/** @import { Evaluator } from './numbers.js' */
import { sameSettings } from '../compile/cache.js';
import { NO_ARRAY } from '../compile/compile.js';
import { runtime } from '../machine/backends.js';
import { isLike, likenessOf, placementOf } from '../operands/likeness.js';
import { SCALAR } from '../operands/operand.js';
import { convertNumbers, needsVerdicts, scalarAddress } from './numbers.js';
import { writeBinding, writeNumbers } from './request.js';

/**
 * A machine keeps it. Its `operands` have only the numbers, and `arrays` stands for the others.
 * @typedef {Outcome & { arrays: (Likeness | undefined)[], serial: number, settings: Settings, inputCount: number, planKey: number | string }} Repeat
 */

/** A prime, so that arrays of one size spread over all the places. */
const PLACES = 61;

/**
 * A call is filed under its function and its *lead*: its first `out`, or else its first operand.
 * @type {(callee: Callee, lead: Placement) => number}
 */
const placeFor = ({ cache }, { address }) => ((address >>> 6) + 17 * cache.serial) % PLACES;

/** @type {(callee: Callee, settings: Settings, inputCount: number, outcome: Outcome, planKey: number | string) => void} */
export function remember(callee, settings, inputCount, outcome, planKey) {
  const { compiled, operands: all, machine } = outcome;
  const lead = all[inputCount] ?? all[0];
  if (!lead?.data || !lead.placement || compiled.missing.length > 0) return;
  const operands = new Array(all.length);
  const arrays = new Array(all.length);
  for (let index = 0; index < all.length; index++) {
    const operand = all[index];
    if (operand.data && operand.placement?.machine === machine) {
      arrays[index] = likenessOf(operand, operand.placement);
    } else if (!operand.data && operand.kind === SCALAR) {
      operands[index] = operand;
    } else {
      return;
    }
  }
  const { serial } = callee.cache;
  const call = { compiled, operands, arrays, machine, serial, settings, inputCount, planKey };
  machine.repeats[placeFor(callee, lead.placement)] = call;
}

/** @type {(call: Repeat, values: unknown[], outs: unknown[] | undefined, lead: Placement) => boolean} */
function hasOperands({ operands, arrays, inputCount, machine }, values, outs, lead) {
  if (values.length !== inputCount || inputCount + (outs?.length ?? 0) !== arrays.length) {
    return false;
  }
  const leadIndex = outs ? inputCount : 0;
  for (let index = 0; index < arrays.length; index++) {
    const value = index < inputCount ? values[index] : outs?.[index - inputCount];
    const known = arrays[index];
    if (known === undefined) {
      const { isBig } = /** @type {UntypedOperand} */ (operands[index]);
      if (isBig ? typeof value !== 'bigint' : typeof value !== 'number') return false;
    } else {
      const placement = index === leadIndex ? lead : placementOf(value);
      if (placement?.machine !== machine || !isLike(value, placement, known)) return false;
    }
  }
  return true;
}

/**
 * The bindings in memory include the numbers, so a call whose numbers have changed is bound no longer.
 * @type {(call: Repeat, values: unknown[]) => void}
 */
function takeNumbers({ operands, machine }, values) {
  for (let index = 0; index < values.length; index++) {
    const operand = /** @type {UntypedOperand | undefined} */ (operands[index]);
    if (operand === undefined || Object.is(operand.values[0], values[index])) continue;
    operand.values[0] = /** @type {number} */ (values[index]);
    machine.bound = undefined;
  }
}

/**
 * False if the plan is forgotten or hot, or if the numbers need another.
 * @type {(call: Repeat, evaluator: Evaluator) => boolean}
 */
function bind(call, evaluator) {
  const { compiled, operands, arrays, machine } = call;
  const plan = machine.plans.get(call.planKey);
  if (!plan || needsVerdicts(compiled, operands, evaluator)) return false;
  writeNumbers(machine, convertNumbers(compiled, operands, evaluator));
  const { slots, views } = compiled;
  for (let index = 0; index < slots.length; index++) {
    const array = slots[index] === NO_ARRAY ? undefined : arrays[slots[index]];
    const address = array ? array.address + array.offset * array.type.size : scalarAddress(index);
    writeBinding(machine, index, address, views[index].isQuantized ? array : undefined);
  }
  machine.bound = call;
  machine.boundPlan = plan;
  return true;
}

/**
 * Undefined if the call is no repeat, and then nothing has been done.
 * @type {(callee: Callee, settings: Settings, values: unknown[], outs: unknown[] | undefined, evaluator: Evaluator) => Outcome | undefined}
 */
export function runRepeat(callee, settings, values, outs, evaluator) {
  const lead = placementOf(outs ? outs[0] : values[0]);
  if (lead === undefined) return undefined;
  const { machine } = lead;
  const call = /** @type {Repeat | undefined} */ (machine.repeats[placeFor(callee, lead)]);
  if (call === undefined || call.serial !== callee.cache.serial) return undefined;
  const earlier = call.settings;
  if (settings !== earlier) {
    const isScaledAlike =
      settings.scale === earlier.scale && settings.zeroPoint === earlier.zeroPoint;
    if (!isScaledAlike || !sameSettings(settings, earlier)) return undefined;
  }
  // After the comparison, none of the caller's code runs.
  if (!hasOperands(call, values, outs, lead)) return undefined;
  if (call.compiled.variables.length > 0) takeNumbers(call, values);
  machine.use(runtime().backend);
  if (machine.bound !== call && !bind(call, evaluator)) return undefined;
  machine.run(call.planKey);
  return call;
}
