import { compile } from './scripts/compile.mjs';

/** Warnings such as an unresolved import mean a broken package. Classes may refer to each other in a cycle. */
function onwarn(warning) {
  if (!['CIRCULAR_DEPENDENCY', 'UNUSED_EXTERNAL_IMPORT'].includes(warning.code))
    throw new Error(warning.message);
}

/** `rollup -c --configQuick` builds the ES module alone, and checks no types. */
export default async function configure({ configQuick: quick = false }) {
  const compiled = compile({ quick });
  const library = { input: 'src/index.js', external: [/^gl-matrix/], plugins: [compiled], onwarn };
  const esm = { file: 'dist/index.js', format: 'es' };
  if (quick) return { ...library, output: esm };

  const { nodeResolve } = await import('@rollup/plugin-node-resolve');
  const { dts } = await import('rollup-plugin-dts');
  const { transform } = await import('esbuild');
  const minify = {
    name: 'minify',
    renderChunk: async (code) => (await transform(code, { minify: true })).code,
  };
  return [
    { ...library, output: [esm, { file: 'dist/index.cjs', format: 'cjs' }] },
    {
      ...library,
      input: 'src/index.d.ts',
      plugins: [compiled, dts()],
      output: [{ file: 'dist/index.d.ts' }, { file: 'dist/index.d.cts' }],
    },
    {
      ...library,
      external: [],
      plugins: [compiled, nodeResolve(), minify],
      output: { file: 'dist/carom.min.js', format: 'iife', name: 'carom' },
    },
  ];
}
