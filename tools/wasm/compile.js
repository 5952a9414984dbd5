// Has CMake compile one build, with or without SIMD.
/** @import { Row } from './modules.js' */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { MODULES, isFamily } from './modules.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @typedef {object} Compiled
 * @property {string} directory Has the whole module and the program that reports the constants.
 * @property {Record<string, string[]>} lists Each CMake target's objects, and the command to `link`.
 */

/** @param {string[]} args */
function cmake(...args) {
  execFileSync('cmake', args, { cwd: root, stdio: ['ignore', 'inherit', 'inherit'] });
}

/**
 * Defines the macros of src/kernels/table.h.
 * @type {(name: string, families: Row[], choice: string) => string}
 */
function writeFamilyHeader(name, families, choice) {
  /** @type {(kind: string, ids: string[]) => string} */
  function macro(kind, ids) {
    const isListed = ids.map((id) => `(id) == ${kind}_${id}`).join(' || ') || '0';
    return `#define KEEP_${kind}(id, entry) ((${isListed}) ? ${choice})\n`;
  }
  const kernels = families.flatMap((family) => family.kernels ?? []);
  const reducers = families.flatMap((family) => family.reducers ?? []);
  const text = macro('KERNEL', kernels) + macro('REDUCER', reducers);
  const path = `${root}build/families/${name}.h`;
  // Writing the same text again would have everything compiled again.
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
  return path;
}

function writeFamilyHeaders() {
  mkdirSync(`${root}build/families`, { recursive: true });
  const families = MODULES.filter(isFamily);
  return [
    writeFamilyHeader('core', families, 'NULL : (entry)'),
    ...families.map((family) => writeFamilyHeader(family.name, [family], '(entry) : NULL')),
  ];
}

/** @type {(build: 'simd' | 'scalar', wholeDataStart: number) => Compiled} */
export function compile(build, wholeDataStart) {
  const top = `build/module-${build}`;
  cmake(
    ...['-S', '.', '-B', top, '--log-level=WARNING', '--toolchain', 'cmake/wasi-sdk.cmake'],
    // Generators link objects in different orders, which would change the module's bytes.
    ...['-G', 'Unix Makefiles', '--no-warn-unused-cli'],
    ...['-DCMAKE_BUILD_TYPE=None', '-DBUILD_TESTING=OFF', '-DLANEWISE_BUILD_MODULE=ON'],
    `-DCMAKE_C_FLAGS=${build === 'simd' ? '-O2 -mnontrapping-fptoint -mbulk-memory' : '-Oz'}`,
    `-DLANEWISE_WASM_SIMD=${build === 'simd'}`,
    `-DLANEWISE_KEEP_NAMES=${process.argv.includes('--names')}`,
    `-DLANEWISE_DATA_START=${wholeDataStart}`,
    `-DLANEWISE_FAMILY_HEADERS=${writeFamilyHeaders().join(';')}`,
  );
  cmake(
    ...['--build', top, '--parallel', String(availableParallelism())],
    ...['--target', 'lanewise_module', 'lanewise_constants', 'lanewise_module_objects'],
    ...(build === 'scalar' ? ['lanewise_golden'] : []),
  );
  const directory = `${root}${top}/bindings/wasm`;
  const lines = readFileSync(`${directory}/objects.txt`, 'utf8').trim().split('\n');
  const rows = lines.map((line) => line.split(';'));
  return { directory, lists: Object.fromEntries(rows.map(([name, ...list]) => [name, list])) };
}
