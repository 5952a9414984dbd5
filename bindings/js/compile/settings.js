/** @import { Type } from '../basics/dtypes.js' */

/** What a call's options say, besides `out`. All have every field, which keeps reading them fast. */
export class Settings {
  /** Two operands past the op's arity are the bounds of a clamp instead. */
  relu = false;
  /**
   * What a cast, a quantisation or a total gives.
   * @type {Type | undefined}
   */
  type = undefined;
  /** Of a quantisation; else 0. */
  scale = 0;
  zeroPoint = 0;
  /** @type {number[] | undefined} */
  axes = undefined;
  keepDims = false;
  skipNaN = false;
  ddof = 0;
}

export const PLAIN = new Settings();
