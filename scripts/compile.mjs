// Compiles src once, in memory, for all the bundles of a build. The hot code needs the real compiler:
// it inlines `const enum` offsets across files and leaves `const` as it is, which lets V8 fold constants.
import path from 'node:path';
import { transform } from 'esbuild';
import { ts } from './typescript.mjs';

/**
 * Compiles the project of tsconfig.json and returns a Rollup plugin that serves the results: src/a.ts as
 * src/a.js and, unless `quick`, src/a.d.ts. Throws on a type error, unless `quick`.
 */
export function compile({ quick }) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const overrides = quick ? { noCheck: true, noLib: true, lib: undefined } : { declaration: true };
  const program = ts.createProgram(fileNames, { ...options, ...overrides, noEmit: false, sourceMap: true });

  const files = new Map();
  const emitted = program.emit(undefined, (name, text) => files.set(path.resolve(name), text));
  const errors = quick
    ? program.getSyntacticDiagnostics()
    : [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics(), ...emitted.diagnostics];
  if (errors.length > 0) {
    const report = ts.formatDiagnostics(errors, ts.createCompilerHost(options));
    throw Object.assign(new Error(`TypeScript found errors:\n${report}`), { stack: '' });
  }

  const printed = new Map();
  return {
    name: 'compiled-typescript',
    api: { program },
    resolveId(source, importer) {
      if (importer && !source.startsWith('.')) return null;
      const file = path.resolve(importer ? path.dirname(importer) : '', source);
      const id = importer?.endsWith('.d.ts') ? file.replace(/\.js$/, '.d.ts') : file;
      return files.has(id) ? id : null;
    },
    load(id) {
      if (!files.has(id)) return null;
      // The generated kernel is not in the package, so each of its lines leads to the top of kernel.ts.
      const map = id.endsWith('.generated.js')
        ? { sources: ['kernel.ts'], names: [], mappings: 'AAAA;'.repeat(files.get(id).split('\n').length) }
        : files.get(`${id}.map`);
      return { code: files.get(id), map };
    },
    // Comments would slow every import. TypeScript's `removeComments` would take the `@__PURE__` ones too.
    async transform(code, id) {
      if (!files.has(id) || !id.endsWith('.js')) return null;
      if (!printed.has(id))
        printed.set(id, await transform(code, { sourcemap: true, sourcesContent: false }));
      return printed.get(id);
    },
  };
}
