// Draws the operations on 64k elements and the other rows, from the JSON of `bench:peers` or `bench`.
//
//   npm run bench:chart -- RESULTS.json [docs/performance.svg] [--group NAME,...] [--filter REGEX]
/** @import { Row } from './workloads/workload.js' */
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { COMMON_OPTIONS } from './support/command.js';
import { formatRatio, titleOf } from './support/format.js';
import { byGroup, select } from './support/selection.js';
import { HEADLINE_SIZE } from './support/standings.js';

const { group, filter } = COMMON_OPTIONS;
const { values, positionals } = parseArgs({ options: { group, filter }, allowPositionals: true });
const [source, target = 'docs/performance.svg'] = positionals;
if (!source) throw new Error('Usage: npm run bench:chart -- RESULTS.json [CHART.svg]');

/** @type {{ runtime: string, cpu: string, peers?: string[], rows: Row[] }} */
const { runtime, cpu, peers = [], rows: allRows } = JSON.parse(readFileSync(source, 'utf8'));
const rows = select(byGroup(allRows), values).filter(({ size }) => !size || size === HEADLINE_SIZE);

/** @type {{ label: string, colour: string, contenders: string[] }[]} */
const SERIES = [
  { label: 'Lanewise, arena', colour: '#0b5cad', contenders: ['arena'] },
  { label: 'Lanewise, copies counted', colour: '#6fb1ea', contenders: ['ordinary'] },
  { label: 'Best peer, no copies', colour: '#d9822b', contenders: peers },
].filter(({ contenders }) => contenders.length > 0);

const WIDTH = 860;
const PLOT = { left: 250, right: WIDTH - 110, top: 84 };
const BAR = 10;
const ROW = BAR * SERIES.length + 10;
const bottom = PLOT.top + ROW * rows.length;

/** Each row's bars. A series has none where no peer can do the work. */
const bars = rows.map(({ times }) =>
  SERIES.flatMap(({ colour, contenders }) => {
    const [best] = contenders.filter((who) => who in times).sort((a, b) => times[a] - times[b]);
    return best
      ? [{ colour, ratio: times.plain / times[best], note: peers.includes(best) ? best : '' }]
      : [];
  }),
);

// The axis is in powers of two, and bars grow either way from the plain loop.
const powers = bars.flat().map(({ ratio }) => Math.log2(ratio));
const lowest = Math.floor(Math.min(0, ...powers));
const highest = Math.ceil(Math.max(1, ...powers));

/** @param {number} power */
const xOf = (power) =>
  Math.round(PLOT.left + ((power - lowest) / (highest - lowest)) * (PLOT.right - PLOT.left));

/** @type {(x: number, y: number, content: string, attributes?: string) => string} */
function text(x, y, content, attributes = '') {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

/** @type {(x: number, y: number, width: number, height: number, colour: string) => string} */
const box = (x, y, width, height, colour) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${colour}"/>`;

const legend = SERIES.flatMap(({ label, colour }, at) => [
  box(PLOT.left + 180 * at, 56, BAR, BAR, colour),
  text(PLOT.left + 180 * at + 15, 65, label),
]);

const grid = Array.from({ length: highest - lowest + 1 }, (_, at) => lowest + at).flatMap(
  (power) => [
    box(xOf(power), PLOT.top - 5, 1, bottom - PLOT.top, power === 0 ? '#444' : '#e2e2e2'),
    text(
      xOf(power),
      bottom + 12,
      power < 0 ? `1/${2 ** -power}` : `${2 ** power}×`,
      'text-anchor="middle"',
    ),
  ],
);

const plot = rows.flatMap((row, at) => [
  text(PLOT.left - 10, PLOT.top + ROW * at + ROW / 2, titleOf(row), 'text-anchor="end"'),
  ...bars[at].flatMap(({ colour, ratio, note }, position) => {
    const y = PLOT.top + ROW * at + BAR * position;
    const [from, to] = [xOf(0), xOf(Math.log2(ratio))].sort((a, b) => a - b);
    return [
      box(from, y, to - from, BAR - 1, colour),
      text(to + 4, y + 8, `${formatRatio(ratio)} ${note}`, 'font-size="9"'),
    ];
  }),
]);

const TITLE = 'Speed relative to a plain JavaScript loop; further right is faster';
const height = bottom + 26;
const parts = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="sans-serif" font-size="12" fill="#222">`,
  `<title>${TITLE}</title>`,
  box(0, 0, WIDTH, height, '#fff'),
  text(16, 24, TITLE, 'font-size="15" font-weight="bold"'),
  text(16, 42, `${runtime}, ${cpu}`),
  ...legend,
  ...grid,
  ...plot,
  '</svg>\n',
];
writeFileSync(target, parts.join('\n'));
