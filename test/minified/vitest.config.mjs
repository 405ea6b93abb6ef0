import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.mjs';

const script = fileURLToPath(new URL('carom.cjs', import.meta.url));

// The same tests, on the script-tag build. They show that it has shortened no name which a program or a file depends on.
export default defineConfig({
  resolve: {
    alias: [
      { find: /^(carom|carom\/canvas|carom\/svg|\.\/index\.js)$/, replacement: script },
      ...base.resolve.alias,
    ],
  },
  test: {
    ...base.test,
    // `carom/scene` and `carom/core` are not in the script, and work only with the real names.
    exclude: ['test/scene/**', 'test/core/**', 'test/dynamics/bodies/scale.test.js'],
    server: { deps: { external: [script], inline: [/\/dist\//] } },
  },
});
