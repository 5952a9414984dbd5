// Runs a call whose arrays have been placed, planning it first if its machine has no plan for it.
/** @import { Copy, Placed } from './place.js' */
import { copyInto } from '../basics/typed-arrays.js';
import { EMIT_NEVER, EMIT_NOW, EMIT_ONCE_HOT, LW_ERROR_WORKSPACE } from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { hasRoom, roomFor } from '../machine/create.js';
import { planWithLoops } from '../machine/loops.js';
import { HOT } from '../machine/machine.js';
import { setStreaming } from '../machine/transfer.js';
import { place } from './place.js';
import { writeBinding, writeNumbers, writeRequest } from './request.js';

/** @param {Placed} placed */
function placeAgain(placed) {
  Object.assign(placed, place(placed.compiled, placed.arrays, placed.numbers, placed.isLasting));
}

/**
 * Returns the plan's address, or minus a status.
 * @type {(placed: Placed, emission: number, mayCompile: boolean) => number}
 */
function planInMachine(placed, emission, mayCompile) {
  const { compiled, machine } = placed;
  const { loops } = machine;
  machine.loadModulesFor(compiled.instructions);
  writeRequest(placed);
  const outcome = planWithLoops(loops, compiled, mayCompile, machine.planner, emission);
  // A prepared call's run pushes no loops out, so a round of them settles, however many there are.
  const isCrowdedOut = mayCompile && compiled.loops !== undefined && loops.isFull;
  const lacksRoom = isCrowdedOut || outcome === -LW_ERROR_WORKSPACE;
  if (!lacksRoom || machine.plans.size === 0) return outcome;
  machine.forgetPlans();
  if (isCrowdedOut) loops.clear();
  return planInMachine(placed, emission, mayCompile);
}

/** @type {(placed: Placed, mayCompile: boolean) => number} */
function makePlan(placed, mayCompile) {
  const { compiled, machine, planKey } = placed;
  const isHot = placed.isLasting || machine.plans.get(planKey) === HOT;
  const emission = !machine.backend.emitsLoops ? EMIT_NEVER : isHot ? EMIT_NOW : EMIT_ONCE_HOT;
  const outcome = planInMachine(placed, emission, mayCompile);
  if (outcome > 0) {
    machine.plans.set(planKey, outcome);
    return outcome;
  }
  if (outcome === -LW_ERROR_WORKSPACE) {
    const needs = roomFor(machine.planner.planBytes(), 0, machine.planner.scratchBytes());
    if (!hasRoom(machine, needs)) {
      compiled.needs = needs;
      placeAgain(placed);
      return planFor(placed, mayCompile);
    }
  }
  // The binding has made every check that the engine makes, so no call should come to this.
  throw new RangeError(`${compiled.name}: the engine can't plan this call (status ${-outcome})`);
}

/**
 * The address of the plan for the back end in use. The call may move to a machine with more room.
 * @type {(placed: Placed, mayCompile: boolean) => number}
 */
export function planFor(placed, mayCompile) {
  const { machine } = placed;
  machine.use(runtime().backend);
  return machine.plans.get(placed.planKey) || makePlan(placed, mayCompile);
}

/** @param {Copy | undefined} copy */
function copyAll(copy) {
  for (; copy; copy = copy.next) copyInto(copy.to, copy.from, copy.index);
}

/** @param {Placed} placed */
function runStreaming(placed) {
  for (let index = 0; index < placed.streams.length; index++) placed.streams[index].fill?.();
  setStreaming(placed);
  try {
    placed.machine.run(placed.planKey);
  } finally {
    setStreaming(undefined);
  }
}

/** @param {Placed} placed */
function bind(placed) {
  // A prepared call has compiled its loops already. If its plan is forgotten, it installs them again.
  const plan = planFor(placed, !placed.isLasting);
  const { compiled, arrays, addresses, machine } = placed;
  const { views } = compiled;
  for (let index = 0; index < views.length; index++) {
    const quantized = views[index].isQuantized ? arrays[index] : undefined;
    writeBinding(machine, index, addresses[index], quantized);
  }
  writeNumbers(machine, placed.numbers);
  machine.bound = addresses;
  machine.boundPlan = plan;
}

/** @param {Placed} placed */
export function run(placed) {
  if (placed.buffer !== placed.machine.buffer) placeAgain(placed);
  placed.machine.use(runtime().backend);
  if (placed.machine.bound !== placed.addresses) bind(placed);
  copyAll(placed.copiesIn);
  if (placed.streams.length > 0) runStreaming(placed);
  else placed.machine.run(placed.planKey);
  copyAll(placed.copiesOut);
}
