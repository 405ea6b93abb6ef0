import { defineConfig } from 'vite';
import { site } from './site/plugin.js';
import { inProject } from './site/project.js';

export default defineConfig({
  root: inProject('playground'),
  base: './',
  appType: 'mpa',
  plugins: [site()],
  resolve: {
    alias: [
      { find: /^carom$/, replacement: inProject('dist/index.js') },
      { find: /^carom\/(\w+)$/, replacement: inProject('dist/$1.js') },
    ],
  },
  server: { host: '127.0.0.1' },
  build: {
    outDir: inProject('build/playground'),
    emptyOutDir: true,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: [inProject('playground/index.html'), inProject('playground/play/index.html')],
    },
  },
});
