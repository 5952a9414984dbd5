// Lists every op, dtype and layout that is slower in an arena than a plain loop, or over 4 times
// slower than its flat case. Worst first.
//
//   node bench/cliffs.js [--op REGEX] [--dtype REGEX] [--layout REGEX] [--size 1024,65536]
//                        [--cross] [--all] [--top 60] [--backend NAME] [--json FILE]
//
// Every op and dtype runs on the basic layouts, and a sample of them on every layout. --cross runs
// every combination that the filters allow. The algorithms have layouts of their own. --all lists the
// cases that are fine too.
/** @import { Type } from './cliffs/dtypes.js' */
/** @import { Fold } from './cliffs/folds.js' */
/** @import { Formula } from './cliffs/formulas.js' */
/** @import { Row } from './cliffs/kinds.js' */
/** @import { Layout } from './cliffs/layouts.js' */
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';
import * as lw from 'lanewise';
import { algorithmsFor } from './cliffs/algorithms.js';
import { TYPES, typeNamed } from './cliffs/dtypes.js';
import { foldsFor } from './cliffs/folds.js';
import { formulasFor } from './cliffs/formulas.js';
import { loses, lossesAt } from './cliffs/kinds.js';
import { countOf, foldLayouts, mapLayouts } from './cliffs/layouts.js';
import { COMMON_OPTIONS, cpuModel, nodeVersion, writeJson } from './support/command.js';
import { formatRatio, formatSize, formatTime, markdownTable } from './support/format.js';
import { race } from './support/timing.js';

// There are too many cases to wait for each to tier up, so both sides are optimised at once. This has
// to come before the first arena is made.
setFlagsFromString('--no-liftoff');
setFlagsFromString('--allow-natives-syntax');
const optimise = compileFunction(
  '%PrepareFunctionForOptimization(loop); run(); %OptimizeFunctionOnNextCall(loop); run();',
  ['loop', 'run'],
);
const { makeAlgorithmCase, makeCase, suits } = await import('./cliffs/cases.js');

const MAX_SLOWDOWN = 4;
const GLANCE = { warmMs: 0, batchMs: 0.15, rounds: 3 };
const SECOND_LOOK = { warmMs: 0, batchMs: 0.3, rounds: 6 };
/** An algorithm has JavaScript of its own, and a loop of several functions, so both sides warm up. */
const WARM_LOOK = { ...SECOND_LOOK, warmMs: 20, maxMs: 20 };
const SAMPLE_OPS = /^(add|neg|less|where|cast:float32|sum|max|argmax|dot|variance)$/;
const SAMPLE_DTYPES = /^(float32|float64|uint8|int16)$/;

const { values: options } = parseArgs({
  options: {
    backend: COMMON_OPTIONS.backend,
    json: COMMON_OPTIONS.json,
    op: { type: 'string', default: '.*' },
    dtype: { type: 'string', default: '.*' },
    layout: { type: 'string', default: '' },
    size: { type: 'string', default: '1024,65536' },
    top: { type: 'string', default: '60' },
    cross: { type: 'boolean', default: false },
    all: { type: 'boolean', default: false },
  },
});

/**
 * Above 1 is a cliff.
 * @param {Row} row
 */
const severity = ({ ours, plain, slowdown }) => Math.max(ours / plain, slowdown / MAX_SLOWDOWN);

/** @type {(work: Formula | Fold, dtype: string, size: number, layout: Layout, flat?: Row) => Row} */
function measure(work, dtype, size, layout, flat) {
  const { ours, plain, loop } = makeCase(`${work.op} ${dtype} ${layout.name}`, work, layout);
  optimise(loop, plain);
  const share = countOf(layout.shape) / size;
  const { op } = work;
  const family = 'step' in work ? op : op.startsWith('cast') ? 'cast' : 'element-wise';
  const row = { op, family, dtype, layout: layout.name, size, ours: 0, plain: 0, slowdown: 1 };
  for (const effort of [GLANCE, SECOND_LOOK]) {
    const times = race({ ours, plain }, effort);
    row.ours = Math.min(times.ours, row.ours || Infinity);
    row.plain = Math.min(times.plain, row.plain || Infinity);
    if (flat) row.slowdown = row.ours / share / flat.ours;
    if (severity(row) <= 1) break;
  }
  return row;
}

/** @type {(work: Formula | Fold, dtype: string, size: number) => Row[]} */
function sweep(work, dtype, size) {
  const [flatLayout, ...others] = 'step' in work ? foldLayouts(size) : mapLayouts(size);
  const isSampled = options.cross || (SAMPLE_OPS.test(work.op) && SAMPLE_DTYPES.test(dtype));
  /** @param {Layout} layout */
  const isWanted = (layout) =>
    new RegExp(options.layout).test(layout.name) &&
    (isSampled || layout.isBasic) &&
    suits(work, layout);
  const layouts = others.filter(isWanted);
  if (layouts.length === 0 && !isWanted(flatLayout)) return [];
  const flat = measure(work, dtype, size, flatLayout);
  const rows = layouts.map((layout) => measure(work, dtype, size, layout, flat));
  return isWanted(flatLayout) ? [flat, ...rows] : rows;
}

/** @type {(type: Type, size: number) => Promise<Row[]>} */
async function sweepAlgorithms(type, size) {
  const wanted = (await algorithmsFor(type, size)).filter(
    ({ id, layout }) => matchesWhole(options.op, id) && new RegExp(options.layout).test(layout),
  );
  return wanted.map((workload) => {
    const { id: op, layout } = workload;
    const { ours, plain } = race(makeAlgorithmCase(type.name, workload), WARM_LOOK);
    return { op, family: op, dtype: type.name, layout, size, ours, plain, slowdown: 1 };
  });
}

/** Lets the JIT finish with the binding's own code, which every case shares. */
function warmUp() {
  const type = typeNamed('float32');
  for (const work of [formulasFor(type)[0], foldsFor(type)[0]]) {
    for (const layout of mapLayouts(1024).slice(0, 4)) {
      race({ ours: makeCase('warm-up', work, layout).ours });
    }
  }
}

/** @type {(pattern: string, name: string) => boolean} */
const matchesWhole = (pattern, name) => new RegExp(`^(${pattern})$`).test(name);

/** @param {Row} row */
function cellsOf({ op, dtype, layout, size, ours, plain, slowdown }) {
  const times = [ours, plain].map(formatTime);
  return [
    op,
    dtype,
    layout,
    formatSize(size),
    ...times,
    ...[plain / ours, slowdown].map(formatRatio),
  ];
}

if (options.backend) lw.setBackend(options.backend);
warmUp();
const sizes = options.size.split(',').map(Number);
const types = TYPES.filter(({ name }) => matchesWhole(options.dtype, name));
/** @type {Row[]} */
const rows = [];
for (const type of types) {
  for (const work of [...formulasFor(type), ...foldsFor(type)]) {
    if (!matchesWhole(options.op, work.op)) continue;
    for (const size of sizes) rows.push(...sweep(work, type.name, size));
  }
}
for (const type of types) {
  for (const size of sizes) rows.push(...(await sweepAlgorithms(type, size)));
}
rows.sort((a, b) => severity(b) - severity(a));

const cliffs = rows.filter((row) => severity(row) > 1);
const listed = options.all ? rows : cliffs.slice(0, Number(options.top));
const header = ['Op', 'Dtype', 'Layout', 'Size', 'Lanewise', 'Loop', 'Speed-up', 'Time over flat'];
const losses = rows.filter(loses);
const steep = rows.filter(({ slowdown }) => slowdown > MAX_SLOWDOWN);
console.log(`${nodeVersion()}, ${lw.backend()}, ${cpuModel()}\n`);
console.log(markdownTable(header, listed.map(cellsOf), 3));
for (const size of sizes) console.log(`\n${lossesAt(rows, size)}`);
console.log(
  `\nOf ${rows.length} cases, ${losses.length} are slower than the plain loop, and ${steep.length} ` +
    `are over ${MAX_SLOWDOWN} times slower than the flat case.`,
);
writeJson(options.json, { runtime: nodeVersion(), backend: lw.backend(), cpu: cpuModel(), rows });
