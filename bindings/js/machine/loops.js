// Compiles the loops that the engine emits while it plans. See bindings/wasm/emit/.
/** @import { Machine } from './machine.js' */

/**
 * One call's compiled loops, by their bytes. A module belongs to no memory, so these keep no arena alive,
 * and they serve again after a machine has forgotten its plans.
 * @typedef {Map<string, WebAssembly.Module>} Loops
 */

/** @typedef {{ loops: Loops | undefined }} Call */

/** In one machine's table, and for one call. */
export const MAX_LOOPS = 256;

/** @type {{ machine: Machine, call: Call, mayCompile: boolean } | undefined} */
let current;

/**
 * Has the engine plan the request that is in the machine.
 * @type {(machine: Machine, emission: number, call: Call, mayCompile: boolean) => number}
 */
export function planWithLoops(machine, emission, call, mayCompile) {
  current = { machine, call, mayCompile };
  try {
    return machine.planner.plan(emission);
  } finally {
    current = undefined;
  }
}

/**
 * Returns the loop's index in the machine's table, or 0 to have the engine do without.
 * @type {(address: number, length: number) => number}
 */
export function install(address, length) {
  const { machine, call, mayCompile } = /** @type {NonNullable<typeof current>} */ (current);
  if (machine.loopCount === MAX_LOOPS) return 0;
  const loops = (call.loops ??= new Map());
  try {
    const bytes = new Uint8Array(machine.buffer, address >>> 0, length);
    const key = bytes.join();
    const module = loops.get(key) ?? (mayCompile ? new WebAssembly.Module(bytes) : undefined);
    if (!module) return 0;
    if (loops.size === MAX_LOOPS) loops.clear();
    loops.set(key, module);
    return machine.addLoop(module);
  } catch {
    return 0;
  }
}
