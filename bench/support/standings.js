// How Lanewise stands against the best peer of each row.
import { formatRatio, formatTime, geometricMean, markdownTable, titleOf } from './format.js';

/** @typedef {{ name: string, size?: number, isExact?: boolean, times: Record<string, number> }} Row */

/** The size that the summary is of: large enough to hide a call's cost, and small enough for the cache. */
export const HEADLINE_SIZE = 65536;

/** @type {(label: string, rows: (Row & { lead: number })[]) => string[]} */
function summarise(label, rows) {
  if (rows.length === 0) return [];
  const [worst] = rows.toSorted((a, b) => a.lead - b.lead);
  const mean = geometricMean(rows.map(({ lead }) => lead));
  return [
    `${label}, against the best peer: a geometric mean of ${formatRatio(mean)} over ${rows.length} rows; ` +
      `the worst is ${worst.name}, at ${formatRatio(worst.lead)}.`,
  ];
}

/**
 * A table and a summary. `others` are shown, but are not peers.
 * @type {(rows: Row[], ours: string, peers: string[], others?: string[]) => string}
 */
export function standings(rows, ours, peers, others = []) {
  const ranked = rows.map((row) => {
    const best = Math.min(...peers.map((peer) => row.times[peer] ?? Infinity));
    return { ...row, lead: best / row.times[ours] };
  });
  const columns = [ours, ...peers, ...others];
  const cells = ranked.map((row) => [
    titleOf(row),
    ...columns.map((who) => formatTime(row.times[who])),
    row.lead < Infinity ? formatRatio(row.lead) : '',
  ]);
  const contested = ranked.filter(({ lead }) => lead < Infinity);
  const headline = contested.filter(({ size }) => size === HEADLINE_SIZE);
  return [
    markdownTable(['Work', ...columns, 'Lead over the best peer'], cells),
    '',
    ...summarise('At 64k', headline),
    ...summarise(
      'Exactly rounded ops at 64k',
      headline.filter(({ isExact }) => isExact),
    ),
    ...summarise(
      'The jobs',
      contested.filter(({ size }) => !size),
    ),
  ].join('\n');
}
