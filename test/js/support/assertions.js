import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import * as lw from 'lanewise';
import { round, ulpAt } from '../reference/numbers.js';
import { asTensor, bytesOf, packed, valuesOf } from './tensors.js';
import './warn-if-stale.js';

const show = (value) => inspect(value, { breakLength: Infinity });

/**
 * The context holds whatever identifies the case: op, dtype, seed and so on. Its `inputs` are
 * operands of the result's shape, and `accepts` replaces equality.
 */
export function assertValues(
  result,
  expected,
  { inputs = [], accepts = Object.is, ...context } = {},
) {
  const actual = valuesOf(result);
  const wanted = valuesOf(expected);
  const where = () => `on ${lw.backend()}, ${show(context)}`;
  if (actual.length !== wanted.length) {
    assert.fail(`${actual.length} elements instead of ${wanted.length} ${where()}`);
  }
  const index = wanted.findIndex((value, at) => !accepts(actual[at], value));
  if (index < 0) return;
  const given = inputs.map((input) => (typeof input === 'object' ? valuesOf(input)[index] : input));
  assert.fail(
    `${show(actual[index])} instead of ${show(wanted[index])} at index ${index}, ` +
      `from inputs ${show(given)} ${where()}`,
  );
}

/** Two results have the same dtype and bits, though any NaN matches any other. */
export function assertSameBits(actual, expected, context) {
  if (typeof actual === 'object' && typeof expected === 'object') {
    assert.equal(asTensor(actual).dtype, asTensor(expected).dtype, show(context));
    if (bytesOf(packed(actual).data).equals(bytesOf(packed(expected).data))) return;
  }
  assertValues(actual, expected, context);
}

/** For `accepts`. A float64 reference has errors of its own, so it gets 2 ULP more. */
export function withinUlp(dtype, { ulp, isAbsolute = false }) {
  const allowed = dtype === 'float64' ? ulp + 2 : ulp;
  return (actual, exact) => {
    if (Object.is(actual, round(dtype, exact))) return true;
    if (exact === 0 && actual === 0 && !isAbsolute) return false;
    const unit = Math.max(ulpAt(dtype, exact), isAbsolute ? ulpAt(dtype, 1) : 0);
    return Math.abs(actual - exact) <= allowed * unit;
  };
}

/** For `accepts`. The tolerance is relative above 1 and absolute below. */
export function closeTo(tolerance) {
  return (actual, wanted) =>
    Object.is(actual, wanted) ||
    Math.abs(actual - wanted) <= tolerance * Math.max(Math.abs(wanted), 1);
}

/** The call throws exactly that class, with each of the words in its message. */
export function assertRefuses(call, Class, ...words) {
  assert.throws(
    call,
    (error) => {
      assert.equal(error.constructor, Class, `${call} threw ${error.stack}`);
      for (const word of words) assert.ok(error.message.includes(word), `no '${word}' in ${error}`);
      return true;
    },
    `${call} should throw a ${Class.name}`,
  );
}
