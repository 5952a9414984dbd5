/** @typedef {ArrayLike<number | bigint>} Numbers */

/**
 * Throws unless the results agree. The tolerance is relative above 1 and absolute below, and
 * the slack is absolute.
 * @type {(label: string, actual: Numbers, expected: Numbers, tolerance?: number, slack?: number) => void}
 */
export function checkClose(label, actual, expected, tolerance = 1e-4, slack = 0) {
  if (actual.length !== expected.length) {
    throw new Error(`${label}: ${actual.length} results, but ${expected.length} were expected`);
  }
  for (let index = 0; index < expected.length; index++) {
    const got = Number(actual[index]);
    const wanted = Number(expected[index]);
    const isClose = Math.abs(got - wanted) <= tolerance * Math.max(Math.abs(wanted), 1) + slack;
    if (!isClose && !Object.is(got, wanted)) {
      throw new Error(`${label}: result ${index} is ${got}, but ${wanted} was expected`);
    }
  }
}
