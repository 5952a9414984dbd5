// For hosts that don't resolve package names.
export * from './node_modules/lanewise/bindings/js/generated/lanewise.js';
