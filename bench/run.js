// Lanewise against good plain loops.
//
//   npm run bench -- [--browser COMMAND] [--backend NAME] [--group NAME,...] [--filter REGEX]
//                    [--quick] [--json FILE]
//
// The groups are listed in workloads/suite.js.
import { parseArgs } from 'node:util';
import { runInBrowser } from './support/browser.js';
import { COMMON_OPTIONS, cpuModel, nodeVersion, writeJson } from './support/command.js';
import { sections } from './support/selection.js';
import { bandwidthTable, runSuite, speedTable } from './workloads/suite.js';

const { values } = parseArgs({ options: { ...COMMON_OPTIONS, browser: { type: 'string' } } });
const results = values.browser
  ? await runInBrowser(values.browser, values)
  : { runtime: nodeVersion(), ...runSuite(values) };

console.log(`${results.runtime}, ${results.backend}, ${cpuModel()}\n`);
console.log(sections(results.rows, speedTable));
if (results.bandwidth) console.log(`\n${bandwidthTable(results.rows, results.bandwidth)}`);
writeJson(values.json, { cpu: cpuModel(), ...results });
