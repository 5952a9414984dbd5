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
