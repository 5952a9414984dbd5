// Lanewise against the plain loops. Node and the browsers both run this.
/** @import { Selection } from '../support/selection.js' */
/** @import { Effort } from '../support/timing.js' */
/** @import { Row } from './workload.js' */
import * as lw from 'lanewise';
import { formatRatio, formatTime, markdownTable, titleOf } from '../support/format.js';
import { select } from '../support/selection.js';
import { CAREFUL, QUICK, race } from '../support/timing.js';
import { FILTER } from './algorithms/filter.js';
import { FOURIER } from './algorithms/fourier.js';
import { INDEXING } from './algorithms/indexing.js';
import { MATMUL } from './algorithms/matmul.js';
import { ORDER } from './algorithms/order.js';
import { CHANNEL_JOBS } from './channels.js';
import { JOBS } from './jobs.js';
import { SIZES, operationsOf } from './operations.js';
import { PIPELINES } from './pipelines.js';
import { measure } from './workload.js';

/** @typedef {Selection & { backend?: string, quick: boolean }} Options */
/** @typedef {{ backend: string, bandwidth?: number, rows: Row[] }} Results */

const LARGEST = Math.max(...SIZES);

const BY_SIZE = SIZES.map(operationsOf);

export const GROUPS = {
  operations: BY_SIZE[0].flatMap((_, at) => BY_SIZE.map((workloads) => workloads[at])),
  jobs: JOBS,
  channels: CHANNEL_JOBS,
  indexing: [...INDEXING, ...ORDER],
  linear: [...MATMUL, ...FILTER],
  fourier: FOURIER,
  pipelines: PIPELINES,
};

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
export function runSuite({ backend: wanted, quick, ...selection }) {
  const backend = chooseBackend(wanted);
  const effort = quick ? QUICK : CAREFUL;
  const rows = select(GROUPS, selection).map((workload) => measure(workload, effort));
  const reachesMemory = rows.some(({ size }) => size === LARGEST);
  return { backend, bandwidth: reachesMemory ? copyBandwidth(effort) : undefined, rows };
}

/** @param {Row[]} rows */
export function speedTable(rows) {
  const header = ['Work', 'Plain loop', 'Arena', 'Speed-up', 'Ordinary arrays', 'Speed-up'];
  const hasFields = rows.every(({ field }) => field);
  const cells = rows.map((row) => {
    const { plain, arena, ordinary } = row.times;
    const ours = [arena, ordinary].flatMap((time) => [formatTime(time), formatRatio(plain / time)]);
    return [...(hasFields ? [`${row.field}`] : []), titleOf(row), formatTime(plain), ...ours];
  });
  return hasFields ? markdownTable(['Field', ...header], cells, 2) : markdownTable(header, cells);
}

/** @type {(rows: Row[], bandwidth: number) => string} */
export function bandwidthTable(rows, bandwidth) {
  const speeds = rows
    .filter(({ size }) => size === LARGEST)
    .map((row) => ({ title: titleOf(row), speed: row.bytes / row.times.arena }));
  const cells = [{ title: 'Copy', speed: bandwidth }, ...speeds].map(({ title, speed }) => {
    return [title, speed.toFixed(1), `${Math.round((100 * speed) / bandwidth)}%`];
  });
  return markdownTable(['Work in an arena', 'GB/s read and written', 'Of the copy'], cells);
}
