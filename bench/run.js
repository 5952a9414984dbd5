// Lanewise against good plain loops.
//
//   npm run bench -- [--browser COMMAND] [--backend NAME] [--filter REGEX] [--quick]
//                    [--json FILE]
import { parseArgs } from 'node:util';
import { runInBrowser } from './support/browser.js';
import { COMMON_OPTIONS, cpuModel, nodeVersion, writeJson } from './support/command.js';
import { bandwidthTable, runSuite, speedTable } from './workloads/suite.js';

const { values } = parseArgs({ options: { ...COMMON_OPTIONS, browser: { type: 'string' } } });
const results = values.browser
  ? await runInBrowser(values.browser, values)
  : { runtime: nodeVersion(), ...runSuite(values) };

console.log(`${results.runtime}, ${results.backend}, ${cpuModel()}\n`);
console.log(`${speedTable(results.rows)}\n\n${bandwidthTable(results)}`);
writeJson(values.json, { cpu: cpuModel(), ...results });
