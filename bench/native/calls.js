// Counts the instructions of small C calls with callgrind, their tensors' constructors included.
// Set CC for another compiler, and delete build/bench-calls when you change it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { markdownTable } from '../support/format.js';
import { build } from './programs.js';

const REPEATS = 1000;

const path = build('bench-calls', 'lanewise_calls', 'LANEWISE_BENCHMARK_PEERS=OFF');

/**
 * Runs the program under callgrind, which may offer it fewer instruction sets than the machine has.
 * @type {(...args: number[]) => { lines: string[], instructions: number }}
 */
function profile(...args) {
  const file = `${path}.callgrind`;
  const options = ['--quiet', '--tool=callgrind', `--callgrind-out-file=${file}`];
  const output = execFileSync('valgrind', [...options, path, ...args.map(String)], {
    encoding: 'utf8',
  });
  const total = /^totals: (\d+)$/m.exec(readFileSync(file, 'utf8'));
  if (!total) throw new Error(`${file} has no total`);
  return { lines: output.trim().split('\n'), instructions: Number(total[1]) };
}

/**
 * The difference between two runs leaves out the program's start and the first call's set-up.
 * @param {number} index
 */
const count = (index) =>
  (profile(index, 2 * REPEATS).instructions - profile(index, REPEATS).instructions) / REPEATS;

const [backend, ...names] = profile().lines;
const rows = names.map((name, index) => [name, Math.round(count(index)).toLocaleString('en-US')]);
console.log(`Instructions for each call on ${backend}, with the loop that repeats it:\n`);
console.log(markdownTable(['Call', 'Instructions'], rows));
