// A machine is one linear memory, with the modules of the current back end on it.
// bindings/wasm/regions.h lays it out.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { LoopTable } from './loops.js' */
/** @import { Build } from './modules.js' */
/** @import { TypedArray } from '../types.js' */
import { byCode } from '../basics/dtypes.js';
import { COPIES, HEAP, PLANS, SCRATCH, WINDOWS } from '../generated/engine.js';
import { core, emitter, planner } from '../generated/modules.js';
import { Linker } from './linker.js';
import { modulesOf } from './modules.js';

const PAGE_BYTES = 64 * 1024;

/** A page short of 4 GiB, so that the end of any array has an address. */
export const MAX_HEAP_BYTES = 2 ** 32 - PAGE_BYTES - HEAP;

/** Keeps copies from the page offset of large arrays, between which some CPUs copy slowly. */
export const FIRST_COPY = COPIES + 2048;

/**
 * The room that a copy takes, so that the next starts on a cache line.
 * @param {number} bytes
 */
export const padCopy = (bytes) => (bytes + 63) & ~63;

/** Stands for a plan that has done enough work to be made again, with emitted loops. */
export const HOT = 0;

/** Enough for the outputs of a loop of several calls. */
const RECENT_VIEWS = 8;

/** @type {unknown} */
const NOT_YET = undefined;

/**
 * @typedef {object} Core See bindings/wasm/core.c.
 * @property {(index: number) => number} backendName
 * @property {(index: number) => void} useBackend
 * @property {(op: number, dtype: number, count: number, out: number, a: number, b: number, c: number, uniform: number, relu: number) => number} flat
 * @property {(op: number, dtype: number, count: number, out: number, a: number, b: number) => number} reduceFlat
 */

/**
 * @typedef {object} Planner See bindings/wasm/exports.c.
 * @property {(planStart: number, scratchStart: number, scratchEnd: number) => void} resetPlans
 * @property {(emission: number) => number} plan
 * @property {() => number} planBytes
 * @property {() => number} scratchBytes
 * @property {(plan: number) => number} run
 */

/** @typedef {{ planBytes: number, scratchBytes: number }} Room For a call that the usual regions can't hold. */

/**
 * @typedef {object} Backend
 * @property {string} name
 * @property {Build} build
 * @property {number} index Among its build's back ends.
 * @property {boolean} [emitsLoops]
 */

/** @param {number} heapBytes */
const pagesFor = (heapBytes) => Math.ceil((HEAP + heapBytes) / PAGE_BYTES);

export class Machine {
  buffer = /** @type {ArrayBuffer} */ (NOT_YET);
  /** What lies before the heap, as each dtype. */
  views = /** @type {TypedArray[]} */ (NOT_YET);
  bytes = /** @type {Uint8Array} */ (NOT_YET);
  words = /** @type {Int32Array} */ (NOT_YET);
  data = /** @type {DataView} */ (NOT_YET);
  /** @type {WebAssembly.Memory} */
  #memory;
  /**
   * Each build has static data of its own, so its instances outlast a change to another.
   * @type {Map<Build, Linker>}
   */
  #linkers = new Map();
  /** @type {{ view: TypedArray, type: Type, address: number, length: number }[]} */
  #recent = [];
  /** Whether the planner is loaded, and knows its regions. */
  #canPlan = false;

  /**
   * It can do nothing until it is given a back end to `use`.
   * @param {number} [heapBytes]
   * @param {Room} [room] Makes the heap hold the plans and the scratch region.
   */
  constructor(heapBytes, room) {
    const pages = pagesFor(heapBytes ?? 0);
    // Only the home machine, which has no heap, may come to grow.
    const maximum = heapBytes === undefined ? undefined : pages;
    this.#memory = new WebAssembly.Memory({ initial: pages, maximum });
    this.room = room;
    this.#viewMemory();
    /**
     * The address of each plan that is in memory now, or HOT.
     * @type {Map<number | string, number>}
     */
    this.plans = new Map();
    /**
     * Stands for the call whose bindings are in memory now, if any. It is a list of numbers, so as to keep
     * nothing alive: a placed call's `addresses`, or a direct call's `slots`.
     * @type {number[] | undefined}
     */
    this.bound = undefined;
    /** The address of that call's plan. */
    this.boundPlan = 0;
    /** @type {number | string} That plan's key, if the call is a direct one. */
    this.boundKey = 0;
    this.backend = /** @type {Backend} */ (NOT_YET);
    this.exports = /** @type {Core} */ (NOT_YET);
    this.planner = /** @type {Planner} */ (NOT_YET);
  }

  #viewMemory() {
    this.buffer = this.#memory.buffer;
    this.views = byCode((type) => this.view(type, 0, HEAP / type.size));
    this.bytes = new Uint8Array(this.buffer, 0, HEAP);
    this.words = new Int32Array(this.buffer, 0, HEAP / Int32Array.BYTES_PER_ELEMENT);
    this.data = new DataView(this.buffer, 0, HEAP);
    this.#recent = [];
  }

  /**
   * Gives the home machine at least this room, for good. That detaches every view of its memory.
   * @param {Room} needs
   */
  grow(needs) {
    const planBytes = Math.max(needs.planBytes, this.room?.planBytes ?? SCRATCH - PLANS);
    const scratchBytes = Math.max(needs.scratchBytes, this.room?.scratchBytes ?? WINDOWS - SCRATCH);
    this.#memory.grow(pagesFor(planBytes + scratchBytes) - this.buffer.byteLength / PAGE_BYTES);
    this.room = { planBytes, scratchBytes };
    this.#viewMemory();
    this.forgetPlans();
  }

  /** @param {Build} build */
  linker(build) {
    const linker = this.#linkers.get(build) ?? new Linker(this.#memory, build);
    this.#linkers.set(build, linker);
    return linker;
  }

  /**
   * Loads the planner, the emitter, and the modules that hold these instructions' kernels and algorithms.
   * @param {readonly { code: number }[]} instructions
   */
  loadModulesFor(instructions) {
    const linker = this.linker(this.backend.build);
    if (!this.#canPlan) {
      const { room } = this;
      this.planner = /** @type {Planner} */ (linker.load(planner));
      linker.load(emitter);
      if (room) {
        const scratch = HEAP + room.planBytes;
        this.planner.resetPlans(HEAP, scratch, scratch + room.scratchBytes);
      } else {
        this.planner.resetPlans(PLANS, SCRATCH, WINDOWS);
      }
      this.#canPlan = true;
    }
    for (const { code } of instructions) {
      for (const module of modulesOf(code)) linker.load(module);
    }
  }

  forgetPlans() {
    this.plans.clear();
    this.bound = undefined;
    this.#canPlan = false;
  }

  get loops() {
    return /** @type {LoopTable} */ (this.linker(this.backend.build).loops);
  }

  /**
   * Runs the bound plan, which is the one for `key`.
   * @param {number | string} key
   */
  run(key) {
    if (!this.planner.run(this.boundPlan)) return;
    this.plans.set(key, HOT);
    this.bound = undefined;
  }

  /**
   * Another build takes over the same memory, so arenas outlive a change of back end. Plans don't,
   * as they point to kernels.
   * @param {Backend} backend
   */
  use(backend) {
    if (backend !== this.backend) this.#start(backend);
  }

  /** @param {Backend} backend */
  #start(backend) {
    const exports = /** @type {Core} */ (this.linker(backend.build).load(core));
    this.forgetPlans();
    this.backend = backend;
    this.exports = exports;
    exports.useBackend(backend.index);
  }

  /** @type {(type: Type, address: number, length: number) => TypedArray} */
  view(type, address, length) {
    return new type.Array(this.buffer, address, length);
  }

  /**
   * As `view`, but asking again for one of the last few makes no garbage.
   * @type {(type: Type, address: number, length: number) => TypedArray}
   */
  recentView(type, address, length) {
    const recent = this.#recent;
    for (let index = 0; index < recent.length; index++) {
      const known = recent[index];
      if (known.address === address && known.length === length && known.type === type) {
        return known.view;
      }
    }
    const view = this.view(type, address, length);
    if (recent.unshift({ view, type, address, length }) > RECENT_VIEWS) recent.pop();
    return view;
  }

  /** The names of the build's back ends, best first. */
  backendNames() {
    const names = [];
    for (let at; (at = this.exports.backendName(names.length));) {
      names.push(String.fromCharCode(...this.bytes.subarray(at, this.bytes.indexOf(0, at))));
    }
    return names;
  }
}
