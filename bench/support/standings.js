// How Lanewise stands against the best peer of each row.
import { formatRatio, formatTime, geometricMean, markdownTable, titleOf } from './format.js';

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} [size]
 * @property {boolean} [isExact]
 * @property {Record<string, number>} times
 * @property {number} [leadWithCopies]
 */

/** The size that the summary is of: large enough to hide a call's cost, and small enough for the cache. */
export const HEADLINE_SIZE = 65536;

/** @type {(label: string, rows: (Row & { lead: number })[]) => string[]} */
function summarise(label, rows) {
  if (rows.length < 2) return [];
  const [worst] = rows.toSorted((a, b) => a.lead - b.lead);
  const mean = formatRatio(geometricMean(rows.map(({ lead }) => lead)));
  const copied = rows.flatMap(({ leadWithCopies }) => leadWithCopies ?? []);
  const aside = copied.length > 0 ? `, and ${formatRatio(geometricMean(copied))} with copies` : '';
  return [
    `${label}, the lead has a geometric mean of ${mean} over ${rows.length} rows${aside}; ` +
      `the worst is ${worst.name}, at ${formatRatio(worst.lead)}.`,
  ];
}

/** @param {number} lead Infinite if no peer does the work. */
const formatLead = (lead) => (lead < Infinity ? formatRatio(lead) : '');

/**
 * A table and a summary. `others` are shown, but are not peers. Whoever has no time in any row is left out.
 * @type {(rows: Row[], ours: string, peers: string[], others?: string[]) => string}
 */
export function standings(rows, ours, peers, others = []) {
  const ranked = rows.map((row) => {
    const best = Math.min(...peers.map((peer) => row.times[peer] ?? Infinity));
    return { ...row, lead: best / row.times[ours] };
  });
  const columns = [ours, ...peers, ...others].filter((who) =>
    rows.some(({ times }) => who in times),
  );
  const hasCopies = rows.some(({ leadWithCopies }) => leadWithCopies);
  const cells = ranked.map((row) => [
    titleOf(row),
    ...columns.map((who) => formatTime(row.times[who])),
    formatLead(row.lead),
    ...(row.leadWithCopies ? [formatLead(row.leadWithCopies)] : []),
  ]);
  const contested = ranked.filter(({ lead }) => lead < Infinity);
  const headline = contested.filter(({ size }) => size === HEADLINE_SIZE);
  return [
    markdownTable(['Work', ...columns, 'Lead', ...(hasCopies ? ['Lead with copies'] : [])], cells),
    '',
    ...summarise('At 64k', headline),
    ...summarise(
      'For exactly rounded ops at 64k',
      headline.filter(({ isExact }) => isExact),
    ),
    ...summarise(
      'In all',
      contested.filter(({ size }) => !size),
    ),
  ]
    .join('\n')
    .trimEnd();
}
