// Builds the timing programs, and talks to them.
/** @import { NativeRow } from './rows.js' */
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { checkClose } from '../support/check.js';
import { requestFor } from './rows.js';

/** @typedef {Record<string, { time: number, samples: number[] }>} Answer By contender. */
/** @typedef {{ greeting: any, ask: (row: NativeRow) => Promise<Answer>, close: () => void }} Program */

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PASSES = 2;

/** In the operations, peers approximate more loosely than we do, and some add up a long sum in order. */
const TOLERANCES = { operation: 0.02, algorithm: 2e-4 };

/**
 * Returns the program's path.
 * @type {(name: string, target: string, ...definitions: string[]) => string}
 */
export function build(name, target, ...definitions) {
  const directory = `${ROOT}build/${name}`;
  const flags = ['LANEWISE_BUILD_BENCHMARKS=ON', 'BUILD_TESTING=OFF', ...definitions];
  const configure = ['-S', ROOT, '-B', directory, ...flags.map((flag) => `-D${flag}`)];
  console.error(`Building ${directory}`);
  for (const args of [configure, ['--build', directory, '-j2', '--target', target]]) {
    execFileSync('cmake', args, { encoding: 'utf8' });
  }
  return `${directory}/bench/native/${target}`;
}

/** @type {(command: string, args: string[]) => Promise<Program>} */
export async function start(command, args) {
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1', PYTHONDONTWRITEBYTECODE: '1' };
  const child = spawn(command, args, { cwd: ROOT, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function read() {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${command} ended without an answer`);
    return JSON.parse(value);
  }
  return {
    greeting: await read(),
    ask(row) {
      child.stdin.write(`${requestFor(row)}\n`);
      return read();
    },
    close: () => child.stdin.end(),
  };
}

/**
 * Asks the programs in turn, checks that all agree with the plain loop or else with the first, and
 * returns each contender's best time.
 * @type {(row: NativeRow, programs: Pick<Program, 'ask'>[]) => Promise<Record<string, number>>}
 */
export async function timeRow(row, programs) {
  /** @type {Record<string, number>} */
  const times = {};
  const tolerance = row.size ? TOLERANCES.operation : TOLERANCES.algorithm;
  let expected;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const program of programs) {
      const answer = await program.ask(row);
      for (const [who, { time, samples }] of Object.entries(answer)) {
        expected ??= answer.Loop?.samples ?? samples;
        checkClose(`${row.name}, ${who}`, samples, expected, tolerance, row.slack);
        times[who] = Math.min(time, times[who] ?? Infinity);
      }
    }
  }
  return times;
}
