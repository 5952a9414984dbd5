// What a card and the Worker both know of a job.
import edges from './jobs/edges.js';
import galaxy from './jobs/galaxy.js';
import levels from './jobs/levels.js';
import search from './jobs/search.js';
import spectrogram from './jobs/spectrogram.js';
import trips from './jobs/trips.js';

/** @typedef {Float32Array | Float64Array | Int32Array | Uint16Array | Uint8Array | Uint8ClampedArray} Data */

/**
 * @typedef {object} View The parts of a card that a job fills.
 * @property {HTMLElement} stage
 * @property {HTMLElement} knobs
 */

/**
 * @typedef {object} Job
 * @property {string} field
 * @property {string} title
 * @property {string} summary
 * @property {string} work What one timed call does.
 * @property {string} file In examples/.
 * @property {string} name Of the function that it exports. Its plain loop adds "ByLoop".
 * @property {() => Data[]} inputs The same on every call.
 * @property {() => Data} output
 * @property {number} tolerance How far an element of the two outputs may be apart, by rounding.
 * @property {(version: any, ...arrays: any[]) => () => void} bind Takes either function, the inputs
 *   and the output, and returns the call to time.
 * @property {(view: View, version: any, ...inputs: any[]) => void} show Runs Lanewise's function in
 *   the page, and draws its result.
 */

/** @type {Record<string, Job>} */
export const JOBS = { edges, levels, galaxy, spectrogram, search, trips };
