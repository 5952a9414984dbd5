// The functions that count elements by key or by value.
/** @import { Bincount, Histogram } from '../types.js' */
import { FLOAT64 } from '../basics/dtypes.js';
import { show, showShape } from '../basics/messages.js';
import { countOf, readInteger } from '../basics/shapes.js';
import { INDEX_MODULES } from '../generated/engine.js';
import { TENSOR } from '../operands/operand.js';
import { readOptions } from '../operands/options.js';
import { checkInRange, readIndices } from '../run/indices.js';
import {
  asArray,
  computedOutput,
  indexOutput,
  indexType,
  presentOutput,
  readInput,
  readOutArray,
} from '../run/job-arrays.js';
import { defineJob, runJob } from '../run/job.js';
import { publish } from './define.js';

const BINCOUNT_OPTIONS = ['out', 'length', 'weights'];
const HISTOGRAM_OPTIONS = ['out', 'bins', 'range'];

/** This many float64 totals take 2 GiB, which a machine can still hold. */
const MOST_BINS = 2 ** 28;

const bincountJob = defineJob('bincount', INDEX_MODULES);
const histogramJob = defineJob('histogram', INDEX_MODULES);

/** @type {(name: string, what: string, value: unknown, least: number, most: number) => number} */
function readBins(name, what, value, least, most) {
  const bins = readInteger(name, what, value);
  if (bins >= least && bins <= most) return bins;
  throw new RangeError(`${name}: ${what} must be from ${least} to ${most}, not ${bins}`);
}

/**
 * How often each of 0 to `length - 1` occurs among the integer `keys`, or with `weights`, the float64 total
 * for each. A key outside is a RangeError.
 *
 * @example const totals = lw.bincount(groups, { weights: prices });
 * @type {Bincount}
 */
export const bincount = publish('bincount', (keys, options) => {
  const { out, length, weights } = readOptions('bincount', options, BINCOUNT_OPTIONS);
  const input = readIndices('bincount', 'keys', keys);
  const terms =
    weights === undefined ? weights : asArray('bincount', readInput('bincount', weights));
  const target = readOutArray('bincount', out);
  const rows = (terms ?? input).shape;
  const count = rows[0];
  if (input.shape.length !== 1 || input.shape[0] !== count || rows.length > 2) {
    const shapes = showShape(input.shape) + (terms ? ` and ${showShape(rows)}` : '');
    throw new RangeError(`bincount: takes keys [n] and any weights [n] or [n, d], not ${shapes}`);
  }

  if (!terms) indexType('bincount', target, count); // Finding the largest key may take long.

  const width = (rows.length > 1 && rows[1]) || 1;
  const most = Math.floor(MOST_BINS / width);
  let bins = length;
  if (bins === undefined && target) {
    bins = target.kind === TENSOR ? (target.shape[0] ?? 1) : Math.ceil(target.end / width);
  } else if (bins === undefined) {
    const answer = runJob(bincountJob, [input], 1, (driver) => driver.measureKeys(most));
    checkInRange('bincount', 'key', input, answer, most, 'the greatest length,');
    bins = answer;
  }
  const shape = rows.slice();
  shape[0] = readBins('bincount', 'length', bins, 0, most);
  const output = terms
    ? computedOutput('bincount', target, shape, FLOAT64)
    : indexOutput('bincount', target, shape, count);
  const arrays = terms ? [input, terms, output] : [input, output];
  const answer = runJob(bincountJob, arrays, arrays.length - 1, (driver) =>
    driver.bincount(terms ? 1 : 0),
  );
  checkInRange('bincount', 'key', input, answer, shape[0]);
  return out ?? presentOutput(output, input.kind === TENSOR || terms?.kind === TENSOR);
});

/** @type {(range: unknown) => number[]} */
function readRange(range) {
  const list = /** @type {ArrayLike<unknown> | null} */ (range);
  const [low, high] = list?.length === 2 ? [list[0], list[1]] : [];
  if (typeof low === 'number' && typeof high === 'number') return [low, high];
  throw new TypeError(`histogram: range must be two numbers, [low, high], not ${show(range)}`);
}

/**
 * Counts all of `x` in `bins` equal bins, 10 by default. Bin i has `edges[i] <= x < edges[i + 1]`, and the
 * last includes its upper edge. Other values and NaN are left out. `out` takes the counts.
 *
 * @example const { counts, edges } = lw.histogram(pixels, { bins: 256, range: [0, 256] });
 * @type {Histogram}
 */
export const histogram = publish('histogram', (x, options) => {
  const { out, bins: given = 10, range } = readOptions('histogram', options, HISTOGRAM_OPTIONS);
  const input = asArray('histogram', readInput('histogram', x));
  const bins = readBins('histogram', 'bins', given, 1, MOST_BINS);
  const ends = range === undefined ? [] : readRange(range);
  const target = readOutArray('histogram', out);
  const counts = indexOutput('histogram', target, [bins], countOf(input.shape));
  const edges = computedOutput('histogram', undefined, [bins + 1], FLOAT64);
  const isRefused = runJob(histogramJob, [input, counts, edges], 1, (driver) =>
    driver.histogram(ends.length, ...ends),
  );
  if (isRefused) {
    const over = ends.length ? showShape(ends) : "the values' range";
    throw new RangeError(
      `histogram: the edges of ${bins} bins over ${over} aren't finite and increasing`,
    );
  }
  return { counts: out ?? counts.data, edges: edges.data };
});
