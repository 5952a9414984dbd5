// Times contenders against each other. It uses nothing from Node, so browsers run it too.

/**
 * @typedef {object} Effort
 * @property {number} warmMs How long each contender runs first, so that the JIT is done with it.
 * @property {number} batchMs How long a batch of calls lasts.
 * @property {number} rounds How many batches each contender gets.
 * @property {number} [maxMs] A contender that has had this long gets no more batches.
 */

/** @type {Effort} */
export const CAREFUL = { warmMs: 40, batchMs: 6, rounds: 9, maxMs: 300 };

/** @type {Effort} */
export const QUICK = { warmMs: 20, batchMs: 3, rounds: 5, maxMs: 60 };

/** @type {(run: () => unknown, calls: number) => number} */
function timeBatch(run, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; call++) run();
  return performance.now() - start;
}

/**
 * Warms a contender up, and returns how many calls fill a batch.
 * @type {(run: () => unknown, effort: Effort) => number}
 */
function calibrate(run, { warmMs, batchMs }) {
  let calls = 1;
  for (let spent = 0; ;) {
    const elapsed = timeBatch(run, calls);
    spent += elapsed;
    if (elapsed < batchMs) calls *= 2;
    else if (spent >= warmMs) return Math.ceil((calls * batchMs) / elapsed);
  }
}

/**
 * The nanoseconds that a call of each contender takes. They take turns, so a slow spell of the
 * machine hits them all, and each keeps its best batch, since noise only ever adds time.
 *
 * @param {Record<string, () => unknown>} contenders
 * @param {Effort} [effort]
 * @returns {Record<string, number>}
 */
export function race(contenders, effort = CAREFUL) {
  const entries = Object.entries(contenders).map(([name, run]) => {
    return { name, run, calls: calibrate(run, effort), best: Infinity, spent: 0 };
  });
  for (let round = 0; round < effort.rounds; round++) {
    for (const entry of entries) {
      if (entry.spent > (effort.maxMs ?? Infinity)) continue;
      const elapsed = timeBatch(entry.run, entry.calls);
      entry.spent += elapsed;
      entry.best = Math.min(entry.best, (elapsed * 1e6) / entry.calls);
      // A stall during calibration would otherwise leave the batches too short.
      if (elapsed < effort.batchMs / 2) entry.calls *= 2;
    }
  }
  return Object.fromEntries(entries.map(({ name, best }) => [name, best]));
}
