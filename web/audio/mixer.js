import * as lw from '../lanewise.js';

export const BLOCK = 128;

/**
 * Fill `tracks` and `gains`, then call `mix` and `meter`.
 * @param {number} count Of tracks.
 */
export function createMixer(count) {
  const arena = lw.arena(16 << 10);
  const tracks = lw.tensor(arena.alloc('float32', count * BLOCK), [count, BLOCK]);
  const gains = lw.tensor(arena.alloc('float32', count), [count, 1]);
  const block = arena.alloc('float32', BLOCK);
  const levels = arena.alloc('float32', count);
  // #region shown
  const mixDown = lw.fuse((x, gain) => lw.mean(lw.mul(x, gain), { axis: 0 }));
  const peaks = lw.fuse((x, gain) => lw.max(lw.abs(lw.mul(x, gain)), { axis: 1 }));

  // Checked and planned once. The audio thread calls mix() and meter() for every block.
  const mix = mixDown.prepare(tracks, gains, { out: block });
  const meter = peaks.prepare(tracks, gains, { out: levels });
  // #endregion
  const peak = lw.fuse((x) => lw.max(lw.abs(x)));
  const meterMaster = peak.prepare(block, { out: arena.alloc('float32', 1) });
  return { tracks: tracks.data, gains: gains.data, mix, meter, meterMaster };
}
