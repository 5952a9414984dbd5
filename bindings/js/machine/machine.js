// A machine is one linear memory, with the modules of the current back end on it.
// bindings/wasm/regions.h lays it out.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { LoopTable } from './loops.js' */
/** @import { Build, Module } from './modules.js' */
/** @import { TypedArray } from '../types.js' */
import { byCode } from '../basics/dtypes.js';
import { COPIES, HEAP, PLANS, SCRATCH, TABLES, WINDOWS } from '../generated/engine.js';
import {
  coreModule as core,
  emitterModule as emitter,
  plannerModule as planner,
} from '../generated/modules.js';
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
 * @property {(planStart: number, planEnd: number, scratchStart: number, scratchEnd: number) => void} resetPlans
 * @property {(emission: number) => number} plan
 * @property {() => number} planBytes
 * @property {() => number} scratchBytes
 * @property {(plan: number) => number} run
 */

/** @typedef {{ planBytes: number, tableBytes: number, scratchBytes: number }} Room The sizes of three regions. */

/** @type {Room} */
export const USUAL_ROOM = {
  planBytes: TABLES - PLANS,
  tableBytes: SCRATCH - TABLES,
  scratchBytes: WINDOWS - SCRATCH,
};

/** @param {Room} room */
export const bytesOfRoom = (room) => room.planBytes + room.tableBytes + room.scratchBytes;

/** @type {(a: Room, b: Room) => Room} */
export const roomForBoth = (a, b) => ({
  planBytes: Math.max(a.planBytes, b.planBytes),
  tableBytes: Math.max(a.tableBytes, b.tableBytes),
  scratchBytes: Math.max(a.scratchBytes, b.scratchBytes),
});

/** @typedef {Record<string, (...args: number[]) => number>} Driver See bindings/wasm/jobs. */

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
  /** @type {Map<readonly Module[], Driver>} */
  #drivers = new Map();
  room = USUAL_ROOM;
  /** Where the plans start. The tables follow them, and then the scratch region. */
  roomStart = PLANS;
  /**
   * What jobs keep from call to call. Its region is theirs alone, and this is replaced if that moves.
   * @type {{ start: number, end: number }}
   */
  tables = { start: TABLES, end: SCRATCH };
  /** Where a job's memory ends. It starts where the tables end. */
  workspaceEnd = COPIES;

  /**
   * It can do nothing until it is given a back end to `use`.
   * @param {number} [heapBytes]
   * @param {Room} [room] Makes the heap hold those regions, for a call that the usual ones can't.
   */
  constructor(heapBytes, room) {
    const pages = pagesFor(heapBytes ?? 0);
    // Only the home machine, which has no heap, may come to grow.
    const maximum = heapBytes === undefined ? undefined : pages;
    this.#memory = new WebAssembly.Memory({ initial: pages, maximum });
    if (room) this.#moveRoom(room);
    this.#viewMemory();
    /**
     * The address of each plan that is in memory now, or HOT.
     * @type {Map<number | string, number>}
     */
    this.plans = new Map();
    /**
     * Stands for the call whose bindings are in memory now, if any: a placed call's `addresses`, which keep
     * no array alive, or one of the repeats.
     * @type {object | undefined}
     */
    this.bound = undefined;
    /** The address of that call's plan. */
    this.boundPlan = 0;
    /**
     * Recent calls on this machine's own arrays. See run/repeat.js.
     * @type {unknown[]}
     */
    this.repeats = [];
    this.backend = /** @type {Backend} */ (NOT_YET);
    this.exports = /** @type {Core} */ (NOT_YET);
    this.planner = /** @type {Planner} */ (NOT_YET);
  }

  /** @param {Room} room */
  #moveRoom(room) {
    const start = HEAP + room.planBytes;
    this.room = room;
    this.roomStart = HEAP;
    this.tables = { start, end: start + room.tableBytes };
    this.workspaceEnd = HEAP + bytesOfRoom(room);
  }

  #viewMemory() {
    this.buffer = this.#memory.buffer;
    this.views = byCode((type) => this.view(type, 0, HEAP / type.size));
    this.bytes = new Uint8Array(this.buffer);
    this.words = new Int32Array(this.buffer, 0, HEAP / Int32Array.BYTES_PER_ELEMENT);
    this.data = new DataView(this.buffer);
    this.#recent = [];
  }

  /**
   * Gives the home machine at least this room, for good. That detaches every view of its memory.
   * @param {Room} needs
   */
  grow(needs) {
    const room = roomForBoth(needs, this.room);
    this.#memory.grow(pagesFor(bytesOfRoom(room)) - this.buffer.byteLength / PAGE_BYTES);
    this.#moveRoom(room);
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
      const scratch = this.tables.end;
      this.planner = /** @type {Planner} */ (linker.load(planner));
      linker.load(emitter);
      this.planner.resetPlans(
        this.roomStart,
        this.tables.start,
        scratch,
        scratch + this.room.scratchBytes,
      );
      this.#canPlan = true;
    }
    for (const { code } of instructions) {
      for (const module of modulesOf(code)) linker.load(module);
    }
  }

  /**
   * The exports of the last of these modules.
   * @param {readonly Module[]} modules
   */
  driver(modules) {
    let driver = this.#drivers.get(modules);
    if (!driver) {
      const linker = this.linker(this.backend.build);
      driver = /** @type {Driver} */ (modules.map((module) => linker.load(module)).pop());
      this.#drivers.set(modules, driver);
    }
    return driver;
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
    this.#drivers.clear();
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
