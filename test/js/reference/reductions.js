// What each reduction gives for one slice, held as a plain array.
import { TYPES, isBig, wrap } from './numbers.js';

const total = (terms) => terms.reduce((sum, term) => sum + term, 0);
const mean = (terms) => total(terms) / terms.length;
const squares = (terms) => terms.map((term) => term * term);

function variance(terms, ddof = 0) {
  const centre = mean(terms);
  const deviations = total(squares(terms.map((term) => term - centre)));
  return terms.length > ddof ? deviations / (terms.length - ddof) : NaN;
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
  prod: (terms) => terms.reduce((product, term) => product * term, 1),
  sumSquares: (terms) => total(squares(terms)),
  mean,
  norm: (terms) => Math.sqrt(total(squares(terms))),
  variance,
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

export function reduce(name, dtype, slice, { skipNaN = false, ddof = 0 } = {}) {
  const isKept = (term) => !(skipNaN && Number.isNaN(term));
  const terms = slice.filter(isKept);
  const largest = name.endsWith('max');
  if (givesIndex(name)) return ranking(slice, largest).find((index) => isKept(slice[index])) ?? 0;
  if (!REAL[name])
    return terms.length === 0 && slice.length > 0 ? NaN : extreme(dtype, terms, largest);
  if (isBig(dtype) && WRAPPING[name]) return wrap(dtype, WRAPPING[name](terms));
  return REAL[name](terms.map(Number), ddof);
}

export function softmax(terms) {
  const peak = Math.max(...terms);
  const powers = terms.map((term) => Math.exp(term - peak));
  const sum = total(powers);
  return powers.map((power) => power / sum);
}
