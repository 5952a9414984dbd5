// Fuzzes emitted loops against the block runner: npm run fuzz:loops -- [--seconds 60] [--seed N]
// Each case has the seed after that of the one before.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { fuzzLoops } from './loops.js';

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '60' },
    seed: { type: 'string', default: String(randomInt(2 ** 30)) },
  },
});
const [seconds, first] = [values.seconds, values.seed].map(Number);
if (!(seconds >= 0) || !Number.isInteger(first)) {
  throw new RangeError('--seconds takes a number from 0 up, and --seed a whole number');
}

console.log(`Fuzzing for ${seconds} s, from seed ${first}`);
const end = Date.now() + 1000 * seconds;
let [cases, looped, loops] = [0, 0, 0];
do {
  const counts = fuzzLoops(first + cases++);
  looped += counts.every((count) => count > 0);
  loops += counts.reduce((sum, count) => sum + count);
} while (Date.now() < end);
console.log(
  `${cases} programs agreed. ${looped} had loops on both variants, ${loops} loops in all.`,
);
