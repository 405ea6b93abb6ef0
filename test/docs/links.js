// Part of `npm run test:docs`: each link of the manual leads to a file that the package ships, and to a heading of it.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';

const root = resolve(import.meta.dirname, '../..');
const [{ files }] = JSON.parse(execSync('npm pack --dry-run --json --ignore-scripts', { cwd: root }));
const shipped = files.map(({ path }) => path);

const parse = (page) => new MarkdownIt().parse(readFileSync(resolve(root, page), 'utf8'), {});

/** The ids that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  parse(page)
    .filter((_, i, tokens) => tokens[i - 1]?.type === 'heading_open')
    .map(({ children }) => children.map(({ content }) => content).join(''))
    .map((text) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? posix.join(page, '..', path) : page;
  return shipped.includes(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test('the package ships the manual', () => assert.ok(shipped.includes('docs/shapes.md')));

for (const page of shipped.filter((path) => path.endsWith('.md'))) {
  test(`the links of ${page} work in the package`, () => {
    const links = parse(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
      .filter((link) => !/^[a-z]+:/.test(link));
    assert.deepEqual(
      links.filter((link) => !leadsSomewhere(page, link)),
      [],
    );
  });
}
