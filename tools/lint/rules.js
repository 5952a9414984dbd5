// The root's eslint.config.js, kept beside the packages that it imports. Paths are from the root.
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The binding's folders. Each may import only from those before it. */
const STAGES = ['basics', 'machine', 'operands', 'compile', 'run', 'functions'];

const importsOfStages = STAGES.map((stage, index) => ({
  files: [`bindings/js/${stage}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^\\.\\./(?!(${['generated', ...STAGES.slice(0, index)].join('|')})/)`,
            message: `The stages are ${STAGES.join(', ')}, and each builds only on those before it.`,
          },
        ],
      },
    ],
  },
}));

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
  ...importsOfStages,
  { ignores: ['bindings/**', 'web/**'], languageOptions: { globals: globals.node } },
  {
    files: ['web/**', 'test/package/**', 'test/demo/**'],
    languageOptions: { globals: { ...globals.browser, ...globals.audioWorklet } },
  },
]);
