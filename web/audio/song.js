// Four bars in A minor, as one loop for each track.
export const TRACKS = ['drums', 'bass', 'chords', 'melody'];

const STEP_SECONDS = 0.27;
const STEPS_PER_BAR = 8;
/** In semitones from A3. */
const CHORDS = [
  [0, 3, 7],
  [-4, 0, 3],
  [3, 7, 10],
  [-2, 2, 5],
];
const ARPEGGIO = [0, 2, 1, 2, 0, 1, 2, 1];

/** @type {(semitones: number, time: number) => number} */
const tone = (semitones, time) => Math.sin(2 * Math.PI * 220 * 2 ** (semitones / 12) * time);

/**
 * Starts and ends at 0, so that notes don't click.
 * @type {(time: number, decay: number) => number}
 */
const pluck = (time, decay) =>
  Math.min(time * 300, 1, (STEP_SECONDS - time) * 100) * Math.exp(-decay * time);

/** @type {((time: number, step: number, chord: number[]) => number)[]} */
const VOICES = [
  (time, step) => {
    const noise = 2 * Math.random() - 1;
    if (step % 4 === 0) return Math.sin(320 * time - 22 * Math.exp(-35 * time)) * pluck(time, 11);
    return step % 4 === 2 ? 0.6 * noise * pluck(time, 20) : 0.25 * noise * pluck(time, 70);
  },
  (time, _, [root]) =>
    (0.55 * tone(root - 24, time) + 0.3 * tone(root - 12, time)) * pluck(time, 4),
  (time, step, chord) => {
    const sound = chord.reduce((total, note) => total + tone(note, time), 0);
    return (step % 2 ? 0.28 : 0.08) * sound * pluck(time, 6);
  },
  (time, step, chord) => 0.5 * tone(chord[ARPEGGIO[step]] + 12, time) * pluck(time, 9),
];

/** @param {number} sampleRate */
export function renderSong(sampleRate) {
  const stepLength = Math.round(STEP_SECONDS * sampleRate);
  const length = stepLength * STEPS_PER_BAR * CHORDS.length;
  return VOICES.map((voice) =>
    new Float32Array(length).map((_, index) => {
      const step = Math.floor(index / stepLength);
      const chord = CHORDS[Math.floor(step / STEPS_PER_BAR)];
      return voice((index % stepLength) / sampleRate, step % STEPS_PER_BAR, chord);
    }),
  );
}
