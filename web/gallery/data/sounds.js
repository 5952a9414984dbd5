// Ten seconds of sounds that look very different in a spectrogram.
import { randomFrom } from './random.js';

export const RATE = 16_000;

/**
 * @typedef {object} Note
 * @property {number} start In seconds, as is its length.
 * @property {number} length
 * @property {(time: number) => number} pitch In hertz.
 * @property {number[]} harmonics The strength of each.
 * @property {number} [decay] A second.
 * @property {number} [noise]
 */

/** @type {Record<string, Note[]>} */
const PARTS = {
  Harp: [0, 4, 7, 12, 16, 19, 24].map((semitones, at) => ({
    start: 0.1 + 0.28 * at,
    length: 0.6,
    pitch: () => 330 * 2 ** (semitones / 12),
    harmonics: [0.3, 0.12, 0.06, 0.03, 0.015],
    decay: 7,
  })),
  Siren: [
    {
      start: 0.1,
      length: 2.3,
      pitch: (time) => 850 - 380 * Math.cos(8.2 * time),
      harmonics: [0.2, 0.05, 0.04, 0.01],
    },
  ],
  Drums: [0, 1, 2, 3, 4, 5, 6].map((beat) => ({
    start: 0.15 + 0.32 * beat,
    length: 0.28,
    pitch: (time) => 70 + 260 * Math.exp(-25 * time),
    harmonics: [beat % 2 ? 0.1 : 0.6],
    noise: beat % 2 ? 0.5 : 0.03,
    decay: 18,
  })),
  Bird: [0, 0.35, 0.7, 1.1, 1.25, 1.4, 1.55, 1.8].map((start, at) => ({
    start: 0.1 + start,
    length: at < 3 ? 0.25 : at < 7 ? 0.1 : 0.45,
    pitch: (time) =>
      at < 3
        ? 1800 + 4e4 * time ** 2
        : at < 7
          ? 5200 - 2.4e4 * time
          : 3200 + 500 * Math.sin(55 * time),
    harmonics: [0.15],
  })),
};

const PART_SECONDS = 2.5;
export const PART_NAMES = Object.keys(PARTS);
export const SECONDS = PART_SECONDS * PART_NAMES.length;

/** A note that began or ended at once would click. */
const FADE_SECONDS = 0.015;

export function makeSounds() {
  const { between } = randomFrom(4);
  const samples = new Float32Array(SECONDS * RATE).map(() => between(-1e-3, 1e-3));
  Object.values(PARTS).forEach((notes, part) => {
    for (const { start, length, pitch, harmonics, decay = 0, noise = 0 } of notes) {
      const first = Math.round((part * PART_SECONDS + start) * RATE);
      for (let at = 0, phase = 0; at < length * RATE; at++) {
        const time = at / RATE;
        phase += (2 * Math.PI * pitch(time)) / RATE;
        const tone = harmonics.reduce((sum, gain, k) => sum + gain * Math.sin((k + 1) * phase), 0);
        const fade = Math.min(1, time / FADE_SECONDS, (length - time) / FADE_SECONDS);
        samples[first + at] += fade * Math.exp(-decay * time) * (tone + between(-noise, noise));
      }
    }
  });
  return samples;
}
