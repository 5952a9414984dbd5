// Links the separate modules. None is position-independent: each gets addresses and a run of the
// function table that no other has, and exports just the functions that later modules import.
/** @import { Compiled } from './compile.js' */
/** @import { Row } from './modules.js' */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { COPIED, CORE, MODULES, isFamily, withNeeds } from './modules.js';

const KIB = 1024;

/**
 * Where static data starts, after one stack that these four share. They never call each other, and
 * small addresses take fewer bytes to encode.
 */
export const DATA_START = {
  core: { simd: 64 * KIB, scalar: 128 * KIB },
  whole: { simd: 192 * KIB, scalar: 320 * KIB },
  others: 448 * KIB,
};

/** @typedef {'simd' | 'scalar'} Build */
/** @typedef {{ bytes: Buffer, imports: string[], memoryEnd: number, tableEnd: number }} Linked */

/** @type {(objects: string[], sources: string[]) => string[]} */
function objectsOf(objects, sources) {
  return sources.flatMap((source) => {
    const path = `/${source.replace('bindings/wasm/', '')}`;
    const found = objects.filter((object) => object.slice(object.indexOf('.dir/')).includes(path));
    if (found.length === 0) throw new Error(`nothing was compiled from ${source}`);
    return found;
  });
}

/** @type {(compiled: Compiled, build: Build, row: Row) => string[]} */
function objectsOfRow({ lists }, build, row) {
  const { sources = [] } = row;
  if (row.isDriver) return objectsOf(lists.lanewise_drivers, sources);
  const isa = build === 'simd' ? 'wasm' : 'scalar';
  const all = [lists.lanewise_objects, lists.lanewise_binding, lists[`lanewise_${isa}_algorithms`]];
  const detect = `src/${build === 'simd' ? 'wasmsimd' : 'scalar'}/detect.c`;
  const hasTables = row === CORE || isFamily(row);
  return [
    ...objectsOf(all.flat(), [...sources, ...COPIED, ...(hasTables ? [detect] : [])]),
    ...(hasTables ? lists[`lanewise_${row.name}_kernels`] : []),
    ...(isFamily(row) ? lists.lanewise_family : []),
  ];
}

/**
 * Every object that goes into a module.
 * @param {Record<Build, Compiled>} builds
 */
export const linkedObjects = ({ simd, scalar }) => [
  ...scalar.lists.lanewise_planner,
  ...[CORE, ...MODULES].flatMap((row) => [
    ...objectsOfRow(scalar, 'scalar', row),
    ...(row.isDriver ? [] : objectsOfRow(simd, 'simd', row)),
  ]),
];

/**
 * The value of a linker's symbol, and the functions in the table, as an instance shows them.
 * @type {(bytes: Buffer, symbol: string) => { value: number, imports: string[], lastEntry: number }}
 */
export function inspect(bytes, symbol) {
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  const functions = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function');
  const stubs = Object.fromEntries(functions.map(({ name }) => [name, () => {}]));
  const table = new WebAssembly.Table({ element: 'anyfunc', initial: 1 << 14 });
  const memory = new WebAssembly.Memory({ initial: 256 });
  const env = { ...stubs, memory, __indirect_function_table: table };
  const { exports } = new WebAssembly.Instance(module, { env, host: stubs });
  let lastEntry = table.length - 1;
  while (lastEntry > 0 && !table.get(lastEntry)) lastEntry--;
  return {
    value: /** @type {WebAssembly.Global} */ (exports[symbol]).value,
    imports: functions.filter((one) => one.module === 'env').map(({ name }) => name),
    lastEntry,
  };
}

/** @type {(what: string, end: number, limit: number) => void} */
export function checkEnd(what, end, limit) {
  if (end > limit) throw new Error(`${what} ends at ${end}, past the next region at ${limit}`);
}

/** @type {(compiled: Compiled, name: string, objects: string[], wanted: string[], options: string[], symbol: string) => Buffer} */
function runLinker({ directory, lists }, name, objects, wanted, options, symbol) {
  const [program, ...common] = lists.link;
  const exports = [...new Set(wanted)].sort().map((one) => `--export-if-defined=${one}`);
  const flags = [...options, ...exports, `--export=${symbol}`].map((flag) => `-Wl,${flag}`);
  const path = `${directory}/${name}.wasm`;
  execFileSync(program, [...common, ...flags, ...objects, '-o', path], { stdio: 'inherit' });
  return readFileSync(path);
}

/**
 * Links a module that imports the table, and has its own stack after its data.
 * @type {(compiled: Compiled, name: string, objects: string[], wanted: string[], memoryStart: number, tableStart: number) => Linked}
 */
function linkGuest(compiled, name, objects, wanted, memoryStart, tableStart) {
  const options = ['--import-table', '--import-undefined'];
  options.push(`--global-base=${memoryStart}`, `--table-base=${tableStart}`);
  const bytes = runLinker(compiled, name, objects, wanted, options, '__heap_base');
  const { value, imports, lastEntry } = inspect(bytes, '__heap_base');
  return { bytes, imports, memoryEnd: value, tableEnd: Math.max(lastEntry + 1, tableStart) };
}

/**
 * The core defines the table. Its own entries come last, so the table has room for all the others'.
 * @type {(compiled: Compiled, build: Build, wanted: string[], tableStart: number) => Buffer}
 */
function linkCore(compiled, build, wanted, tableStart) {
  const start = DATA_START.core[build];
  const options = ['--export-table', '--growable-table', '--stack-first'];
  options.push(`--global-base=${start}`, `--table-base=${tableStart}`);
  const objects = objectsOfRow(compiled, build, CORE);
  const bytes = runLinker(compiled, 'core', objects, wanted, options, '__data_end');
  checkEnd(`the ${build} core`, inspect(bytes, '__data_end').value, start + 64 * KIB);
  return bytes;
}

/** @type {(name: string, importer: Buffer, providers: Buffer[]) => void} */
function checkImports(name, importer, providers) {
  const offered = providers
    .flatMap((bytes) => WebAssembly.Module.exports(new WebAssembly.Module(Uint8Array.from(bytes))))
    .map((one) => one.name);
  const missing = inspect(importer, '__heap_base').imports.filter((one) => !offered.includes(one));
  if (missing.length > 0) throw new Error(`no module that ${name} needs has ${missing.join(', ')}`);
}

/**
 * Links from the last module to the first, so that each knows what is wanted of it.
 * @type {(builds: Record<Build, Compiled>, memoryLimit: number) => { planner: Buffer } & Record<Build, Record<string, Buffer>>}
 */
export function linkModules(builds, memoryLimit) {
  const both = /** @type {const} */ (['simd', 'scalar']);
  /** @type {Record<Build, Record<string, Buffer>>} */
  const linked = { simd: {}, scalar: {} };
  /** @type {string[]} */
  const wanted = [];
  let memoryEnd = DATA_START.others;
  let tableEnd = 1;

  for (const row of MODULES.toReversed()) {
    const tableStart = tableEnd;
    const isNeeded = MODULES.some(({ needs }) => needs?.includes(row.name));
    for (const build of row.isDriver ? both.slice(1) : both) {
      const objects = objectsOfRow(builds[build], build, row);
      const exported = isNeeded ? wanted : [];
      const module = linkGuest(builds[build], row.name, objects, exported, memoryEnd, tableStart);
      linked[build][row.name] = module.bytes;
      wanted.push(...module.imports);
      memoryEnd = module.memoryEnd;
      tableEnd = Math.max(tableEnd, module.tableEnd);
    }
    linked.simd[row.name] ??= linked.scalar[row.name];
  }

  const { scalar } = builds;
  const objects = scalar.lists.lanewise_planner;
  const planner = linkGuest(scalar, 'planner', objects, wanted, memoryEnd, tableEnd);
  checkEnd("the modules' static data", planner.memoryEnd, memoryLimit);
  wanted.push(...planner.imports);

  for (const build of both) {
    const modules = linked[build];
    modules.core = linkCore(builds[build], build, wanted, planner.tableEnd);
    checkImports('planner', planner.bytes, [modules.core]);
    for (const row of MODULES) {
      const needed = withNeeds(row).map(({ name }) => modules[name]);
      const engine = row.isDriver ? [modules.core] : [modules.core, planner.bytes];
      checkImports(row.name, modules[row.name], [...engine, ...needed]);
    }
  }
  return { planner: planner.bytes, ...linked };
}
