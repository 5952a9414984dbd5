/**
 * Milliseconds a call, over enough calls to outlast `duration`, as browsers blur their clocks.
 * @template Result
 * @param {() => Result} work
 * @param {number} duration
 */
export function timed(work, duration) {
  const start = performance.now();
  let calls = 0;
  let elapsed;
  let result;
  do {
    const batch = 1 + (calls >> 2);
    for (let call = 1; call < batch; call++) work();
    result = work();
    calls += batch;
    elapsed = performance.now() - start;
  } while (elapsed < duration);
  return { time: elapsed / calls, result };
}

/** Long enough for the engine to optimise a contender, and for Lanewise to compile its loops. */
const WARM_UP_MILLISECONDS = 120;
const HEAT_MILLISECONDS = 30;

/**
 * Milliseconds a call for each contender. They take turns, and each keeps its best heat, since a
 * busy moment only adds time.
 * @type {(contenders: (() => unknown)[], rounds: number) => number[]}
 */
export function bestTimes(contenders, rounds) {
  for (const work of contenders) timed(work, WARM_UP_MILLISECONDS);
  const best = contenders.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    contenders.forEach((work, index) => {
      best[index] = Math.min(best[index], timed(work, HEAT_MILLISECONDS).time);
    });
  }
  return best;
}
