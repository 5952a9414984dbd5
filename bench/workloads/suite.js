// Lanewise against the plain loops. Node and the browsers both run this.
/** @import { Effort } from '../support/timing.js' */
/** @import { Row } from './workload.js' */
import * as lw from 'lanewise';
import { formatRatio, formatTime, markdownTable, titleOf } from '../support/format.js';
import { CAREFUL, QUICK, race } from '../support/timing.js';
import { CHANNEL_JOBS } from './channels.js';
import { JOBS } from './jobs.js';
import { SIZES, operationsOf } from './operations.js';
import { measure } from './workload.js';

/** @typedef {{ backend?: string, filter: string, quick: boolean }} Options */
/** @typedef {{ backend: string, bandwidth: number, rows: Row[] }} Results */

const LARGEST = Math.max(...SIZES);

/**
 * Each operation at each size, then the jobs.
 * @param {string} filter A pattern for their titles.
 */
export function selectWorkloads(filter) {
  const bySize = SIZES.map(operationsOf);
  const operations = bySize[0].flatMap((_, at) => bySize.map((workloads) => workloads[at]));
  const all = [...operations, ...JOBS, ...CHANNEL_JOBS];
  return all.filter((workload) => new RegExp(filter).test(titleOf(workload)));
}

/**
 * The bytes that a large copy reads and writes in a nanosecond, which is also gigabytes a second.
 * @param {Effort} effort
 */
function copyBandwidth(effort) {
  const from = new Float32Array(LARGEST).fill(1);
  // Some CPUs copy slowly between arrays at the same offset in a page.
  const to = new Float32Array(LARGEST + 512).subarray(512);
  return (2 * from.byteLength) / race({ copy: () => to.set(from) }, effort).copy;
}

/**
 * Returns the name of the back end in use.
 * @param {string} [name] By default, the best.
 */
export function chooseBackend(name) {
  if (name) lw.setBackend(name);
  return lw.backend();
}

/** @type {(options: Options) => Results} */
export function runSuite({ backend: wanted, filter, quick }) {
  const backend = chooseBackend(wanted);
  const effort = quick ? QUICK : CAREFUL;
  const rows = selectWorkloads(filter).map((workload) => measure(workload, effort));
  return { backend, bandwidth: copyBandwidth(effort), rows };
}

/** @param {Row[]} rows */
export function speedTable(rows) {
  const header = ['Work', 'Plain loop', 'Arena', 'Speed-up', 'Ordinary arrays', 'Speed-up'];
  const cells = rows.map((row) => {
    const { plain, arena, ordinary } = row.times;
    const ours = [arena, ordinary].flatMap((time) => [formatTime(time), formatRatio(plain / time)]);
    return [titleOf(row), formatTime(plain), ...ours];
  });
  return markdownTable(header, cells);
}

/** @param {Results} results */
export function bandwidthTable({ rows, bandwidth }) {
  const speeds = rows
    .filter(({ size }) => size === LARGEST)
    .map((row) => ({ title: titleOf(row), speed: row.bytes / row.times.arena }));
  const cells = [{ title: 'Copy', speed: bandwidth }, ...speeds].map(({ title, speed }) => {
    return [title, speed.toFixed(1), `${Math.round((100 * speed) / bandwidth)}%`];
  });
  return markdownTable(['Work in an arena', 'GB/s read and written', 'Of the copy'], cells);
}
