// The steps that the fuzzer's programs are made of, and the emitter's recipes that they lead to.
import { readFileSync } from 'node:fs';
import * as lw from 'lanewise';
import { KERNELS } from '../reference/elementwise.js';
import { DTYPES } from '../reference/numbers.js';

const source = readFileSync(new URL('../../../bindings/wasm/emit/recipes.c', import.meta.url));

/** The kernels that have a recipe, such as `MUL_ADD`. */
export const RECIPES = [
  ...new Set(Array.from(String(source).matchAll(/^ +\{KERNEL_(\w+),/gm), ([, kernel]) => kernel)),
];

const kernelOf = (name) => name.replace('NaN', 'Nan').replace(/[A-Z]/g, '_$&').toUpperCase();

const FULL = ['float32', 'float64'];

const ops = KERNELS.map(({ name, inputs, result }) => ({
  kernel: kernelOf(name),
  inputs,
  result,
  apply: lw[name],
}));

const casts = DTYPES.flatMap((from) =>
  DTYPES.map((result) => ({
    kernel: 'CAST',
    inputs: [from],
    result,
    apply: (x) => lw.cast(x, result),
  })),
);

/** Steps that the engine merges into one kernel. */
const merged = [
  ...ops
    .filter(({ kernel, result }) => FULL.includes(result) && RECIPES.includes(`${kernel}_RELU`))
    .map((op) => ({
      ...op,
      kernel: `${op.kernel}_RELU`,
      apply: (...operands) => lw.relu(op.apply(...operands)),
    })),
  ...['int8', 'uint8', 'int16', 'uint16'].map((small) => ({
    kernel: 'CAST_MUL_ADD',
    inputs: [small, 'float32', 'float32'],
    result: 'float32',
    apply: (x, scale, shift) => lw.mulAdd(lw.cast(x, 'float32'), scale, shift),
  })),
];

export const STEPS = [...ops, ...casts, ...merged];

export const REDUCTIONS = ['sum', 'mean', 'sumSquares', 'dot', 'norm', 'variance', 'std', 'max'];

/** The kernels that no step asks for, and what in a program brings them in. */
export const IMPLIED = {
  COPY: 'a result that is an operand',
  DEQUANTIZE: 'a quantised operand',
  QUANTIZE: 'a quantised out',
  ROUND_TO_BYTE: 'a clamped out',
  REPLACE_NAN: 'skipNaN',
  IS_NUMBER: 'skipNaN',
  IS_OUTSIDE: 'the guard of a norm or a variance',
};
