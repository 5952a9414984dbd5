/** @import { Contender, Data, Workload } from '../workloads/workload.js' */
import { readFileSync } from 'node:fs';

/** @typedef {{ data: Data, shape: number[] }} Operand */

/**
 * A library's own kind of array is a handle here.
 * @typedef {object} Peer
 * @property {string} name
 * @property {string} [version]
 * @property {(data: Data, shape: number[]) => any} upload
 * @property {(handle: any) => Data} download
 * @property {(handle: any) => void} free
 * @property {(task: Task) => ((inputs: any[]) => any[]) | undefined} compile Gives a function that
 *   does a workload to the end, frees its temporaries and leaves its inputs alone.
 * @property {(operands: Operand[], task: Task) => Operand[]} [arrange] Puts the inputs in the
 *   library's own layout. It isn't timed.
 * @property {(outputs: Data[], task: Task) => Data[]} [restore] The reverse, for outputs.
 */

/** @typedef {{ id: string, shapes: number[][], options: Record<string, any> }} Task */
/** @typedef {(...inputs: any[]) => any} Formula It returns a list if it has several outputs. */
/** @typedef {Record<string, Formula>} Formulas By workload. */
/**
 * Formulas that depend on the shapes or options. False stands for a variant that the library lacks.
 * @typedef {Record<string, (task: Task) => Formula | false>} Algorithms
 */

/** @param {string} path */
export const installed = (path) => new URL(`node_modules/${path}`, import.meta.url);

/**
 * The peers have their own package.json, so that the project neither installs nor type-checks them.
 * @param {string} name
 * @returns {Promise<{ library: any, version: string }>}
 */
export async function load(name, subpath = '') {
  const library = await import(name + subpath).catch((cause) => {
    throw new Error(`${name} is missing: \`npm run bench:peers\` installs it`, { cause });
  });
  const manifest = readFileSync(installed(`${name}/package.json`), 'utf8');
  return { library, version: JSON.parse(manifest).version };
}

/**
 * For a library that has only float32 and int32. Pixels and samples become floats, and keys and
 * indices integers.
 * @param {Data} data
 */
export function widened(data) {
  if (data instanceof Float32Array || data instanceof Int32Array) return data;
  return data instanceof Uint8Array ? new Int32Array(data) : new Float32Array(data);
}

/**
 * For a library that correlates where it says that it convolves.
 * @type {NonNullable<Peer['arrange']>}
 */
export function flipTaps(operands, { id }) {
  if (id !== 'convolve') return operands;
  const [x, { data, shape }] = operands;
  return [x, { data: data.toReversed(), shape }];
}

/** @param {string} name */
export const withCopies = (name) => `${name} with copies`;

/**
 * The peer on data that is in its memory already, and on ordinary arrays.
 * @type {(peer: Peer, workload: Workload, inputs: Data[]) => { contenders: Record<string, Contender>, release: () => void }}
 */
export function enter(
  { name, upload, download, free, compile, arrange, restore },
  workload,
  inputs,
) {
  const { id, shapes = inputs.map(({ length }) => [length]), options = {} } = workload;
  const task = { id, shapes, options };
  const compute = compile(task);
  if (!compute) return { contenders: {}, release() {} };
  const given = inputs.map((data, at) => ({ data, shape: shapes[at] }));
  const operands = arrange?.(given, task) ?? given;
  const uploadAll = () => operands.map(({ data, shape }) => upload(data, shape));
  const resident = uploadAll();

  /** @param {any[]} handles */
  const collect = (handles) => {
    const results = compute(handles);
    const outputs = results.map(download);
    results.forEach(free);
    return outputs;
  };

  function roundTrip() {
    const handles = uploadAll();
    const outputs = collect(handles);
    handles.forEach(free);
    return outputs;
  }

  /** @param {Data[]} outputs */
  const restored = (outputs) => restore?.(outputs, task) ?? outputs;
  const contenders = {
    [name]: {
      run: () => compute(resident).forEach(free),
      results: () => restored(collect(resident)),
    },
    [withCopies(name)]: { run: roundTrip, results: () => restored(roundTrip()) },
  };
  return { contenders, release: () => resident.forEach(free) };
}
