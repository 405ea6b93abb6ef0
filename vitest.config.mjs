import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// Tests import the built package, as users do. Loading it natively also keeps the step at full speed.
export default defineConfig({
  resolve: {
    alias: [{ find: /^carom$/, replacement: fileURLToPath(new URL('dist/index.js', import.meta.url)) }],
  },
  test: {
    include: ['test/**/*.test.{ts,js}'],
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    testTimeout: 60_000,
  },
});
