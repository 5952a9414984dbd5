// One case of the fuzzer: a random program, in emitted loops and by the block runner.
import * as lw from 'lanewise';
import { assertSameBits } from '../support/assertions.js';
import { withBackend } from '../support/backends.js';
import { SIMD_BACKENDS, byBlockRunner, countLoops } from '../support/compiles.js';
import { resetArenas, watch } from '../support/homes.js';
import { diceFor } from './dice.js';
import { drawLayouts } from './layouts.js';
import { drawProgram } from './programs.js';

const describe = (role) => (tensor, at) =>
  `${role} ${at}: ${tensor.data.constructor.name} ${JSON.stringify({ ...tensor, data: undefined })}`;

/** Returns how many loops each SIMD back end compiled. An error says how to repeat the case. */
export function fuzzLoops(seed) {
  const dice = diceFor(seed);
  const { fn, operands, outs, listing } = drawProgram(dice);
  const expected = outs.map((out) => ({ ...out, data: out.data.slice() }));
  let placed = { operands, outs };

  function checkInLoops() {
    resetArenas();
    placed = drawLayouts(dice, operands, outs);
    const checkUnharmed = watch(placed.operands, placed.outs);
    const count = countLoops(() => lw.fuse(fn).prepare(...placed.operands, { out: placed.outs })());
    placed.outs.forEach((out, result) => assertSameBits(out, expected[result], { result }));
    checkUnharmed();
    return count;
  }

  try {
    byBlockRunner(() => lw.fuse(fn)(...operands, { out: expected }));
    return SIMD_BACKENDS.map((name) => withBackend(name, checkInLoops));
  } catch (cause) {
    const tensors = [placed.operands.map(describe('operand')), placed.outs.map(describe('out'))];
    const heading = `To repeat: npm run fuzz:loops -- --seed ${seed} --seconds 0`;
    throw new Error([heading, ...listing, ...tensors.flat()].join('\n'), { cause });
  }
}
