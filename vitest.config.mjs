import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const dist = fileURLToPath(new URL('dist/', import.meta.url));

// Tests import the built package, as users do. Loading it natively also keeps the step at full speed.
export default defineConfig({
  resolve: {
    alias: [
      { find: /^carom$/, replacement: `${dist}index.js` },
      { find: /^carom\/([\w-]+)$/, replacement: `${dist}$1.js` },
    ],
  },
  test: {
    include: ['test/**/*.test.{ts,js}'],
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
