import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const BARE = 'World, Circle, Rectangle';

/** Each feature's exports, the source files that are its own, and the other features that it brings. */
const FEATURES = {
  joints: { names: 'createJoint, listJoints', files: /api\/joints\/|joints\/lifecycle|joint-options/ },
  characters: { names: 'CharacterController, listCharacters', files: /character[/-]/ },
  queries: {
    names: `castRay, castRayAll, castRays, traceRay, sweepShape, hasLineOfSight, visibilityPolygon,
      findNearest, queryPoint, queryAABB, queryShape`,
    files: /world-queries|ray-batch|visibility\/|trace-ray|query\/nearest/,
  },
  raycasters: { names: 'createRaycaster, listRaycasters', files: /api\/raycaster/ },
  zones: { names: 'enableFluids, getOverlaps', files: /zones/ },
  explosions: { names: 'explode', files: /explode/ },
  checkpoints: {
    names: 'checkpoint, restoreCheckpoint, speculate',
    files: /checkpoint|store-history|record-copy|speculate/,
  },
  snapshots: {
    names: 'snapshot, restore, hash',
    files: /snapshots\/(?!checkpoints|load-checkpoint|store-history|record-copy)|snapshot-keeper/,
    brings: ['joints', 'characters', 'raycasters', 'zones', 'checkpoints'],
  },
  predictions: { names: 'predict', files: /api\/predict|world-copy/ },
  splitting: { names: 'splitBody', files: /split-body|shapes\/split/ },
  'the fallback': { names: 'jsFallback', files: /kernel\/fallback/, more: ['instantiatePlainKernel'] },
  drawing: { names: 'debugDraw', files: /debug\// },
};

/**
 * The helpers that other features borrow. Splitting moves a body's joints, a character finds what it is inside, and
 * drawing and checkpoints list what a world has.
 */
const BORROWED = [
  ...['moveJoint', 'changeLink', 'wakeIfDynamic'],
  ...['listOverlaps', 'placedCopy', 'WITH_SENSORS'],
  ...['raycastersOf', 'charactersOf', 'relistColliders'],
];

/** The code of a program with these imports. Unless it is to be minified whole, it keeps its names. */
function bundle(names, minify = false) {
  const stdin = { contents: `export { ${names} } from './core.js';`, resolveDir: inProject('dist') };
  return buildSync({ stdin, bundle: true, minifySyntax: true, minify, format: 'esm', write: false })
    .outputFiles[0].text;
}

/** Every function, class and constant at the top of a source file. */
const declarations = readdirSync(inProject('src'), { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /^(math|shapes|\w+phase|query|dynamics|debug)\/.*\.ts$/.test(file))
  .filter((file) => !/assembly|generated/.test(file))
  .flatMap((file) => {
    const text = readFileSync(inProject(`src/${file}`), 'utf8');
    const found = text.matchAll(/^(?:export )?(?:abstract )?(?:function|class|const) (?!enum )(\w+)/gm);
    return [...new Set(Array.from(found, ([, name]) => name))].map((name) => ({ file, name }));
  });

/** The names that a bundle with these features declares at its top level. */
function namesWith(features) {
  const lines = bundle([BARE, ...features.map(({ names }) => names)].join()).match(/^\S.*/gm);
  return new Set(lines.join('\n').match(/(?<=^function |^var |, )\w+(?=\(| = )/gm));
}

/** Those of `held` that are a feature's. A name that two files declare tells nothing, and is left out. */
function findIn(held, { files, more = [] }) {
  const isUnique = (name) => declarations.filter((other) => other.name === name).length === 1;
  const own = declarations.filter(({ file, name }) => held.has(name) && files.test(file) && isUnique(name));
  return [...own.map(({ name }) => name), ...more.filter((name) => held.has(name))];
}

test('a world, a circle and a rectangle come to at most 80 kB gzipped', () => {
  expect(gzipSync(bundle(BARE, true), { level: 9 }).length).toBeLessThanOrEqual(80_000);
});

test('they hold no feature, and not the search that features share', () => {
  const held = namesWith([]);
  const search = { files: /^query\/|index-search|collider-candidates/ };
  expect([search, ...Object.values(FEATURES)].flatMap((feature) => findIn(held, feature))).toEqual([]);
});

describe('a bundle holds a feature only if it imports it, or one that brings it', () => {
  const whole = namesWith(Object.values(FEATURES));

  test.each(Object.entries(FEATURES))('%s', (name, feature) => {
    const others = Object.values(FEATURES).filter(
      (other) => other !== feature && !other.brings?.includes(name),
    );
    const ownIn = (held) => findIn(held, feature).filter((found) => !BORROWED.includes(found));
    expect(ownIn(namesWith(others))).toEqual([]);
    expect(ownIn(whole).length).toBeGreaterThan(1);
  });
});
