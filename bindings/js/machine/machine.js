// A machine is one linear memory that never grows, with the module of the current back end on it.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { TypedArray } from '../types.js' */
import { TYPES } from '../basics/dtypes.js';
import { transfer } from './transfer.js';

const KIB = 1024;
const PAGE_BYTES = 64 * KIB;

// The layout of every machine. The module's stack and constants come first.
/** A call's operand addresses and scalars, 8 bytes each. */
export const HEADER = 128 * KIB;
/** A call's description: see run/request.js. */
export const DESCRIPTION = HEADER + 32 * KIB;
export const PLAN = DESCRIPTION + 256 * KIB;
const SCRATCH = PLAN + 512 * KIB;
/** Large ordinary arrays stream through here. */
const WINDOWS = SCRATCH + 1024 * KIB;
/** Small ones are copied here whole. */
export const COPIES = WINDOWS + 512 * KIB;
export const COPIES_END = COPIES + 160 * KIB;
/** An arena's arrays. */
export const HEAP = COPIES_END;
/** A page short of 4 GiB, so that the end of any array has an address. */
export const MAX_HEAP_BYTES = 2 ** 32 - PAGE_BYTES - HEAP;

/**
 * @typedef {object} Exports See bindings/wasm/exports.c.
 * @property {(...regions: number[]) => void} configure
 * @property {(index: number) => number} backendName
 * @property {(index: number) => void} useBackend
 * @property {(op: number, dtype: number, count: number, out: number, a: number, b: number, c: number, uniform: number) => number} flat
 * @property {(op: number, dtype: number, count: number, out: number, a: number, b: number) => number} reduceFlat
 * @property {() => number} planProgram
 * @property {(axes: number, skipNaN: boolean, ddof: number) => number} planVariance
 * @property {(axis: number) => number} planSoftmax
 * @property {(axis: number, smallest: boolean, workspace: number, size: number) => number} planTopk
 * @property {() => void} runProgram
 * @property {() => void} runBatches
 */

/**
 * @typedef {object} Backend
 * @property {string} name
 * @property {() => WebAssembly.Module} module
 * @property {number} index Among its module's back ends.
 */

export class Machine {
  /** @type {WebAssembly.Memory} */
  #memory;
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {{ view: TypedArray, type: Type, address: number, length: number } | undefined} */
  #recent;

  /**
   * @param {Backend} backend
   * @param {number} heapBytes
   */
  constructor(backend, heapBytes) {
    const pages = Math.ceil((HEAP + heapBytes) / PAGE_BYTES);
    this.#memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.buffer = this.#memory.buffer;
    /** What lies before the heap, as each dtype by its code less one. */
    this.views = TYPES.map((type) => this.view(type, 0, HEAP / type.size));
    this.bytes = new Uint8Array(this.buffer, 0, HEAP);
    this.words = new Uint32Array(this.buffer, 0, HEAP / 4);
    this.data = new DataView(this.buffer, 0, HEAP);
    /**
     * The plan that is in memory now.
     * @type {object | undefined}
     */
    this.plan = undefined;
    this.backend = backend;
    this.exports = this.#instantiate(backend.module());
    this.exports.useBackend(backend.index);
  }

  /** @param {WebAssembly.Module} module */
  #instantiate(module) {
    const imports = { env: { memory: this.#memory }, host: { transfer } };
    const instance = new WebAssembly.Instance(module, imports);
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    exports.configure(HEADER, DESCRIPTION, PLAN, SCRATCH, WINDOWS, COPIES);
    this.#module = module;
    return exports;
  }

  /**
   * Another module takes over the same memory, so arenas outlive a change of back end.
   * @param {Backend} backend
   */
  use(backend) {
    if (backend === this.backend) return;
    const module = backend.module();
    if (module !== this.#module) this.exports = this.#instantiate(module);
    this.exports.useBackend(backend.index);
    this.backend = backend;
  }

  /** @type {(type: Type, address: number, length: number) => TypedArray} */
  view(type, address, length) {
    return new type.Array(this.buffer, address, length);
  }

  /**
   * As `view`, but asking twice running for the same one makes no garbage.
   * @type {(type: Type, address: number, length: number) => TypedArray}
   */
  recentView(type, address, length) {
    let recent = this.#recent;
    if (recent?.type !== type || recent.address !== address || recent.length !== length) {
      recent = this.#recent = { view: this.view(type, address, length), type, address, length };
    }
    return recent.view;
  }

  /** The names of the module's back ends, best first. */
  backendNames() {
    const names = [];
    for (let at; (at = this.exports.backendName(names.length));) {
      names.push(String.fromCharCode(...this.bytes.subarray(at, this.bytes.indexOf(0, at))));
    }
    return names;
  }
}
