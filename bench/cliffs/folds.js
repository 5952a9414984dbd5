// Each reduction as the statements that a plain loop would hold.
/** @import { Type } from './dtypes.js' */
import { typeNamed } from './dtypes.js';

/**
 * The state is in $s and $k, a term in a (and b), its position in i, and the count of terms in n.
 * @typedef {object} Fold
 * @property {string} op
 * @property {Type[]} inputs
 * @property {Type} result
 * @property {string} start What $s starts as. $k starts as 0.
 * @property {string} step
 * @property {string} finish
 */

/**
 * Every reduction that takes the type.
 * @param {Type} type
 * @returns {Fold[]}
 */
export function foldsFor(type) {
  if (type.name === 'pixels') return [];
  const { isFloat, isBig } = type;
  const real = isFloat ? type : typeNamed('float64');
  const total = isBig ? type : real;
  const index = typeNamed('int32');
  const [zero, one] = isBig ? ['0n', '1n'] : ['0', '1'];
  const [lowest, highest] = isFloat ? ['-Infinity', 'Infinity'] : [type.lowest, type.highest];
  const number = isBig ? 'Number(a)' : 'a';
  /** @param {string} x */
  const wrap = (x) => (isBig ? `BigInt.asIntN(64, ${x})` : x);

  /** @type {(op: string, result: Type, start: string, step: string, finish?: string) => Fold} */
  function fold(op, result, start, step, finish = '$s') {
    return { op, inputs: op === 'dot' ? [type, type] : [type], result, start, step, finish };
  }

  return [
    fold('sum', total, zero, `$s = ${wrap('$s + a')};`),
    fold('prod', total, one, `$s = ${wrap('$s * a')};`),
    fold('sumSquares', total, zero, `$s = ${wrap('$s + a * a')};`),
    fold('dot', total, zero, `$s = ${wrap('$s + a * b')};`),
    fold('mean', real, '0', `$s += ${number};`, '$s / n'),
    fold('norm', real, '0', `t = ${number}; $s += t * t;`, 'Math.sqrt($s)'),
    fold('variance', real, '0', `t = ${number}; $s += t; $k += t * t;`, '$k / n - ($s / n) ** 2'),
    fold(
      'std',
      real,
      '0',
      `t = ${number}; $s += t; $k += t * t;`,
      'Math.sqrt($k / n - ($s / n) ** 2)',
    ),
    fold('min', type, highest, 'if (a < $s) $s = a;'),
    fold('max', type, lowest, 'if (a > $s) $s = a;'),
    fold('argmin', index, highest, 'if (a < $s) { $s = a; $k = i; }', '$k'),
    fold('argmax', index, lowest, 'if (a > $s) { $s = a; $k = i; }', '$k'),
  ];
}
