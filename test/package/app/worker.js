import * as lw from './by-path.js';
import { hashEveryBackend } from './golden.js';

postMessage(hashEveryBackend(lw, [lw.backend()]));
