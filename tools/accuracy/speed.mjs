// Prints the speed columns of docs/accuracy.md: nanoseconds an element, in an arena.
import * as lw from '../../bindings/js/index.js';

const LENGTH = 16384;
const ROUNDS = 300;

// Each function's plain formula, if Math can express it, and the range of its inputs.
const functions = {
  rsqrt: ['1 / Math.sqrt(x[i])', 0, 8],
  exp: ['Math.exp(x[i])', -4, 4],
  log: ['Math.log(x[i])', 0, 8],
  sin: ['Math.sin(x[i])', -4, 4],
  cos: ['Math.cos(x[i])', -4, 4],
  tanh: ['Math.tanh(x[i])', -4, 4],
  erf: [null, -4, 4],
  sigmoid: ['1 / (1 + Math.exp(-x[i]))', -4, 4],
  gelu: [null, -4, 4],
  hardswish: ['(x[i] * Math.min(Math.max(x[i] + 3, 0), 6)) / 6', -4, 4],
  elu: ['x[i] < 0 ? Math.expm1(x[i]) : x[i]', -4, 4],
  pow: ['Math.pow(x[i], y[i])', 0, 8],
};

const arena = lw.arena(4 << 20);

function uniform(dtype, low, high) {
  const array = arena.alloc(dtype, LENGTH);
  for (let i = 0; i < LENGTH; i++) {
    array[i] = low + (high - low) * Math.random();
  }
  return array;
}

// Each loop has its own source text, so that the engine specialises it for one array type.
function plainLoop(formula, dtype) {
  const body = `/* ${dtype} */ for (let i = 0; i < out.length; i++) out[i] = ${formula};`;
  // eslint-disable-next-line no-new-func -- the text is this file's own, and is not shipped.
  return new Function('x', 'y', 'out', body);
}

// The runs take turns, so that a busy neighbour slows them alike.
function medianTimes(runs) {
  const times = runs.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    runs.forEach((run, index) => {
      const start = performance.now();
      run();
      times[index].push(((performance.now() - start) * 1e6) / LENGTH);
    });
  }
  return times.map((list) => list.sort((a, b) => a - b)[ROUNDS / 2]);
}

function cell(name, dtype) {
  const [formula, low, high] = functions[name];
  arena.reset();
  const x = uniform(dtype, low, high);
  const y = uniform(dtype, -4, 4);
  const out = arena.alloc(dtype, LENGTH);
  const operands = name === 'pow' ? [x, y] : [x];
  const ours = () => lw[name](...operands, { out });
  if (!formula) {
    return medianTimes([ours])[0].toFixed(1);
  }
  const loop = plainLoop(formula, dtype);
  const [time, plainTime] = medianTimes([ours, () => loop(x, y, out)]);
  return `${time.toFixed(1)} (${(plainTime / time).toFixed(1)}×)`;
}

console.log(`Node ${process.versions.node}, ${lw.backend()}: float32, float64`);
for (const name of Object.keys(functions)) {
  console.log(`${name} | ${cell(name, 'float32')} | ${cell(name, 'float64')}`);
}
