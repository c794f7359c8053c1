// ESLint's recommended rules, for scripts that run in a page. scripts/lint installs what this needs.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'script', globals: globals.browser },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: ['scripts/**'], languageOptions: { sourceType: 'commonjs' } },
];
