// Starts WebAssembly on first use, and keeps the choice of back end.
/** @import { Backend } from './machine.js' */
/** @import { Build } from './modules.js' */
import { show } from '../basics/messages.js';
import { coreModule as core } from '../generated/modules.js';
import { usedModules } from './linker.js';
import { Machine } from './machine.js';
import { compileHeld, heldModules, scalarBuild, simdBuild } from './modules.js';
import { compileRefusal, memoryRefusal, requireWebAssembly, simdRefusal } from './refusals.js';
import { computesKnownAnswer } from './self-test.js';

const SCALAR_NAME = 'wasm';

// A module of one function, `i8x16.popcnt(i32x4.splat(0))`. Drafts of SIMD lacked that instruction.
const SIMD_PROBE = [
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 5, 1, 96, 0, 1, 123],
  ...[3, 2, 1, 0],
  ...[10, 10, 1, 8, 0, 65, 0, 253, 17, 253, 98, 11],
];

const hasSimd = () => WebAssembly.validate(Uint8Array.from(SIMD_PROBE));

/**
 * Best first. Empty until the first use.
 * @type {Backend[]}
 */
let available = [];

/**
 * The back end in use, and the machine for calls that touch no arena.
 * @type {{ backend: Backend, home: Machine } | undefined}
 */
let state;

/**
 * Made once, even if starting fails, as a host may have the address space for only one memory.
 * @type {Machine | undefined}
 */
let home;

/**
 * Calls of `init()` that overlap share this, so that nothing is instantiated twice.
 * @type {Promise<unknown> | undefined}
 */
let initializing;

function homeMachine() {
  requireWebAssembly();
  try {
    return (home ??= new Machine());
  } catch (cause) {
    throw memoryRefusal(cause);
  }
}

/**
 * The back ends that a build has. None if it computes wrongly.
 * @type {(machine: Machine, build: Build) => Backend[]}
 */
function examine(machine, build) {
  machine.use({ name: '', build, index: 0 });
  const names = computesKnownAnswer(machine) ? machine.backendNames() : [];
  if (state) machine.use(state.backend);
  return names.map((name, index) => ({ name, build, index, emitsLoops: build === simdBuild }));
}

/**
 * Adds to what is available, and uses the best of it unless a back end is in use already.
 * @type {(machine: Machine, found: Backend[]) => NonNullable<typeof state>}
 */
function offer(machine, found) {
  const added = found.filter(({ name }) => !available.some((known) => known.name === name));
  const isScalar = (/** @type {Backend} */ { name }) => Number(name === SCALAR_NAME);
  const all = [...available, ...added].sort((a, b) => isScalar(a) - isScalar(b));
  machine.use(state?.backend ?? all[0]);
  state ??= { backend: all[0], home: machine };
  available = all;
  return state;
}

/** The embedded builds that this host can compile. */
const embeddedBuilds = () => [
  ...(hasSimd() ? [simdBuild] : []),
  ...(core.scalar[0] ? [scalarBuild] : []),
];

function start() {
  const machine = homeMachine();
  try {
    const found = embeddedBuilds().flatMap((build) =>
      build === simdBuild ? examine(machine, build) : { name: SCALAR_NAME, build, index: 0 },
    );
    if (found.length > 0) return offer(machine, found);
  } catch (cause) {
    throw compileRefusal(cause);
  }
  throw simdRefusal();
}

/** The back end in use, and the machine for calls that touch no arena. */
export const runtime = () => state ?? start();

async function initEmbedded() {
  // After `init(module)`, the host may well refuse to compile anything.
  if (state && !available.some(({ build }) => build === simdBuild || build === scalarBuild)) return;
  const machine = homeMachine();
  try {
    const builds = embeddedBuilds();
    await compileHeld(builds);
    for (const build of builds) {
      // Once calls are running, the host has shown that it instantiates synchronously.
      if (!state) await machine.linker(build).loadAhead(heldModules());
    }
  } catch (cause) {
    throw compileRefusal(cause);
  }
  runtime();
}

/**
 * Unlike `instanceof`, this knows a module from another realm.
 * @type {(value: unknown) => value is WebAssembly.Module}
 */
function isWholeModule(value) {
  try {
    const exports = WebAssembly.Module.exports(/** @type {WebAssembly.Module} */ (value));
    return exports.some(({ name }) => name === 'useBackend');
  } catch {
    return false;
  }
}

/** @param {unknown} module */
async function initWhole(module) {
  if (!isWholeModule(module)) {
    throw new TypeError(
      `init: expected the WebAssembly.Module of lanewise/simd.wasm or lanewise/scalar.wasm, not ${show(module)}`,
    );
  }
  const machine = homeMachine();
  const build = () => module;
  // Where the host allows it, the module is ready even if the caller doesn't wait.
  try {
    machine.linker(build).load(core);
  } catch {
    await machine.linker(build).loadAhead([core]);
  }
  const found = examine(machine, build);
  if (found.length === 0) {
    throw new Error(
      'init: this engine computes SIMD wrongly; pass the module of lanewise/scalar.wasm',
    );
  }
  offer(machine, found);
}

/**
 * Gets everything ready ahead of the first call. It is needed only on hosts that refuse to compile or
 * instantiate synchronously.
 *
 * @param {object} [module] For hosts that refuse to compile bytes at all: the WebAssembly.Module of
 *   `lanewise/simd.wasm` or `lanewise/scalar.wasm`.
 * @returns {Promise<void>}
 */
export async function init(module) {
  requireWebAssembly();
  if (module !== undefined) return initWhole(module);
  await (initializing ??= initEmbedded().finally(() => (initializing = undefined)));
}

/**
 * The names of the back ends that this machine can run, best first. They may change between versions.
 * @returns {string[]}
 */
export function backends() {
  runtime();
  return available.map(({ name }) => name);
}

/**
 * The name of the back end in use.
 * @returns {string}
 */
export function backend() {
  return runtime().backend.name;
}

/**
 * Makes later calls use one of `backends()`. Arenas and fused functions made earlier keep working.
 * @param {string} name
 * @returns {void}
 */
export function setBackend(name) {
  const current = runtime();
  const chosen = available.find((known) => known.name === name);
  if (!chosen) {
    throw new RangeError(`setBackend: ${show(name)} is not one of ${backends().join(', ')}`);
  }
  // A prepared call must find its modules compiled when it next runs.
  for (const module of usedModules) chosen.build(module);
  current.home.use(chosen);
  current.backend = chosen;
}
