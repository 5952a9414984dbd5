// What each element-wise function gives for one element.
import {
  DTYPES,
  FLOATS,
  INTEGERS,
  TYPES,
  exactly,
  isBig,
  isNegative,
  nearest,
  round,
  roundTiesToEven,
  saturate,
  widened,
  wrap,
} from './numbers.js';

function erf(x) {
  if (!(Math.abs(x) < 6.5)) return Math.sign(x);
  // The Taylor series of erf(x) / x cancels badly, so it is summed with 200 bits.
  const [mantissa, exponent] = exactly(x);
  const square = (mantissa * mantissa) << BigInt(200 + 2 * exponent);
  let total = 0n;
  for (let n = 0n, term = 1n << 200n; term !== 0n; n++) {
    total += term / (2n * n + 1n);
    term = (-term * square) / ((n + 1n) << 200n);
  }
  return x * ((Number(total) / 2 ** 200) * (2 / Math.sqrt(Math.PI)));
}

function fma(dtype, a, b, c) {
  if (![a, b].every(Number.isFinite) || a === 0 || b === 0) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [[ma, ea], [mb, eb], [mc, ec]] = [a, b, c].map(exactly);
  const exponent = Math.min(ea + eb, ec);
  const sum = ((ma * mb) << BigInt(ea + eb - exponent)) + (mc << BigInt(ec - exponent));
  return nearest(dtype, [sum, exponent]);
}

function mulx(a, b) {
  const isZeroTimesInfinity = Number.isNaN(a * b) && !Number.isNaN(a) && !Number.isNaN(b);
  if (!isZeroTimesInfinity) return a * b;
  return isNegative(a) === isNegative(b) ? 2 : -2;
}

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const sigmoid = (x) => (x < 0 ? Math.exp(x) / (1 + Math.exp(x)) : 1 / (1 + Math.exp(-x)));
const pow = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);

function floatFormulas(dtype) {
  const step = (x) => (dtype === 'float64' ? x : Math.fround(x));
  return {
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: (a, b) => a * b,
    div: (a, b) => a / b,
    minimum: (a, b) => Math.min(a, b),
    maximum: (a, b) => Math.max(a, b),
    squaredDifference: (a, b) => step(a - b) * step(a - b),
    clamp,
    mulAdd: (a, b, c) => step(a * b) + c,
    abs: Math.abs,
    neg: (x) => -x,
    sign: Math.sign,
    square: (x) => x * x,
    relu: (x) => Math.max(x, 0),
    copysign: (a, b) => (isNegative(b) ? -Math.abs(a) : Math.abs(a)),
    prelu: (x, slope) => (x < 0 ? x * slope : x),
    leakyRelu: (x) => (x < 0 ? x * round(dtype, 0.01) : x),
    sqrt: Math.sqrt,
    reciprocal: (x) => 1 / x,
    floor: Math.floor,
    ceil: Math.ceil,
    trunc: Math.trunc,
    roundEven: roundTiesToEven,
    ...(dtype !== 'float16' && {
      fma: (a, b, c) => fma(dtype, a, b, c),
      fnma: (a, b, c) => fma(dtype, -a, b, c),
      mulx,
    }),
  };
}

/** With their bounds in ULP. Those that are marked may instead be 4 epsilons off. */
const APPROXIMATE = {
  exp: { formula: Math.exp, ulp: 2 },
  log: { formula: Math.log, ulp: 2 },
  log2: { formula: Math.log2, ulp: 2 },
  log10: { formula: Math.log10, ulp: 2 },
  log1p: { formula: Math.log1p, ulp: 2 },
  expm1: { formula: Math.expm1, ulp: 2 },
  atan2: { formula: Math.atan2, ulp: 4 },
  silu: { formula: (x) => (x === -Infinity ? -0 : x * sigmoid(x)), ulp: 4, isAbsolute: true },
  rsqrt: { formula: (x) => 1 / Math.sqrt(x), ulp: 2 },
  sin: { formula: Math.sin, ulp: 4 },
  cos: { formula: Math.cos, ulp: 4 },
  tanh: { formula: Math.tanh, ulp: 4 },
  erf: { formula: erf, ulp: 4 },
  sigmoid: { formula: sigmoid, ulp: 4 },
  elu: { formula: (x) => (x < 0 ? Math.expm1(x) : x), ulp: 4 },
  pow: { formula: pow, ulp: 4 },
  gelu: {
    formula: (x) => (x === -Infinity ? -0 : (x / 2) * (1 + erf(x / Math.SQRT2))),
    ulp: 4,
    isAbsolute: true,
  },
  hardswish: {
    formula: (x) => x * (clamp(x + 3, 0, 6) / 6),
    ulp: 4,
    isAbsolute: true,
  },
};

const MASKS = {
  equal: (a, b) => a === b,
  notEqual: (a, b) => a !== b,
  less: (a, b) => a < b,
  lessEqual: (a, b) => a <= b,
  greater: (a, b) => a > b,
  greaterEqual: (a, b) => a >= b,
  isNaN: (x) => Number.isNaN(x),
  isFinite: (x) => typeof x === 'bigint' || Number.isFinite(x),
};

const least = (a, b) => (a < b ? a : b);
const greatest = (a, b) => (a > b ? a : b);
const floorMod = (a, b) => (b ? ((a % b) + b) % b : 0n);
const hasFixedPoint = (dtype) => dtype === 'int16' || dtype === 'int32';

function integerFormulas(dtype) {
  const width = BigInt(TYPES[dtype].bits);
  return {
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: (a, b) => a * b,
    div: (a, b) => (b ? a / b : 0n),
    minimum: least,
    maximum: greatest,
    squaredDifference: (a, b) => (a - b) ** 2n,
    clamp: (x, low, high) => least(greatest(x, low), high),
    mulAdd: (a, b, c) => a * b + c,
    abs: (x) => greatest(x, -x),
    neg: (x) => -x,
    sign: (x) => least(greatest(x, -1n), 1n),
    square: (x) => x * x,
    relu: (x) => greatest(x, 0n),
    floorDiv: (a, b) => (b ? (a - floorMod(a, b)) / b : 0n),
    floorMod,
    addSat: (a, b) => saturate(dtype, a + b),
    subSat: (a, b) => saturate(dtype, a - b),
    bitwiseAnd: (a, b) => a & b,
    bitwiseOr: (a, b) => a | b,
    bitwiseXor: (a, b) => a ^ b,
    popcount: (x) =>
      BigInt(BigInt.asUintN(Number(width), x).toString(2).replaceAll('0', '').length),
    shiftLeft: (a, b) => a << floorMod(b, width),
    shiftRight: (a, b) => a >> floorMod(b, width),
    ...(hasFixedPoint(dtype) && {
      qmul: (a, b) => saturate(dtype, (2n * a * b + 2n ** (width - 1n)) >> width),
      qmulFloor: (a, b) => saturate(dtype, (2n * a * b) >> width),
    }),
  };
}

function wideningFormulas(dtype) {
  const limit = (x) => saturate(widened(dtype), x);
  return {
    mulWide: (a, b) => a * b,
    mulWideAdd: (a, b, total) => total + a * b,
    mulWideSub: (a, b, total) => total - a * b,
    ...(hasFixedPoint(dtype) && {
      qmulWide: (a, b) => limit(2n * a * b),
      qmulWideAdd: (a, b, total) => limit(total + limit(2n * a * b)),
      qmulWideSub: (a, b, total) => limit(total - limit(2n * a * b)),
    }),
  };
}

function kernelsOf(dtype, formulas, result, finish) {
  return Object.entries(formulas).map(([name, formula]) => ({
    name,
    dtype,
    result,
    inputs: [dtype, dtype, result].slice(0, formula.length),
    expect: (...values) => finish(formula, values),
  }));
}

function floatKernels(dtype) {
  const computed = dtype === 'float16' ? 'float32' : dtype;
  const finish = (formula, values) => round(dtype, round(computed, formula(...values)));
  const approximate = Object.entries(APPROXIMATE).map(([name, { formula, ...bound }]) => {
    const inputs = Array(formula.length).fill(dtype);
    return { name, dtype, result: dtype, inputs, expect: formula, bound };
  });
  return [...kernelsOf(dtype, floatFormulas(dtype), dtype, finish), ...approximate];
}

function integerKernels(dtype) {
  const giving = (result, formulas) =>
    kernelsOf(dtype, formulas, result, (formula, values) =>
      wrap(result, formula(...values.map(BigInt))),
    );
  const widening = isBig(dtype) ? [] : giving(widened(dtype), wideningFormulas(dtype));
  return [...giving(dtype, integerFormulas(dtype)), ...widening];
}

/** One for each function and each dtype that it takes. */
export const KERNELS = [
  ...FLOATS.flatMap(floatKernels),
  ...INTEGERS.flatMap(integerKernels),
  ...DTYPES.flatMap((dtype) => [
    ...kernelsOf(dtype, MASKS, 'uint8', (formula, values) => Number(formula(...values))),
    {
      name: 'where',
      dtype,
      result: dtype,
      inputs: ['uint8', dtype, dtype],
      expect: (mask, a, b) => (mask ? a : b),
    },
  ]),
];

export const ELEMENTWISE = [...new Set(KERNELS.map(({ name }) => name))];

export const ACTIVATED = ['add', 'sub', 'mul', 'div', 'minimum', 'maximum', 'squaredDifference'];

export const kernelOf = (name, dtype) =>
  KERNELS.find((kernel) => kernel.name === name && kernel.dtype === dtype);
