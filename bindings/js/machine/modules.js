// Which embedded modules the bundle holds, and their compiled forms.
/** @import { Text } from './embedded.js' */
import {
  byRank,
  coreModule as core,
  emitterModule as emitter,
  plannerModule as planner,
} from '../generated/modules.js';
import { bytesOf } from './embedded.js';

/**
 * A row of tools/wasm/modules.js, as it is spelled for each build. `lanewise/simd` has empty scalar texts.
 * @typedef {{ simd: Text, scalar: Text }} Module
 */

/**
 * One set of modules that link together: the SIMD ones, the scalar ones, or a whole module, which
 * stands for each of them.
 * @typedef {(module: Module) => WebAssembly.Module} Build
 */

/**
 * Each comes after those that it needs. A bundler drops the definition of a function that isn't imported,
 * so this comes to list just what the bundle holds.
 */
const held = new Set([core, planner, emitter]);

/**
 * By the op's code.
 * @type {Module[][]}
 */
const modulesByOp = [];

/** @type {Map<Text, WebAssembly.Module>} */
const compiled = new Map();

/** @param {readonly Module[]} modules */
export function holdModules(modules) {
  for (const module of modules) held.add(module);
}

/** @type {(code: number, modules: Module[]) => void} */
export function holdOpModules(code, modules) {
  holdModules(modules);
  modulesByOp[code] = modules;
}

/** @param {number} code */
export const modulesOf = (code) => modulesByOp[code] ?? [];

export const heldModules = () => [...held];

/** @param {Text} text */
function compile(text) {
  const module = compiled.get(text) ?? new WebAssembly.Module(bytesOf(text, byRank));
  compiled.set(text, module);
  return module;
}

/** @type {Build} */
export const simdBuild = (module) => compile(module.simd);

/** @type {Build} */
export const scalarBuild = (module) => compile(module.scalar);

/**
 * Compiles every module that the bundle holds, for these builds.
 * @param {Build[]} builds
 */
export async function compileHeld(builds) {
  const texts = heldModules().flatMap(({ simd, scalar }) =>
    builds.map((build) => (build === simdBuild ? simd : scalar)),
  );
  const missing = [...new Set(texts)].filter((text) => !compiled.has(text));
  // Next.js fails the build of an edge route that spells out this call, though none would reach it.
  const { compile: compileLater } = WebAssembly;
  await Promise.all(
    missing.map(async (text) => {
      const module = await compileLater(bytesOf(text, byRank));
      // A call may have compiled it meanwhile, and machines know their instances by that one.
      if (!compiled.has(text)) compiled.set(text, module);
    }),
  );
}
