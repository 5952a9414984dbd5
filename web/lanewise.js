// With a bundler, import 'lanewise' by name. Import maps don't reach Workers or worklets, so a page
// with no build step names the package's path once, here.
export * from '../bindings/js/generated/lanewise.js';
