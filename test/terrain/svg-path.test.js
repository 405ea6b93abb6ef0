import { readSvgPath } from 'carom/terrain';
import { expect, test } from 'vitest';
import { distanceToEdge, edgesOf, seeded, TRIALS } from '../reference-geometry.js';
import { ringsOf } from './ground.js';
import { areaOfRegions } from './measure.js';

const areaOf = (d, options) => areaOfRegions(readSvgPath(d, { tolerance: 1e-4, ...options }));

test.each([
  ['absolute lines', 'M10 10L40 10L40 30L10 30Z', 600],
  ["Inkscape's implicit relative lines", 'm 10,10 30,0 0,20 -30,0 z', 600],
  ["Figma's H and V", 'M10 10H40V30H10V10Z', 600],
  ["Illustrator's wrapped lines", '\ufeffM10,10h30\r\n\tv20H10V10z', 600],
  ['compact numbers', 'M.5.5l1e1-.5.5 2-1.05E+1.5z', 20.625],
  ['an open subpath', 'M0 0h4v3', 6],
  ['a relative move after a close', 'm5 5h2v2h-2zm1 0h2v2h-2z', 6],
  ['a line after a close', 'M5 5h2v2zh-2v-2z', 4],
  ['a parabola', 'M0 0Q3 6 6 0z', 12],
  ['a reflected parabola', 'M0 0q3 6 6 0t6 0z', 24],
  ['a cubic', 'M0 0C0 5 4 5 4 0z', 12],
  ['a reflected cubic', 'M0 0c0 5 4 5 4 0s4-5 4 0z', 24],
  ['a loop of one cubic', 'M0 0C4 0 0 5 0 0z', 3],
  ['a circle with packed flags', 'M-2 0a2 2 0 104 0 2 2 0 10-4 0z', 4 * Math.PI],
  ['a circle of one arc', 'M0 2a2 2 0 1 1 .0001 0z', 4 * Math.PI],
  ['radii that are too small', 'M0 0A1 2 0 0 1 4 0z', 4 * Math.PI],
  ['arcs with no radius or no length', 'M0 0A0 2 0 0 1 4 0a1 1 0 0 0 0 0v3z', 6],
  ['an outline that crosses itself', 'M0 0L4 4V0L0 4z', 8],
  ['nothing', ' ', 0],
  ['a line alone', 'M0 0L5 5', 0],
])('reads %s', (_, d, area) => {
  expect(areaOf(d)).toBeCloseTo(area, 2);
});

test('gives corners back as they were written', () => {
  const [{ outline }] = readSvgPath('M0.1 0.2L700.3 0.7L3.3 9.9z');
  expect(outline.map(String).sort()).toEqual(['0.1,0.2', '3.3,9.9', '700.3,0.7']);
});

test('makes holes by the fill rule', () => {
  const [alike, opposed] = ['M0 0h9v9H0zM3 3h3v3H3z', 'M0 0h9v9H0zM3 3v3h3V3z'];
  expect([areaOf(alike), areaOf(alike, { fillRule: 'evenodd' }), areaOf(opposed)]).toEqual([81, 72, 72]);
  expect(readSvgPath(opposed).map(({ holes }) => holes.length)).toEqual([1]);
});

test('follows the curves of an icon as closely, for its size, as those of a map', () => {
  for (const r of [0.01, 1, 5000]) {
    const area = areaOfRegions(readSvgPath(`M0 0a${r} ${r} 0 0 0 ${2 * r} 0z`));
    expect(area / (r * r)).toBeCloseTo(Math.PI / 2, 2);
  }
});

test.each(Array.from({ length: 20 * TRIALS }, (_, i) => i + 1))(
  'keeps within the tolerance of an arc, seed %i',
  (seed) => {
    const random = seeded(seed);
    const [a, b, tilt, start] = [
      random.between(5, 90),
      random.between(5, 90),
      random.between(-7, 7),
      random.between(0, 7),
    ];
    const sweep = random.pick([1, -1]) * random.between(0.5, 6);
    const at = (share) => {
      const [x, y] = [a * Math.cos(start + share * sweep), b * Math.sin(start + share * sweep)];
      return [30 + x * Math.cos(tilt) - y * Math.sin(tilt), x * Math.sin(tilt) + y * Math.cos(tilt) - 70];
    };
    const flags = [+(Math.abs(sweep) > Math.PI), +(sweep > 0)];
    const d = `M${at(0)}A${[a, b, (tilt * 180) / Math.PI, ...flags, ...at(1)]}L30,-70z`;
    const edges = ringsOf(readSvgPath(d, { tolerance: 0.05 })).flatMap(edgesOf);
    const gaps = Array.from({ length: 101 }, (_, i) =>
      Math.min(...edges.map((edge) => distanceToEdge(at(i / 100), edge))),
    );
    expect(Math.max(...gaps)).toBeLessThan(0.05);
    expect(areaOf(d) / ((a * b * Math.abs(sweep)) / 2)).toBeCloseTo(1, 3);
  },
);

const random = seeded(1);
const scribble = `M${Array.from({ length: 2000 }, () => random.between(0, 999).toFixed(2))}`;

test.each([
  [/d must be the text of a path's d attribute/, null],
  [/d must be the text of a path's d attribute/, '<path d="M0 0h1v1z"/>'],
  [/not an SVG path: .* at index 7/, 'M0 0L5 x'],
  [/starts with M or m/, 'L1 1'],
  [/Unexpected character "R"/, 'M0 0R1 1 2 0'],
  [/Each number of d must be/, 'M0 0L1e999 1 5 5'],
  [/Each number of d must be/, 'M0 0A1e999 1 0 1 1 5 5'],
  [/d.length must be at most 2000000/, 'M0 0'.repeat(500_001)],
  [/at most 250000 corners. Raise tolerance/, 'M0 0a900 900 0 1 1 1 0', { tolerance: 1e-9 }],
  [/cross at no more than 50000 places/, scribble],
  [/fillRule must be one of/, 'M0 0', { fillRule: 'odd' }],
])('refuses: %s', (message, d, options) => {
  expect(() => readSvgPath(d, options)).toThrow(message);
});
