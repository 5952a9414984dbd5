// Compiles the modules on first use, and keeps the choice of back end.
/** @import { Backend } from './machine.js' */
import { scalar } from '../generated/scalar.js';
import { simd } from '../generated/simd.js';
import { show } from '../basics/messages.js';
import { bytesOf } from './embedded.js';
import { Machine } from './machine.js';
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

function requireWebAssembly() {
  if (typeof WebAssembly === 'undefined') {
    throw new Error(
      'lanewise needs WebAssembly, which this runtime lacks or has turned off. ' +
        'Run it without --jitless, or outside a lockdown mode.',
    );
  }
}

/** @param {unknown} cause */
function refusal(cause) {
  return new Error(
    `lanewise could not start WebAssembly (${cause instanceof Error ? cause.message : cause}). ` +
      "A Content Security Policy must allow 'wasm-unsafe-eval'. If the host refuses to compile " +
      'synchronously, call `await init()` first; if it refuses to compile bytes, pass init() the ' +
      'WebAssembly.Module of lanewise/simd.wasm.',
    { cause },
  );
}

/**
 * The back ends that a module has, with a machine on the first. None if it computes wrongly.
 * @param {WebAssembly.Module} module
 * @param {boolean} emitsLoops
 */
function examine(module, emitsLoops) {
  const machine = new Machine({ name: '', module: () => module, index: 0 }, 0);
  const names = computesKnownAnswer(machine) ? machine.backendNames() : [];
  const found = names.map((name, index) => ({ name, module: () => module, index, emitsLoops }));
  return { machine, found };
}

/**
 * Adds to what is available, and uses the best of it unless a back end is in use already.
 * @type {(found: Backend[], machine?: Machine) => NonNullable<typeof state>}
 */
function offer(found, machine) {
  const added = found.filter(({ name }) => !available.some((known) => known.name === name));
  const isScalar = (/** @type {Backend} */ { name }) => Number(name === SCALAR_NAME);
  const all = [...available, ...added].sort((a, b) => isScalar(a) - isScalar(b));
  state ??= { backend: all[0], home: machine ?? new Machine(all[0], 0) };
  available = all;
  return state;
}

/** @type {(simdModule: WebAssembly.Module | undefined, scalarModule: () => WebAssembly.Module) => NonNullable<typeof state>} */
function offerBoth(simdModule, scalarModule) {
  const { machine, found = [] } = simdModule ? examine(simdModule, true) : {};
  return offer([...found, { name: SCALAR_NAME, module: scalarModule, index: 0 }], machine);
}

function start() {
  requireWebAssembly();
  /** @type {WebAssembly.Module | undefined} */
  let scalarModule;
  try {
    return offerBoth(
      hasSimd() ? new WebAssembly.Module(bytesOf(simd)) : undefined,
      () => (scalarModule ??= new WebAssembly.Module(bytesOf(scalar))),
    );
  } catch (cause) {
    throw refusal(cause);
  }
}

/** The back end in use, and the machine for calls that touch no arena. */
export const runtime = () => state ?? start();

/**
 * Compiles ahead of the first call. It is needed only on hosts that refuse a synchronous compile.
 *
 * @param {object} [module] For hosts that refuse to compile bytes at all: the WebAssembly.Module of
 *   `lanewise/simd.wasm` or `lanewise/scalar.wasm`.
 * @returns {Promise<void>}
 */
export async function init(module) {
  requireWebAssembly();
  if (module !== undefined) {
    const exports = module instanceof WebAssembly.Module ? WebAssembly.Module.exports(module) : [];
    if (!exports.some(({ name }) => name === 'useBackend')) {
      throw new TypeError(
        `init: expected the WebAssembly.Module of lanewise/simd.wasm or lanewise/scalar.wasm, not ${show(module)}`,
      );
    }
    const { machine, found } = examine(module, false);
    if (found.length === 0) {
      throw new Error(
        'init: this engine computes SIMD wrongly; pass the module of lanewise/scalar.wasm',
      );
    }
    offer(found, machine);
  } else if (!state) {
    try {
      const [simdModule, scalarModule] = await Promise.all([
        hasSimd() ? WebAssembly.compile(bytesOf(simd)) : undefined,
        WebAssembly.compile(bytesOf(scalar)),
      ]);
      offerBoth(simdModule, () => scalarModule);
    } catch (cause) {
      throw refusal(cause);
    }
  }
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
  current.home.use(chosen);
  current.backend = chosen;
}
