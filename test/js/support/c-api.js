// The functions of lanewise.h on top of the package, so that C code can call it. An op is found by
// its name, and needs nothing here.
import { ACTIVATED } from '../reference/elementwise.js';
import { copyElements, indicesOf, range } from './tensors.js';

const FIRST_STEP = 1024;
const WITH_ALPHA = ['leakyRelu', 'elu'];
const MODES = ['full', 'same', 'valid'];
const EDGES = ['zero', 'clamp', 'mirror'];
const FILTERS = ['linear', 'nearest', 'cubic'];

const axesOf = (bits, { shape }) => range(shape.length).filter((axis) => (bits >> axis) & 1);

/** For the functions that take one axis, or all by default. */
const loneAxisOf = (bits, x) => (bits === -1 ? undefined : axesOf(bits, x)[0]);

/** For a result that can't go to a strided `out`. */
const store = (out, data) => copyElements(out.data, indicesOf(out), data);

/** The options that a reduction's function takes, of those that C has for all. */
function reductionOptions(name, { axes, skipNaN, ddof, dtype }, x) {
  return {
    axis: name.startsWith('arg') ? loneAxisOf(axes, x) : axesOf(axes, x),
    skipNaN,
    ...(ddof && { ddof }),
    ...(['sum', 'mean', 'sumSquares', 'dot'].includes(name) && { dtype }),
  };
}

/**
 * `c` reads the structs, and `describe` gives the C `name` and `operandCount` of an op's code. Each call
 * that `fuse` could trace is made by `run(fn, operands, out, options)`.
 */
export function cApi(lw, c, describe, run) {
  const spelled = (name) => name.replaceAll('_', '').toLowerCase();
  const names = new Map(Object.keys(lw).map((name) => [spelled(name), name]));
  const nameOf = (code) => names.get(spelled(describe(code).name));
  const tensor = (address) => c.tensor(address);

  function elementwise(code, ...addresses) {
    const { activation } = c.options(addresses.pop());
    const out = tensor(addresses.pop());
    const operands = addresses.map(tensor);
    const name = nameOf(code);
    // Alpha is an option, which only a fused function can fill with an array.
    const fn = WITH_ALPHA.includes(name) ? lw.fuse((x, alpha) => lw[name](x, { alpha })) : lw[name];
    run(fn, operands, out, ACTIVATED.includes(name) ? { activation } : {});
  }

  function reduce(name, addresses, axes, outAddress, options) {
    const [out, ...operands] = [outAddress, ...addresses].map(tensor);
    const given = { ...c.options(options), axes, dtype: out.dtype };
    run(lw[name], operands, out, reductionOptions(name, given, operands[0]));
  }

  const normalize = (name) => (x, axis, out) => run(lw[name], [tensor(x)], tensor(out), { axis });

  function runProgram(address, inputs, outputs) {
    const { inputCount, steps, results } = c.program(address);
    const operands = c.tensors(inputs, inputCount);
    const [whole] = operands;
    const fused = lw.fuse((...values) => {
      steps.forEach((step, at) => {
        const name = nameOf(step.op);
        const args = step.operands
          .slice(0, describe(step.op).operandCount)
          .map((index) => values[index]);
        const options = /softmax/i.test(name)
          ? { axis: loneAxisOf(step.axes, whole) }
          : step.axes && { ...reductionOptions(name, step, whole), keepDims: true };
        values[FIRST_STEP + at] = lw[name](...args, options || {});
      });
      return results.map((index) => values[index]);
    });
    const { axes } = steps.find((step) => step.axes) ?? {};
    const kept = whole.shape.map((length, axis) => ((axes >> axis) & 1 ? 1 : length));
    const outs = c
      .tensors(outputs, results.length)
      .map((out) => (out.shape.length < kept.length ? lw.reshape(out, kept) : out));
    run(fused, operands, outs);
  }

  const join = (name) => (parts, count, axis, out) =>
    lw[name](c.tensors(parts, count), { axis, out: tensor(out) });

  const order = (name) => (x, axis, out, options) =>
    lw[name](tensor(x), { axis, out: tensor(out), descending: c.options(options).descending });

  function quantileOptions(x, addedAxes, axes, address, options) {
    const out = tensor(address);
    const keepDims = out.shape.length === x.shape.length + addedAxes;
    return { axis: loneAxisOf(axes, x), keepDims, skipNaN: c.options(options).skipNaN, out };
  }

  const transform = (name) => (_, z, out) => lw[name](tensor(z), { out: tensor(out) });

  return {
    lw_unary: elementwise,
    lw_binary: elementwise,
    lw_ternary: elementwise,
    lw_cast(x, address) {
      const out = tensor(address);
      const dtype = out.scale ? 'float32' : out.dtype;
      run((value, options) => lw.cast(value, dtype, options), [tensor(x)], out);
    },
    lw_reduce: (code, x, ...rest) => reduce(nameOf(code), [x], ...rest),
    lw_dot: (a, b, ...rest) => reduce('dot', [a, b], ...rest),
    lw_softmax: normalize('softmax'),
    lw_log_softmax: normalize('logSoftmax'),
    lw_run: runProgram,

    lw_topk(x, axis, values, indices, options) {
      const out = { values: tensor(values), indices: tensor(indices) };
      const { largest, skipNaN } = c.options(options);
      lw.topk(tensor(x), out.values.shape.at(axis), { axis, largest, skipNaN, out });
    },
    lw_concat: join('concat'),
    lw_stack: join('stack'),
    lw_take(x, indices, axis, out, options) {
      const { clamp } = c.options(options);
      lw.take(tensor(x), tensor(indices), { axis, clamp, out: tensor(out) });
    },
    lw_nonzero(mask, address, count) {
      const out = tensor(address);
      const indices = lw.nonzero(tensor(mask), { out: out.data.slice() });
      store(out, indices);
      c.setInt(count, indices.length);
    },
    lw_compress(mask, x, axis, out, count) {
      const { data, shape } = lw.compress(tensor(mask), tensor(x), { axis });
      store(tensor(out), data);
      c.setInt(count, shape.at(axis));
    },
    lw_bincount: (keys, weights, out) =>
      lw.bincount(tensor(keys), { weights: tensor(weights), out: tensor(out) }),
    lw_histogram(x, limits, counts, edges) {
      const out = tensor(counts);
      const range = limits ? [c.real(limits), c.real(limits + 8)] : undefined;
      const result = lw.histogram(tensor(x), { bins: out.shape[0], range, out });
      if (edges) store(tensor(edges), result.edges);
    },
    lw_cumsum(x, axis, address) {
      const out = tensor(address);
      lw.cumsum(tensor(x), { axis, dtype: out.scale ? 'float32' : out.dtype, out });
    },
    lw_sort: order('sort'),
    lw_argsort: order('argsort'),
    lw_quantile(address, fractions, ...rest) {
      const [x, q] = [address, fractions].map(tensor);
      lw.quantile(x, q, quantileOptions(x, q.shape.length, ...rest));
    },
    lw_median: (x, ...rest) => lw.median(tensor(x), quantileOptions(tensor(x), 0, ...rest)),
    lw_matmul(a, b, bias, address, options) {
      const out = tensor(address);
      const { activation } = c.options(options);
      lw.matmul(tensor(a), tensor(b), { bias: tensor(bias), activation, dtype: out.dtype, out });
    },
    lw_convolve(address, taps, axes, mode, edge, step, out) {
      const x = tensor(address);
      const options = { axis: axesOf(axes, x), mode: MODES[mode], edge: EDGES[edge], step };
      lw.convolve(x, tensor(taps), { ...options, out: tensor(out) });
    },
    lw_resize(x, axes, filter, address, options) {
      const out = tensor(address);
      const axis = axesOf(axes, out);
      const size = axis.map((index) => out.shape[index]);
      const { antialias } = c.options(options);
      lw.resize(tensor(x), size, { axis, filter: FILTERS[filter], antialias, out });
    },
    lw_fft: transform('fft'),
    lw_ifft: transform('ifft'),
    lw_rfft: (_, x, window, out) =>
      lw.rfft(tensor(x), { window: tensor(window), out: tensor(out) }),
    lw_irfft(_, z, address) {
      const out = tensor(address);
      lw.irfft(tensor(z), { length: out.shape.at(-1), out });
    },
  };
}
