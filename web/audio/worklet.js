import { BLOCK, createMixer } from './mixer.js';
import { TRACKS } from './song.js';

const BLOCKS_PER_REPORT = 12;

class MixerProcessor extends AudioWorkletProcessor {
  static parameterDescriptors = TRACKS.map((name) => ({ name, automationRate: 'k-rate' }));

  #mixer = createMixer(TRACKS.length);
  /** The peak of each track, and then of the mix, since the last report. */
  #held = new Float32Array(TRACKS.length + 1);
  #blocks = 0;
  #loops;

  /** @param {{ processorOptions: Float32Array[] }} options */
  constructor({ processorOptions }) {
    super();
    this.#loops = processorOptions;
  }

  /** @type {(inputs: unknown, outputs: Float32Array[][], parameters: Record<string, Float32Array>) => boolean} */
  process(_, outputs, parameters) {
    const { tracks, gains, mix } = this.#mixer;
    const start = this.#blocks++ * BLOCK;
    for (let track = 0; track < TRACKS.length; track++) {
      const loop = this.#loops[track];
      for (let index = 0; index < BLOCK; index++) {
        tracks[track * BLOCK + index] = loop[(start + index) % loop.length];
      }
      gains[track] = parameters[TRACKS[track]][0];
    }
    outputs[0][0].set(mix());
    this.#report();
    return true;
  }

  #report() {
    const held = this.#held;
    const levels = this.#mixer.meter();
    const master = this.#mixer.meterMaster()[0];
    for (let index = 0; index < held.length; index++) {
      held[index] = Math.max(held[index], index < levels.length ? levels[index] : master);
    }
    if (this.#blocks % BLOCKS_PER_REPORT !== 0) return;
    this.port.postMessage({ peaks: held, blocks: this.#blocks });
    held.fill(0);
  }
}

registerProcessor('mixer', MixerProcessor);
