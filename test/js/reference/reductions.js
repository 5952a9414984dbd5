// What each reduction gives for one slice, held as a plain array.
import { TYPES, exactly, isBig, isNegative, nearest, round, wrap } from './numbers.js';

const total = (terms) => terms.reduce((sum, term) => sum + term, 0);
const mean = (terms) => total(terms) / terms.length;
const squares = (terms) => terms.map((term) => term * term);

/** A power of two near the largest magnitude. Dividing by it keeps squares in range. */
function unitOf(terms) {
  const largest = terms.reduce((peak, term) => Math.max(peak, Math.abs(term)), 0);
  const exponent = Math.min(Math.floor(Math.log2(largest)), 1023);
  return largest > 0 && largest < Infinity ? 2 ** exponent : 1;
}

function norm(terms) {
  const unit = unitOf(terms);
  return unit * Math.sqrt(total(squares(terms.map((term) => term / unit))));
}

/** The product keeps 128 bits and an exponent of any size, and rounds at the end. */
function prod(terms) {
  const sign = terms.filter(isNegative).length % 2 ? -1 : 1;
  const decisive = terms.filter((term) => term === 0 || !Number.isFinite(term));
  if (decisive.length > 0) return decisive.reduce((all, term) => all * Math.abs(term), sign);
  let [mantissa, exponent] = [1n, 0];
  for (const [factor, shift] of terms.map((term) => exactly(Math.abs(term)))) {
    const excess = (mantissa * factor).toString(2).length - 128;
    mantissa = (mantissa * factor) >> BigInt(excess);
    exponent += shift + excess;
  }
  return sign * nearest('float64', [mantissa, Math.max(Math.min(exponent, 2000), -2000)]);
}

/** Measuring from the first term makes equal terms exactly 0. */
function variance(terms, ddof = 0) {
  const unit = unitOf(terms);
  const offsets = terms.map((term) => term / unit - terms[0] / unit);
  const centre = mean(offsets);
  const deviations = total(squares(offsets.map((offset) => offset - centre)));
  return terms.length > ddof ? (deviations / (terms.length - ddof)) * unit * unit : NaN;
}

/** The indices of the terms, best first. */
export function ranking(terms, largest) {
  function compare(a, b) {
    if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(b) - Number.isNaN(a);
    return largest ? (a < b) - (a > b) : (a > b) - (a < b);
  }
  return [...terms.keys()].sort((i, j) => compare(terms[i], terms[j]));
}

function extreme(dtype, terms, largest) {
  const { isFloat, lowest, highest } = TYPES[dtype];
  if (isFloat) return largest ? Math.max(...terms) : Math.min(...terms);
  return terms[ranking(terms, largest)[0]] ?? wrap(dtype, largest ? lowest : highest);
}

const REAL = {
  sum: total,
  prod,
  sumSquares: (terms) => total(squares(terms)),
  mean,
  norm,
  variance,
  std: (terms, ddof, dtype) =>
    Math.sqrt(round(/float(16|32)/.test(dtype) ? 'float32' : 'float64', variance(terms, ddof))),
};

const WRAPPING = {
  sum: (terms) => terms.reduce((sum, term) => sum + term, 0n),
  prod: (terms) => terms.reduce((product, term) => product * term, 1n),
  sumSquares: (terms) => WRAPPING.sum(squares(terms)),
};

export const REDUCTIONS = [...Object.keys(REAL), 'min', 'max', 'argmin', 'argmax'];

export const givesIndex = (name) => name.startsWith('arg');

export function reducedDtype(name, dtype) {
  if (givesIndex(name)) return 'int32';
  const isKept = TYPES[dtype].isFloat || !REAL[name] || (isBig(dtype) && WRAPPING[name]);
  return isKept ? dtype : 'float64';
}

export const TAKE_DTYPE = ['sum', 'mean', 'sumSquares', 'dot'];

function holdsEveryValue(wide, narrow) {
  const [to, from] = [TYPES[wide], TYPES[narrow]];
  if (to.isFloat) return to.precision >= (from.precision ?? from.bits);
  return !from.isFloat && to.lowest <= from.lowest && to.highest >= from.highest;
}

/** Whether one of TAKE_DTYPE, on operands of `dtype`, accepts `chosen` as its dtype option. */
export function mayChoose(name, dtype, chosen) {
  if (chosen === reducedDtype(name === 'dot' ? 'sum' : name, dtype)) return true;
  return holdsEveryValue(chosen, dtype) && (TYPES[chosen].isFloat || name !== 'mean');
}

/** As `reduce`, with the dtype option. */
export function reduceIn(name, chosen, slice, options) {
  if (TYPES[chosen].isFloat) return reduce(name, chosen, slice.map(Number), options);
  return wrap(chosen, WRAPPING[name](slice.map(BigInt)));
}

export function reduce(name, dtype, slice, { skipNaN = false, ddof = 0 } = {}) {
  const isKept = (term) => !(skipNaN && Number.isNaN(term));
  const terms = slice.filter(isKept);
  const largest = name.endsWith('max');
  if (givesIndex(name)) return ranking(slice, largest).find((index) => isKept(slice[index])) ?? 0;
  if (!REAL[name])
    return terms.length === 0 && slice.length > 0 ? NaN : extreme(dtype, terms, largest);
  if (isBig(dtype) && WRAPPING[name]) return wrap(dtype, WRAPPING[name](terms));
  const real = REAL[name](terms.map(Number), ddof, dtype);
  return TYPES[dtype].isFloat ? real : real + 0; // An integer's zero has no sign.
}

export function softmax(terms) {
  const peak = Math.max(...terms);
  const powers = terms.map((term) => Math.exp(term - peak));
  const sum = total(powers);
  return powers.map((power) => power / sum);
}

export function logSoftmax(terms) {
  const peak = Math.max(...terms);
  const shift = Math.log(total(terms.map((term) => Math.exp(term - peak))));
  return terms.map((term) => term - peak - shift);
}
