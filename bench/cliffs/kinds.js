// Sums up the cases that lose to the plain loop.
import { formatRatio, formatSize, geometricMean, markdownTable } from '../support/format.js';

/**
 * @typedef {object} Row
 * @property {string} op
 * @property {string} family The op, or a name for all that are swept alike.
 * @property {string} dtype
 * @property {string} layout
 * @property {number} size
 * @property {number} ours In nanoseconds a call.
 * @property {number} plain
 * @property {number} slowdown Time an element, over that of the flat case.
 */

const MOST_KINDS = 12;

const LAYOUT_KINDS = Object.entries({
  transposed: /transposed/,
  'short rows': /^\[(8,)?N,\d|^\[3,N/,
  strided: /stride|reversed|padded|HWC|RGB/,
});

/** @param {Row} row */
export const loses = ({ ours, plain }) => ours > plain;

/** @param {Row} row */
function kindOf({ family, layout }) {
  const [name] = LAYOUT_KINDS.find(([, pattern]) => pattern.test(layout)) ?? ['contiguous'];
  return `${family}, ${name}`;
}

/**
 * How many lose at one size, and the kinds with the most.
 * @type {(all: Row[], size: number) => string}
 */
export function lossesAt(all, size) {
  const rows = all.filter((row) => row.size === size);
  const losses = rows.filter(loses);
  const share = ((100 * losses.length) / (rows.length || 1)).toFixed(1);
  const count = `At ${formatSize(size)}, ${losses.length} of ${rows.length} lose (${share}%).`;
  if (losses.length === 0) return count;

  const kinds = [...new Set(losses.map(kindOf))]
    .map((kind) => ({ kind, members: losses.filter((row) => kindOf(row) === kind) }))
    .sort((a, b) => b.members.length - a.members.length);
  const others = kinds.splice(MOST_KINDS).flatMap(({ members }) => members);
  if (others.length > 0) kinds.push({ kind: 'All others', members: others });
  const cells = kinds.map(({ kind, members }) => {
    const ratios = members.map(({ ours, plain }) => plain / ours);
    const figures = [geometricMean(ratios), Math.min(...ratios)].map(formatRatio);
    return [kind, `${members.length}`, ...figures];
  });
  return `${count}\n\n${markdownTable(['Kind', 'Losses', 'Mean speed-up', 'Worst'], cells)}`;
}
