// Times each back end at each setting of LANEWISE_UNROLL.
/** @import { NativeRow } from './rows.js' */
import { formatRatio, geometricMean, markdownTable } from '../support/format.js';
import { build, start, timeRow } from './programs.js';

const UNROLLS = [1, 2, 4, 8];

/** @type {(paths: string[], backend: string, rows: NativeRow[]) => Promise<Record<string, number>[]>} */
async function timeBackend(paths, backend, rows) {
  const programs = await Promise.all(paths.map((path) => start(path, [backend, 'Lanewise'])));
  const byUnroll = programs.map(({ ask }, at) => ({
    /** @param {NativeRow} row */
    ask: async (row) => ({ [UNROLLS[at]]: (await ask(row)).Lanewise }),
  }));
  const times = [];
  for (const row of rows) times.push(await timeRow(row, byUnroll));
  for (const program of programs) program.close();
  return times;
}

/** @type {(rows: NativeRow[], only?: string) => Promise<object>} */
export async function sweepUnroll(rows, only) {
  const paths = UNROLLS.map((unroll) =>
    build(
      `bench-unroll-${unroll}`,
      'lanewise_bench',
      `LANEWISE_UNROLL=${unroll}`,
      'LANEWISE_BENCHMARK_PEERS=OFF',
    ),
  );
  const probe = await start(paths[0], []);
  probe.close();
  const backends = [];
  for (const backend of only ? [only] : probe.greeting.slice(1)) {
    const times = await timeBackend(paths, backend, rows);
    const speedUps = UNROLLS.map((unroll) =>
      geometricMean(times.map((row) => row[1] / row[unroll])),
    );
    backends.push({
      backend,
      speedUps,
      rows: rows.map(({ name, size }, at) => ({ name, size, times: times[at] })),
    });
  }
  console.log(`Speed over no unrolling, as the geometric mean of ${rows.length} rows:\n`);
  const cells = backends.map(({ backend, speedUps }) => [backend, ...speedUps.map(formatRatio)]);
  console.log(markdownTable(['Back end', ...UNROLLS.map((unroll) => `Unroll ${unroll}`)], cells));
  return { backends };
}
