import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path('.'),
  base: './',
  resolve: { alias: { carom: path('../dist/index.js') } },
  server: { host: '127.0.0.1' },
  build: { outDir: path('../build/playground'), emptyOutDir: true },
});
