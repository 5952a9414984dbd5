// Instantiates one build's modules on one memory, each when it is first needed.
/** @import { Build, Module } from './modules.js' */
import { LoopTable, install } from './loops.js';
import { gather, transfer } from './transfer.js';

/**
 * The modules that any machine has needed.
 * @type {Set<Module>}
 */
export const usedModules = new Set();

export class Linker {
  #build;
  /** @type {{ env: WebAssembly.ModuleImports, host: WebAssembly.ModuleImports }} */
  #imports;
  /** @type {Map<WebAssembly.Module, WebAssembly.Exports>} */
  #loaded = new Map();
  /** @type {LoopTable | undefined} */
  loops;

  /**
   * @param {WebAssembly.Memory} memory
   * @param {Build} build
   */
  constructor(memory, build) {
    this.#build = build;
    this.#imports = { env: { memory }, host: { install, transfer, gather } };
  }

  /**
   * Returns the module's exports. Those that it needs must be loaded already.
   * @param {Module} module
   * @returns {unknown}
   */
  load(module) {
    const compiled = this.#build(module);
    usedModules.add(module);
    return (
      this.#loaded.get(compiled) ??
      this.#start(compiled, new WebAssembly.Instance(compiled, this.#imports))
    );
  }

  /**
   * For a host that won't instantiate a large module synchronously.
   * @param {Module[]} modules
   */
  async loadAhead(modules) {
    for (const module of modules) {
      const compiled = this.#build(module);
      if (this.#loaded.has(compiled)) continue;
      const instance = await WebAssembly.instantiate(compiled, this.#imports);
      this.#start(compiled, instance);
    }
  }

  /** @type {(compiled: WebAssembly.Module, instance: WebAssembly.Instance) => WebAssembly.Exports} */
  #start(compiled, { exports }) {
    // The core is the first to be loaded, and exports the table.
    this.loops ??= new LoopTable(
      /** @type {WebAssembly.Table} */ (exports.__indirect_function_table),
      /** @type {WebAssembly.Memory} */ (this.#imports.env.memory),
    );
    Object.assign(this.#imports.env, exports);
    /** @type {() => void} */ (exports.__wasm_call_ctors)();
    this.#loaded.set(compiled, exports);
    return exports;
  }
}
