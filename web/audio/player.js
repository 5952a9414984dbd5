import { TRACKS, renderSong } from './song.js';

/** @typedef {{ peaks: Float32Array, blocks: number }} Levels */

/** The time constant of a fader, which keeps a sudden move from clicking. */
const GLIDE_SECONDS = 0.02;

/**
 * Starts the song in a context of its own, with every gain at 0. A context remembers a worklet that
 * failed to load, so none is used twice.
 */
export async function openPlayer() {
  if (!('AudioWorkletNode' in globalThis)) throw new Error('it needs HTTPS or localhost');
  const context = new AudioContext();
  try {
    await context.audioWorklet.addModule(new URL('worklet.js', import.meta.url));
    const processorOptions = renderSong(context.sampleRate);
    const mixer = new AudioWorkletNode(context, 'mixer', { numberOfInputs: 0, processorOptions });
    mixer.connect(context.destination);
    return { context, mixer };
  } catch (error) {
    context.close();
    throw error;
  }
}

/** @typedef {Awaited<ReturnType<typeof openPlayer>>} Player */

/**
 * The clock stands still during a pause, so a glide would be heard afterwards, from the old gains.
 * @type {(player: Player, gains: number[]) => void}
 */
export function setGains({ context, mixer }, gains) {
  TRACKS.forEach((name, track) => {
    const gain = mixer.parameters.get(name);
    const now = context.currentTime;
    if (context.state === 'running') gain?.setTargetAtTime(gains[track], now, GLIDE_SECONDS);
    else gain?.cancelScheduledValues(0).setValueAtTime(gains[track], now);
  });
}
