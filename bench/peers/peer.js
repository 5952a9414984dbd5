/** @import { Contender, Data, Workload } from '../workloads/workload.js' */
import { readFileSync } from 'node:fs';

/**
 * A library's own kind of array is a handle here.
 * @typedef {object} Peer
 * @property {string} name
 * @property {string} version
 * @property {(data: Data) => any} upload
 * @property {(handle: any) => ArrayLike<number>} download
 * @property {(handle: any) => void} free
 * @property {(id: string) => ((inputs: any[]) => any[]) | undefined} compile Gives a function that does
 *   a workload to the end, frees its temporaries and leaves its inputs alone.
 */

/** @typedef {Record<string, (...inputs: any[]) => any>} Formulas By workload; a list if it has several outputs. */

/**
 * The peers have their own package.json, so that the project neither installs nor type-checks them.
 * @param {string} name
 * @returns {Promise<{ library: any, version: string }>}
 */
export async function load(name) {
  const library = await import(name).catch((cause) => {
    throw new Error(`${name} is missing: run \`npm ci --prefix bench/peers\``, { cause });
  });
  const manifest = readFileSync(
    new URL(`node_modules/${name}/package.json`, import.meta.url),
    'utf8',
  );
  return { library, version: JSON.parse(manifest).version };
}

/** @param {string} name */
export const withCopies = (name) => `${name} with copies`;

/**
 * The peer on data that is in its memory already, and on ordinary arrays.
 * @type {(peer: Peer, workload: Workload, inputs: Data[]) => { contenders: Record<string, Contender>, release: () => void }}
 */
export function enter({ name, upload, download, free, compile }, workload, inputs) {
  const compute = compile(workload.id);
  if (!compute) return { contenders: {}, release() {} };
  const resident = inputs.map(upload);

  /** @param {any[]} handles */
  const collect = (handles) => {
    const results = compute(handles);
    const outputs = results.map(download);
    results.forEach(free);
    return outputs;
  };

  function roundTrip() {
    const handles = inputs.map(upload);
    const outputs = collect(handles);
    handles.forEach(free);
    return outputs;
  }

  const contenders = {
    [name]: { run: () => compute(resident).forEach(free), results: () => collect(resident) },
    [withCopies(name)]: { run: roundTrip, results: roundTrip },
  };
  return { contenders, release: () => resident.forEach(free) };
}
