// Runs a call whose arrays have been placed.
/** @import { Backend } from '../machine/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Placed } from './place.js' */
import { runtime } from '../machine/backends.js';
import { HEAP, PLAN } from '../machine/machine.js';
import { setStreaming } from '../machine/transfer.js';
import { sameShape } from '../basics/shapes.js';
import { copyInto } from '../basics/typed-arrays.js';
import { writeHeader } from './header.js';
import { writeDescription } from './request.js';

/**
 * Every machine has the same layout, so the bytes of a plan work in any.
 * @typedef {{ backend: Backend, streamed: number[], bytes: Uint8Array }} Plan
 */

const MAX_PLANS = 4;

/**
 * Returns the plan's size, or minus a status.
 * @param {Placed} placed
 */
function planInEngine({ machine: { exports }, compiled: { passes, axes, workspace } }) {
  if (!passes) return exports.planProgram();
  const { op, settings } = passes;
  if (op.form === 'softmax') return exports.planSoftmax(axes);
  if (op.form === 'topk')
    return exports.planTopk(axes, settings.smallest === true, HEAP, workspace);
  return exports.planVariance(axes, settings.skipNaN === true, settings.ddof ?? 0);
}

/**
 * Finds or makes the plan for the back end in use.
 * @param {Placed} placed
 */
export function planFor(placed) {
  const { machine, streamed, compiled } = placed;
  const { backend } = runtime();
  if (placed.plan?.backend === backend) return placed.plan;
  for (const plan of compiled.plans) {
    if (plan.backend === backend && sameShape(plan.streamed, streamed)) return (placed.plan = plan);
  }
  machine.use(backend);
  machine.plan = undefined;
  writeHeader(machine, placed.addresses, placed.scalars);
  writeDescription(placed);
  const size = planInEngine(placed);
  // The binding has checked all else, so the engine can only run out of room.
  if (size < 0)
    throw new RangeError(
      `${compiled.name}: the call is too large to plan (status ${-size}); split it`,
    );
  const plan = { backend, streamed, bytes: machine.bytes.slice(PLAN, PLAN + size) };
  if (compiled.plans.unshift(plan) > MAX_PLANS) compiled.plans.pop();
  return (placed.plan = machine.plan = plan);
}

/** @param {TypedArray[]} pairs */
function copyPairs(pairs) {
  for (let index = 0; index < pairs.length; index += 2) copyInto(pairs[index], pairs[index + 1]);
}

/** @param {Placed} placed */
export function run(placed) {
  const { machine } = placed;
  const plan = planFor(placed);
  machine.use(plan.backend);
  if (machine.plan !== plan) {
    machine.bytes.set(plan.bytes, PLAN);
    machine.plan = plan;
  }
  writeHeader(machine, placed.addresses, placed.scalars);
  copyPairs(placed.copiesIn);
  setStreaming(placed);
  try {
    if (placed.compiled.passes) machine.exports.runBatches();
    else machine.exports.runProgram();
  } catch (error) {
    machine.plan = undefined; // It may have stopped in the middle of a slice.
    throw error;
  } finally {
    setStreaming(undefined);
  }
  copyPairs(placed.copiesOut);
}
