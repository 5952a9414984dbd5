// Runs a call whose arrays have been placed.
/** @import { Backend } from '../runtime/machine.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Placed } from './place.js' */
/** @import { Step } from './trace.js' */
import { runtime } from '../runtime/backends.js';
import { HEAP, PLAN } from '../runtime/machine.js';
import { setStreaming } from '../runtime/transfer.js';
import { sameShape } from '../shapes.js';
import { copyInto } from '../typed-arrays.js';
import { writeHeader } from './header.js';
import { writeDescription } from './request.js';

/**
 * Every machine has the same layout, so the bytes of a plan work in any.
 * @typedef {{ backend: Backend, streamed: number[], bytes: Uint8Array }} Plan
 */

const MAX_PLANS = 4;

/**
 * The binding has checked all else, so the engine can only run out of room.
 * @type {(placed: Placed, status: number) => void}
 */
function check({ compiled }, status) {
  if (status !== 0) {
    throw new RangeError(
      `${compiled.name}: the call is too large to plan (status ${status}); split it`,
    );
  }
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
  const size = machine.exports.plan();
  check(placed, Math.max(-size, 0));
  const plan = { backend, streamed, bytes: machine.bytes.slice(PLAN, PLAN + size) };
  if (compiled.plans.unshift(plan) > MAX_PLANS) compiled.plans.pop();
  return (placed.plan = machine.plan = plan);
}

/** @param {Placed} placed */
function runPlan(placed) {
  const { machine } = placed;
  const plan = planFor(placed);
  if (machine.plan !== plan) {
    machine.bytes.set(plan.bytes, PLAN);
    machine.plan = plan;
  }
  machine.exports.run();
}

/** @type {(placed: Placed, step: Step) => number} */
function runPasses(placed, { op, settings }) {
  const { machine, compiled } = placed;
  const { exports } = machine;
  machine.plan = undefined;
  writeDescription(placed);
  if (op.form === 'softmax') return exports.softmax(compiled.axes);
  if (op.form !== 'topk')
    return exports.variance(compiled.axes, settings.skipNaN === true, settings.ddof ?? 0);
  // A call that needs a workspace has a machine to itself.
  return exports.topk(
    compiled.axes,
    settings.smallest === true,
    HEAP,
    exports.topkWorkspace(settings.k ?? 0),
  );
}

/** @param {TypedArray[]} pairs */
function copyPairs(pairs) {
  for (let index = 0; index < pairs.length; index += 2) copyInto(pairs[index], pairs[index + 1]);
}

/** @param {Placed} placed */
export function run(placed) {
  const { passes } = placed.compiled;
  placed.machine.use(runtime().backend);
  writeHeader(placed.machine, placed.addresses, placed.scalars);
  copyPairs(placed.copiesIn);
  setStreaming(placed);
  try {
    if (passes) check(placed, runPasses(placed, passes));
    else runPlan(placed);
  } finally {
    setStreaming(undefined);
  }
  copyPairs(placed.copiesOut);
}
