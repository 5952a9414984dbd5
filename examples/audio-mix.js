// Mixes a block of 16-bit tracks, and measures its peak and RMS level.
import * as lw from 'lanewise';

/**
 * Returns a function to call for each block, once the tracks are refilled. It makes no garbage, so it
 * suits an AudioWorklet. `levels` receives the peak and the RMS.
 * @type {(tracks: Int16Array[], gains: number[], mix: Float32Array, levels: Float32Array) => () => void}
 */
export function createMixer(tracks, gains, mix, levels) {
  const mixDown = lw.fuse((...samples) => {
    const sum = samples
      .map((track, index) => lw.mul(lw.cast(track, 'float32'), gains[index] / 32768))
      .reduce((a, b) => lw.add(a, b));
    return [sum, lw.max(lw.abs(sum)), lw.norm(sum)];
  });
  const run = mixDown.prepare(...tracks, { out: [mix, levels.subarray(0, 1), levels.subarray(1)] });
  return () => {
    run();
    levels[1] /= Math.sqrt(mix.length);
  };
}

/** @type {typeof createMixer} */
export function createMixerByLoop(tracks, gains, mix, levels) {
  return () => {
    mix.fill(0);
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      const gain = gains[index] / 32768;
      for (let frame = 0; frame < mix.length; frame++) mix[frame] += track[frame] * gain;
    }
    let peak = 0;
    let energy = 0;
    for (let frame = 0; frame < mix.length; frame++) {
      const sample = mix[frame];
      if (Math.abs(sample) > peak) peak = Math.abs(sample);
      energy += sample * sample;
    }
    levels[0] = peak;
    levels[1] = Math.sqrt(energy / mix.length);
  };
}
