import * as lw from 'lanewise';
import { hashEveryBackend } from './golden.js';
import { report } from './report.js';

report(() => hashEveryBackend(lw, [lw.backend(), 'wasm']));
