// Times the maths functions: nanoseconds an element in an arena, and the speed-up over a plain loop.
import { compileFunction } from 'node:vm';
import * as lw from 'lanewise';
import { cpuModel, nodeVersion } from './support/command.js';
import { markdownTable } from './support/format.js';
import { fillRandom } from './support/random.js';
import { race } from './support/timing.js';

const LENGTH = 16384;
const DTYPES = /** @type {const} */ (['float32', 'float64']);

/**
 * Each function with its plain formula, if Math can express it, and its least input.
 * @type {[Function, string | undefined, number][]}
 */
const FUNCTIONS = [
  [lw.exp, 'Math.exp(x[i])', -4],
  [lw.log, 'Math.log(x[i])', 0],
  [lw.log2, 'Math.log2(x[i])', 0],
  [lw.log10, 'Math.log10(x[i])', 0],
  [lw.log1p, 'Math.log1p(x[i])', 0],
  [lw.expm1, 'Math.expm1(x[i])', -4],
  [lw.atan2, 'Math.atan2(x[i], y[i])', -4],
  [lw.silu, 'x[i] / (1 + Math.exp(-x[i]))', -4],
  [lw.rsqrt, '1 / Math.sqrt(x[i])', 0],
  [lw.sin, 'Math.sin(x[i])', -4],
  [lw.cos, 'Math.cos(x[i])', -4],
  [lw.tanh, 'Math.tanh(x[i])', -4],
  [lw.erf, undefined, -4],
  [lw.sigmoid, '1 / (1 + Math.exp(-x[i]))', -4],
  [lw.elu, 'x[i] < 0 ? Math.expm1(x[i]) : x[i]', -4],
  [lw.pow, 'Math.pow(x[i], y[i])', 0],
  [lw.gelu, undefined, -4],
  [lw.hardswish, '(x[i] * Math.min(Math.max(x[i] + 3, 0), 6)) / 6', -4],
];

const arena = lw.arena(4 << 20);

/** @type {(row: (typeof FUNCTIONS)[number], dtype: (typeof DTYPES)[number]) => string} */
function cell([call, formula, low], dtype) {
  arena.reset();
  const x = fillRandom(arena.alloc(dtype, LENGTH), 1, low, low + 8);
  const y = fillRandom(arena.alloc(dtype, LENGTH), 2, -4, 4);
  const out = arena.alloc(dtype, LENGTH);
  const operands = call === lw.pow || call === lw.atan2 ? [x, y] : [x];
  // Each loop has its own source text, so that the engine specialises it for one array type.
  const source = `/* ${dtype} */ for (let i = 0; i < out.length; i++) out[i] = ${formula};`;
  const loop = compileFunction(source, ['x', 'y', 'out']);
  const { ours, plain } = race({
    ours: () => call(...operands, { out }),
    ...(formula && { plain: () => loop(x, y, out) }),
  });
  return (ours / LENGTH).toFixed(1) + (formula ? ` (${(plain / ours).toFixed(1)}×)` : '');
}

console.log(`${nodeVersion()}, ${lw.backend()}, ${cpuModel()}\n`);
const rows = FUNCTIONS.map((row) => [row[0].name, ...DTYPES.map((dtype) => cell(row, dtype))]);
console.log(markdownTable(['Function', ...DTYPES], rows));
