// Compiles the loops that the engine emits while it plans. See bindings/wasm/emit/.
/** @import { Planner } from './machine.js' */

/**
 * One call's compiled loops, by their bytes. A module belongs to no memory, so these keep no arena alive,
 * and they serve again after a machine has forgotten its plans.
 * @typedef {Map<string, WebAssembly.Module>} Loops
 */

/** @typedef {{ loops: Loops | undefined }} Call */

const MAX_LOOPS_OF_CALL = 256;
const MAX_LOOPS_IN_TABLE = 1024;

/** The loops that one memory's plans can call. They follow the other functions in a core's table. */
export class LoopTable {
  #table;
  #first;
  #memory;
  /** @type {Map<WebAssembly.Module, number>} */
  #indices = new Map();

  /**
   * @param {WebAssembly.Table} table
   * @param {WebAssembly.Memory} memory
   */
  constructor(table, memory) {
    this.#table = table;
    this.#first = table.length;
    this.#memory = memory;
  }

  get isFull() {
    return this.#indices.size === MAX_LOOPS_IN_TABLE;
  }

  /** No plan that calls them may run again. */
  clear() {
    for (const index of this.#indices.values()) this.#table.set(index, null);
    this.#indices.clear();
  }

  /**
   * Adds the module's function if need be. Returns 0 if there is no room.
   * @param {WebAssembly.Module} module
   */
  #indexOf(module) {
    const indices = this.#indices;
    if (!indices.has(module) && !this.isFull) {
      const { loop } = new WebAssembly.Instance(module, { env: { memory: this.#memory } }).exports;
      const index = this.#first + indices.size;
      if (index === this.#table.length) this.#table.grow(indices.size + 1);
      this.#table.set(index, loop);
      indices.set(module, index);
    }
    return indices.get(module) ?? 0;
  }

  /** @type {(address: number, length: number, call: Call, mayCompile: boolean) => number} */
  install(address, length, call, mayCompile) {
    const loops = (call.loops ??= new Map());
    const bytes = new Uint8Array(this.#memory.buffer, address >>> 0, length);
    const key = bytes.join();
    const module = loops.get(key) ?? (mayCompile ? new WebAssembly.Module(bytes) : undefined);
    if (!module) return 0;
    if (loops.size === MAX_LOOPS_OF_CALL) loops.clear();
    loops.set(key, module);
    return this.#indexOf(module);
  }
}

/** @type {{ table: LoopTable, call: Call, mayCompile: boolean } | undefined} */
let current;

/**
 * Has the engine plan its request, and meanwhile install loops for this call. A callback won't do for the
 * planning: webpack's minifier inlines it with the wrong variable.
 * @type {(table: LoopTable, call: Call, mayCompile: boolean, planner: Planner, emission: number) => number}
 */
export function planWithLoops(table, call, mayCompile, planner, emission) {
  current = { table, call, mayCompile };
  try {
    return planner.plan(emission);
  } finally {
    current = undefined;
  }
}

/**
 * Returns the loop's index in the table, or 0 to have the engine do without.
 * @type {(address: number, length: number) => number}
 */
export function install(address, length) {
  const { table, call, mayCompile } = /** @type {NonNullable<typeof current>} */ (current);
  try {
    return table.install(address, length, call, mayCompile);
  } catch {
    return 0;
  }
}
