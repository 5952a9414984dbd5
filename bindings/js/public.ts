// The root of the declarations. It is index.js plus the types, which JavaScript can't export.
export * from './index.js';
export type * from './types.js';
