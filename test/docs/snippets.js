// `npm run test:docs [pages]`: type-checks and runs each ```js block of the manual against the built package.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

const root = resolve(import.meta.dirname, '../..');
// Inside the package, 'carom' resolves through its exports, as it does for a user.
const folder = join(root, 'build/snippets');

/** Writes each program of a page to a file, padded so that errors have the page's line numbers. */
function extractPrograms(page) {
  const text = readFileSync(resolve(root, page), 'utf8');
  return [...text.matchAll(/^( *)```(?:js|javascript)\r?\n(.*?)^\1```/gms)].map(({ index, 2: code }) => {
    const line = text.slice(0, index).split('\n').length;
    const file = join(folder, `${basename(page, '.md')}-${line}.js`);
    writeFileSync(file, '\n'.repeat(line) + code);
    return { name: `${page}:${line}`, file };
  });
}

function listPages() {
  const isPage = (name) => name.endsWith('.md');
  const manual = readdirSync(join(root, 'docs')).map((name) => `docs/${name}`);
  return [...readdirSync(root).filter((name) => name === 'README.md'), ...manual.filter(isPage)];
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const chosen = process.argv.slice(2);
const programs = (chosen.length > 0 ? chosen : listPages()).flatMap(extractPrograms);

const options = {
  allowJs: true,
  checkJs: true,
  noEmit: true,
  strict: true,
  // The programs are JavaScript, so their parameters carry no types.
  noImplicitAny: false,
  useUnknownInCatchVariables: false,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  types: ['node'],
};
const compiled = ts.createProgram(
  programs.map(({ file }) => file),
  options,
);

test('the pages have programs', () => assert.ok(programs.length > 0));

for (const { name, file } of programs) {
  test(`${name} type-checks and runs`, () => {
    const errors = ts.getPreEmitDiagnostics(compiled, compiled.getSourceFile(file));
    if (errors.length > 0) assert.fail(ts.formatDiagnostics(errors, ts.createCompilerHost(options)));
    const { status, stderr, error } = spawnSync(process.execPath, [file], {
      cwd: folder,
      encoding: 'utf8',
      timeout: 60_000,
    });
    if (status !== 0) assert.fail(error?.message ?? stderr);
  });
}
