export type * from './types/arrays.js';
export type * from './types/fuse.js';
export type * from './types/options.js';
export type * from './types/signatures.js';
export type { Operand, Traced } from './types/inference.js';
