import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig([
  globalIgnores(['build/', 'bindings/js/generated/']),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  {
    // The package runs in an AudioWorklet, which has little beyond the language itself.
    files: ['bindings/**'],
    languageOptions: { globals: { WebAssembly: 'readonly' } },
  },
  { ignores: ['bindings/**', 'web/**'], languageOptions: { globals: globals.node } },
  {
    files: ['web/**', 'test/package/**', 'test/demo/**'],
    languageOptions: { globals: { ...globals.browser, ...globals.audioWorklet } },
  },
]);
