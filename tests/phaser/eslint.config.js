// For the runtime, and the scripts of the pages that the studio writes.
// `npm run lint` runs it from the repository's root.
import js from '@eslint/js';
import globals from 'globals';

export default [js.configs.recommended, { languageOptions: { globals: globals.browser } }];
