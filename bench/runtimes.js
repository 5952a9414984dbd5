// Sets several runs of `npm run bench -- --json FILE` side by side, one column for each runtime.
//
//   node bench/runtimes.js NODE.json CHROMIUM.json FIREFOX.json
/** @import { Row } from './workloads/workload.js' */
import { readFileSync } from 'node:fs';
import { formatRatio, formatTime, markdownTable, titleOf } from './support/format.js';
import { sections } from './support/selection.js';

/** @type {{ runtime: string, rows: Row[] }[]} */
const runs = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, 'utf8')));
if (runs.length === 0) throw new Error('Usage: node bench/runtimes.js RESULTS.json...');

/** @type {(title: string, rows: Row[]) => string} */
function speedUps(title, rows) {
  const times = rows.find((row) => titleOf(row) === title)?.times;
  if (!times) return '';
  return [times.arena, times.ordinary].map((time) => formatRatio(times.plain / time)).join(' / ');
}

const header = ['Work', `Plain loop in ${runs[0].runtime}`, ...runs.map(({ runtime }) => runtime)];

/** @param {Row} row */
const cellsOf = (row) => [
  titleOf(row),
  formatTime(row.times.plain),
  ...runs.map(({ rows }) => speedUps(titleOf(row), rows)),
];

console.log('Speed over the plain loop, in an arena / on ordinary arrays.\n');
console.log(sections(runs[0].rows, (rows) => markdownTable(header, rows.map(cellsOf))));
