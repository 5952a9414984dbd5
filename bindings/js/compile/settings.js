/** @import { Type } from '../basics/dtypes.js' */
import { LW_MAX_RANK } from '../generated/engine.js';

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

/** @type {Settings[]} */
const alongAxes = [];

/**
 * The settings that give one axis, and perhaps `keepDims`. Calls share them, and so are quick to compare.
 * @type {(axis: number, keepDims: boolean) => Settings}
 */
export function along(axis, keepDims) {
  const at = 2 * (axis + LW_MAX_RANK) + Number(keepDims);
  const isShared = Math.abs(axis) <= LW_MAX_RANK;
  if (isShared && alongAxes[at]) return alongAxes[at];
  const settings = Object.assign(new Settings(), { axes: [axis], keepDims });
  if (isShared) alongAxes[at] = settings;
  return settings;
}
