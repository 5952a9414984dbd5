// Random programs, with row-major operands.
import * as lw from 'lanewise';
import { DTYPES, TYPES } from '../reference/numbers.js';
import { countOf, range, zeros } from '../support/tensors.js';
import { VALUE_KINDS, patchyTensor, randomTensor } from '../support/values.js';
import { RECIPES, REDUCTIONS, STEPS } from './steps.js';

const MOST_ELEMENTS = 40_000;
const MOST_OPERANDS = 12;
const MOST_RESULTS = 8;

/** On each side of a strip, a turn, a leaf and a block. */
const EDGES = [2, 4, 8, 16, 32, 64, 256, 512, 1024, 4096];

const IN_LOOPS = STEPS.filter(({ kernel }) => RECIPES.includes(kernel));

function drawShape({ below, oneIn, pick }) {
  const length = () => pick([2 + below(3), 1 + below(70), pick(EDGES) + below(3) - 1, below(1200)]);
  const shape = range(pick([1, 1, 2, 2, 2, 3])).map(length);
  const most = oneIn(12) ? MOST_ELEMENTS : MOST_ELEMENTS / 10;
  for (let axis = 0; countOf(shape) > most; axis = below(shape.length)) {
    shape[axis] = Math.ceil(shape[axis] / 2);
  }
  return shape;
}

function quantization({ below, pick }, dtype) {
  const scale = pick([1, 0.5, 0.1, 1 / 255, 3, 2 ** -140, 2 ** 125]);
  return { scale, zeroPoint: pick([0, Number(TYPES[dtype].lowest) + below(256)]) };
}

/** A value has a `name`, a `dtype` and a `shape`, and a step's also has `apply` and `sources`. */
class Program {
  operands = [];
  values = [];

  constructor(dice) {
    this.dice = dice;
    this.shape = drawShape(dice);
    this.axis = dice.oneIn(4) ? dice.below(this.shape.length) : this.shape.length - 1;
  }

  add(value) {
    this.values.push({ shape: this.shape, ...value, name: `v${this.values.length}` });
    return this.values.at(-1);
  }

  drawTensor(dtype, shape) {
    const { below, oneIn, pick } = this.dice;
    const seed = below(1 << 20);
    if (dtype === 'float32' && oneIn(6)) {
      const bytes = pick(['int8', 'uint8']);
      return { ...randomTensor(bytes, shape, seed), ...quantization(this.dice, bytes) };
    }
    return /^float(32|64)/.test(dtype) && shape === this.shape && countOf(shape) && oneIn(5)
      ? patchyTensor(dtype, shape, [this.axis], seed)
      : randomTensor(dtype, shape, seed, pick(['wild', ...VALUE_KINDS]));
  }

  addOperand(dtype, shape) {
    const index = this.operands.push(this.drawTensor(dtype, shape)) - 1;
    return this.add({ dtype, shape, index, text: `operand ${index}` });
  }

  addStep(label, apply, sources, dtype, shape = this.shape) {
    const text = `${label}(${sources.map(({ name }) => name).join(', ')})`;
    return this.add({ dtype, shape, apply, sources, text });
  }

  /** The latest is the likeliest, which makes chains. */
  earlier(isWhole) {
    const fitting = this.values.filter(({ shape }) => !isWhole || shape === this.shape);
    return this.dice.oneIn(3) ? this.dice.pick(fitting) : fitting.at(-1);
  }

  /** A new operand, or an earlier value as it is or cast. */
  valueOf(dtype, isWhole) {
    const { oneIn, pick } = this.dice;
    const value = this.earlier(isWhole);
    const wantsNew = !value || (value.dtype === dtype ? !isWhole && oneIn(2) : !oneIn(3));
    if (wantsNew && this.operands.length < MOST_OPERANDS) {
      const narrow = this.shape.map((length) => (oneIn(2) ? 1 : length));
      return this.addOperand(dtype, isWhole ? this.shape : pick([this.shape, narrow, []]));
    }
    if (value.dtype === dtype) return value;
    return this.addStep('CAST', (x) => lw.cast(x, dtype), [value], dtype, value.shape);
  }

  addElementwise() {
    const { below, oneIn, pick } = this.dice;
    const latest = this.values.at(-1)?.dtype;
    const usable = oneIn(10) ? STEPS : IN_LOOPS;
    const chained = usable.filter(({ inputs }) => inputs.includes(latest));
    const { kernel, inputs, result, apply } = pick(latest && !oneIn(4) ? chained : usable);
    const whole = oneIn(3) ? below(inputs.length) : 0;
    const sources = inputs.map((dtype, at) => this.valueOf(dtype, at === whole));
    this.addStep(kernel, apply, sources, result);
  }

  addReduction() {
    const { oneIn, pick } = this.dice;
    const name = pick(REDUCTIONS);
    const dtype = pick(['float32', 'float64']);
    const options = { axis: this.axis, keepDims: true, skipNaN: oneIn(3) };
    const sources = range(name === 'dot' ? 2 : 1).map((at) => this.valueOf(dtype, at === 0));
    const apply = (...terms) => lw[name](...terms, options);
    const label = options.skipNaN ? `${name} skipping NaN` : name;
    this.addStep(label, apply, sources, dtype, this.shape.with(this.axis, 1)).isReduced = true;
  }

  /** The steps that nothing uses, so that none is dropped, and perhaps any other value. */
  drawResults() {
    const used = new Set(this.values.flatMap(({ sources = [] }) => sources));
    const results = this.values.filter((value) => !used.has(value)).slice(-MOST_RESULTS);
    const wholes = this.values.filter(({ shape }) => shape === this.shape);
    return this.dice.oneIn(3) ? [...results, this.dice.pick(wholes)] : results;
  }

  drawOut({ dtype, shape }) {
    const { oneIn, pick } = this.dice;
    if (dtype !== 'float32' || !oneIn(4)) return zeros(dtype, shape);
    if (oneIn(3)) return { data: new Uint8ClampedArray(countOf(shape)), shape };
    const bytes = pick(['int8', 'uint8']);
    return { ...zeros(bytes, shape), ...quantization(this.dice, bytes) };
  }
}

/** A function to fuse, its operands, blank outputs, and a listing. */
export function drawProgram(dice) {
  const { below, oneIn, pick } = dice;
  const program = new Program(dice);
  const reduces = oneIn(4);
  // Pixels and samples come as several operands of one dtype.
  const channelType = pick(DTYPES);
  range(oneIn(4) ? 2 + below(3) : 0).forEach(() => program.addOperand(channelType, program.shape));
  for (let left = 1 + below(oneIn(10) ? 70 : 7); left > 0; left--) {
    if (reduces && oneIn(3)) program.addReduction();
    else program.addElementwise();
  }
  const results = program.drawResults();

  function fn(...operands) {
    const made = new Map();
    for (const value of program.values) {
      const sources = value.sources?.map((source) => made.get(source));
      made.set(value, sources ? value.apply(...sources) : operands[value.index]);
    }
    return results.map((value) => made.get(value));
  }

  const listing = [
    ...program.values.map(({ name, dtype, text }) => `${name}: ${dtype} = ${text}`),
    `reductions on axis ${program.axis}, results ${results.map(({ name }) => name).join(', ')}`,
  ];
  const outs = results.map((value) => program.drawOut(value));
  return { fn, operands: program.operands, outs, listing };
}
