// Runs a call that has been planned before, if there is nothing to decide about its arrays: each is in
// one arena or is short, and no output overlaps another array unless it is in place. It builds
// next to no objects, and leaves anything else to place.js.
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { ArrayOperand, Operand } from '../operands/operand.js' */
import { copyInto, lengthOf } from '../basics/typed-arrays.js';
import { HEAP } from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { FIRST_COPY, padCopy } from '../machine/machine.js';
import { anchor } from './anchors.js';
import { arrayAt } from './arrays.js';
import { scalarAddress } from './numbers.js';
import { canRunInPlace, hasGaps, mayShare } from './overlap.js';
import { writeBinding, writeNumbers } from './request.js';

/** Copying this much costs less than asking an array for its buffer, to see if that is an arena's. */
const MAX_COPY_BYTES = 4096;

/**
 * Of the call that is being bound.
 * @type {number[]}
 */
const addresses = [];

/**
 * Whether output `index`, which is in the arena, is clear of the arrays before it that are there too.
 * The others are copied before the run or after it.
 * @type {(compiled: Compiled, operands: Operand[], index: number, out: ArrayOperand, base: number) => boolean}
 */
function isClear(compiled, operands, index, out, base) {
  const { size } = out.type;
  const start = base + out.first * size;
  const end = base + out.end * size;
  for (let other = 0; other < index; other++) {
    const array = arrayAt(operands, compiled.slots[other]);
    if (array?.placement === undefined) continue;
    const { address } = array.placement;
    const otherSize = array.type.size;
    const otherEnd = address + array.end * otherSize;
    if (address + array.first * otherSize >= end || otherEnd <= start) continue;
    const isAligned = address + array.offset * otherSize === base + out.offset * size;
    if (isAligned && canRunInPlace(compiled, other, index)) continue;
    if (mayShare(compiled.views[index], compiled.views[other], otherEnd - 1 - start)) return false;
  }
  return true;
}

/**
 * Whether `data` is all of a short operand, and copies bit for bit to an array of its dtype's class.
 * @param {ArrayOperand} array
 */
const isShortAndWhole = ({ data, type, end, className }) =>
  end * type.size <= MAX_COPY_BYTES && end === lengthOf(data) && className !== 'Float16Array';

/**
 * The arena of the call's first array that is in one, or else the home machine.
 * @type {(compiled: Compiled, operands: Operand[]) => Machine}
 */
export function machineOf({ slots }, operands) {
  for (let index = 0; index < slots.length; index++) {
    const placement = arrayAt(operands, slots[index])?.placement;
    if (placement) return placement.machine;
  }
  return runtime().home;
}

/**
 * Returns the key of the plan that ran, or undefined if the call doesn't suit.
 * @type {(compiled: Compiled, operands: Operand[], numbers: Int32Array, machine: Machine) => number | string | undefined}
 */
export function runDirect(compiled, operands, numbers, machine) {
  machine.use(runtime().backend);
  const { inputs, results, views, slots } = compiled;
  if (!compiled.anchoring && !machine.plans.get(compiled.serial)) return undefined;

  machine.bound = undefined;
  let free = FIRST_COPY;
  let copiedOut;
  let copiedOutAddress = 0;
  for (let index = 0; index < slots.length; index++) {
    const array = arrayAt(operands, slots[index]);
    if (array === undefined) {
      writeBinding(machine, index, scalarAddress(index), undefined);
      continue;
    }
    const { placement, type } = array;
    const isOutput = index >= inputs.length;
    let base = free;
    if (array.end === 0) return undefined;
    if (placement) {
      base = placement.address;
      if (placement.machine !== machine) return undefined;
      if (isOutput && !isClear(compiled, operands, index, array, base)) return undefined;
    } else {
      free += padCopy(array.end * type.size);
      if (!isShortAndWhole(array) || free > HEAP) return undefined;
      if (isOutput) {
        // Only a sole output is known not to overlap another.
        if (results.length > 1 || array.first > 0 || hasGaps(array)) return undefined;
        copiedOut = array;
        copiedOutAddress = base;
      } else {
        copyInto(machine.views[type.code], array.data, base >> type.shift);
      }
    }
    const address = (addresses[index] = base + array.offset * type.size);
    writeBinding(machine, index, address, views[index].isQuantized ? array : undefined);
  }
  const key = anchor(compiled, views, addresses)?.key ?? compiled.serial;
  const plan = machine.plans.get(key);
  if (!plan) return undefined;
  machine.boundPlan = plan;
  writeNumbers(machine, numbers);
  machine.run(key);
  if (copiedOut) {
    const { data, type, end } = copiedOut;
    copyInto(data, machine.recentView(type, copiedOutAddress, end));
  }
  return key;
}
