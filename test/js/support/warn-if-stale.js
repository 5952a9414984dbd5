// sources.test.js fails on stale WebAssembly. Importing this tells whoever runs other tests without it.
import { staleness } from '../../../tools/wasm/sources.js';
import { ROOT } from './process.js';

const message = staleness(ROOT);
if (message) process.emitWarning(message);
