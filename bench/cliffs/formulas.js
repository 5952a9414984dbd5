// Each element-wise op as the expression of a, b and c that a plain loop would hold.
/** @import { Type } from './dtypes.js' */
import { TYPES, typeNamed, widened } from './dtypes.js';

/**
 * @typedef {object} Formula
 * @property {string} op
 * @property {string} text
 * @property {Type[]} inputs
 * @property {Type} result
 */

const ERF = (/** @type {string} */ x) =>
  `(u = ${x}, t = 1 / (1 + 0.3275911 * Math.abs(u)), Math.sign(u) * (1 - Math.exp(-u * u) * t * ` +
  '(0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))))))';

const FLOAT = {
  div: 'a / b',
  copysign: 'b < 0 ? -Math.abs(a) : Math.abs(a)',
  pow: 'a ** b',
  prelu: 'a < 0 ? a * b : a',
  sqrt: 'Math.sqrt(a)',
  rsqrt: '1 / Math.sqrt(a)',
  reciprocal: '1 / a',
  floor: 'Math.floor(a)',
  ceil: 'Math.ceil(a)',
  trunc: 'Math.trunc(a)',
  roundEven: 'a + 6755399441055744 - 6755399441055744',
  exp: 'Math.exp(a)',
  log: 'Math.log(a)',
  log2: 'Math.log2(a)',
  log10: 'Math.log10(a)',
  log1p: 'Math.log1p(a)',
  expm1: 'Math.expm1(a)',
  atan2: 'Math.atan2(a, b)',
  silu: 'a / (1 + Math.exp(-a))',
  sin: 'Math.sin(a)',
  cos: 'Math.cos(a)',
  tanh: 'Math.tanh(a)',
  erf: ERF('a'),
  sigmoid: '1 / (1 + Math.exp(-a))',
  gelu: `0.5 * a * (1 + ${ERF('a * Math.SQRT1_2')})`,
  hardswish: '(a * Math.min(Math.max(a + 3, 0), 6)) / 6',
  elu: 'a < 0 ? Math.expm1(a) : a',
  leakyRelu: 'a < 0 ? 0.01 * a : a',
};

const FUSED = { fma: 'c + a * b', fnma: 'c - a * b', mulx: 'a * b' };

const MASKS = {
  equal: '+(a === b)',
  notEqual: '+(a !== b)',
  less: '+(a < b)',
  lessEqual: '+(a <= b)',
  greater: '+(a > b)',
  greaterEqual: '+(a >= b)',
  isNaN: '+(a !== a)',
  isFinite: '+(a > -Infinity && a < Infinity)',
};

/** @type {(type: Type, x: string) => string} */
const saturated = ({ lowest, highest }, x) =>
  `(t = ${x}, t < ${lowest} ? ${lowest} : t > ${highest} ? ${highest} : t)`;

/** @param {Type} type */
function arithmetic({ isFloat, isBig }) {
  /** @type {(x: string, y: string) => string} */
  const times = (x, y) => (isFloat || isBig ? `${x} * ${y}` : `Math.imul(${x}, ${y})`);
  return {
    add: 'a + b',
    sub: 'a - b',
    mul: times('a', 'b'),
    minimum: isBig ? 'a < b ? a : b' : 'Math.min(a, b)',
    maximum: isBig ? 'a > b ? a : b' : 'Math.max(a, b)',
    squaredDifference: times('(a - b)', '(a - b)'),
    clamp: isBig ? '(t = a > b ? a : b, t < c ? t : c)' : 'Math.min(Math.max(a, b), c)',
    mulAdd: `${times('a', 'b')} + c`,
    abs: isBig ? 'a < 0n ? -a : a' : 'Math.abs(a)',
    neg: '-a',
    sign: isBig ? 'a > 0n ? 1n : a < 0n ? -1n : 0n' : 'Math.sign(a)',
    square: times('a', 'a'),
    relu: isBig ? 'a > 0n ? a : 0n' : 'Math.max(a, 0)',
  };
}

/** @param {string} word */
const bitsIn = (word) =>
  `(t = ${word}, t -= (t >>> 1) & 0x55555555, t = (t & 0x33333333) + ((t >>> 2) & 0x33333333), ` +
  'Math.imul((t + (t >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24)';

/** @param {Type} type */
function popcount({ isBig, bits }) {
  if (!isBig) return bitsIn(`a & ${(2 ** bits - 1) | 0}`);
  const halves = ['a', 'a >> 32n'].map((x) => bitsIn(`Number(BigInt.asIntN(32, ${x}))`));
  return `BigInt(${halves.join(' + ')})`;
}

/** @param {Type} type */
function integer(type) {
  const n = type.isBig ? 'n' : '';
  const count = `(b & ${type.bits - 1}${n})`;
  return {
    div: type.isBig ? 'a / b' : '(a / b) | 0',
    floorDiv: type.isBig ? '(a - (((a % b) + b) % b)) / b' : 'Math.floor(a / b)',
    floorMod: `(t = a % b, t && (t ^ b) < 0${n} ? t + b : t)`,
    addSat: saturated(type, 'a + b'),
    subSat: saturated(type, 'a - b'),
    bitwiseAnd: 'a & b',
    bitwiseOr: 'a | b',
    bitwiseXor: 'a ^ b',
    popcount: popcount(type),
    shiftLeft: `a << ${count}`,
    shiftRight: `a ${type.isSigned || type.isBig ? '>>' : '>>>'} ${count}`,
  };
}

/** @param {Type} type */
const hasFixedPoint = (type) => type.isSigned && (type.bits === 16 || type.bits === 32);

/** @param {Type} type */
function fixedPoint(type) {
  const one = 2 ** (type.bits - 1);
  /** @param {number} half */
  const high = (half) =>
    type.bits === 16 ? `(a * b + ${half}) >> 15` : `Math.floor((a * b + ${half}) / ${one})`;
  return { qmul: saturated(type, high(one / 2)), qmulFloor: saturated(type, high(0)) };
}

/** @param {Type} type */
function widening(type) {
  const product = type.bits === 32 ? 'BigInt(a) * BigInt(b)' : 'Math.imul(a, b)';
  const doubled = saturated(widened(type), `${type.bits === 32 ? '2n' : '2'} * ${product}`);
  return {
    mulWide: product,
    mulWideAdd: `c + ${product}`,
    mulWideSub: `c - ${product}`,
    ...(hasFixedPoint(type) && {
      qmulWide: doubled,
      qmulWideAdd: saturated(widened(type), `c + ${doubled}`),
      qmulWideSub: saturated(widened(type), `c - ${doubled}`),
    }),
  };
}

/** @type {(from: Type, to: Type) => Formula} */
function cast(from, to) {
  const whole = from.isFloat ? 'Math.trunc(a)' : 'a';
  let text = from.isBig && !to.isBig ? 'Number(a)' : 'a';
  if (to.isBig && !from.isBig) text = `BigInt(${whole})`;
  return {
    op: `cast:${to.name}`,
    text: to.isFloat ? text : saturated(to, text),
    inputs: [from],
    result: to,
  };
}

/** @type {(texts: Record<string, string>, operands: Type[], result: Type) => Formula[]} */
function formulas(texts, operands, result) {
  return Object.entries(texts).map(([op, text]) => {
    const arity = 1 + [/\bb\b/, /\bc\b/].filter((name) => name.test(text)).length;
    return { op, text, inputs: operands.slice(0, arity), result };
  });
}

/**
 * Every element-wise op that takes the type.
 * @param {Type} type
 */
export function formulasFor(type) {
  const same = [type, type, type];
  const mask = typeNamed('uint8');
  const isPixels = type.name === 'pixels';
  const texts = {
    ...arithmetic(type),
    ...(type.isFloat ? FLOAT : integer(type)),
    ...(type.isFloat && type.bits >= 32 && FUSED),
    ...(!type.isFloat && hasFixedPoint(type) && fixedPoint(type)),
  };
  const widens = !type.isFloat && !type.isBig;
  const targets = isPixels ? [] : TYPES.filter(({ name }) => name !== 'pixels');
  return [
    ...formulas(texts, same, type),
    ...formulas(MASKS, same, mask),
    ...formulas({ where: 'a ? b : c' }, [mask, type, type], type),
    ...(widens ? formulas(widening(type), [type, type, widened(type)], widened(type)) : []),
    ...targets.map((target) => cast(type, target)),
  ];
}
