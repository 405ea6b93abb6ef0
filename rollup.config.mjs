import typescript from '@rollup/plugin-typescript';

export default {
  input: 'src/index.ts',
  external: ['gl-matrix'],
  plugins: [typescript()],
  output: [{ file: 'dist/index.js', format: 'es' }],
};
