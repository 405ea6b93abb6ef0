import { Circle, Rectangle, Segment } from 'carom';
import { toSVG } from 'carom/svg';
import { expect, test } from 'vitest';

/** The values of some attributes of the first element with a tag. */
function read(svg, tag, ...names) {
  const [element] = svg.match(new RegExp(`<${tag} [^>]*>`));
  return names.map((name) => element.match(new RegExp(` ${name}="([^"]*)"`))[1]).join(' ');
}

const view = { min: [0, 0], max: [10, 5] };
const disc = new Circle({ radius: 1, position: [2, 1] });

test('maps the view to pixels, with y up unless told otherwise', () => {
  const svg = toSVG([disc, new Segment({ from: [0, 0], to: [10, 5] })], { view, width: 100 });
  expect(read(svg, 'svg', 'width', 'height')).toBe('100 50');
  expect(read(svg, 'circle', 'cx', 'cy', 'r')).toBe('20 40 10');
  expect(read(svg, 'polyline', 'points')).toBe('0,50 100,0');
  expect(read(toSVG(disc, { view, height: 50, yDown: true }), 'circle', 'cx', 'cy', 'r')).toBe('20 10 10');
});

test('centres the view, unstretched, in a picture of other proportions', () => {
  expect(read(toSVG(disc, { view, width: 100, height: 100 }), 'circle', 'cx', 'cy', 'r')).toBe('20 65 10');
});

test('fits the picture to the shapes, as well far from the origin as at it', () => {
  const drawAt = (x) =>
    toSVG(new Set([new Rectangle({ width: 50, height: 100, position: [x, 0] })]).values());
  expect(read(drawAt(0), 'svg', 'width', 'height')).toBe('423 800');
  const corners = read(drawAt(0), 'polygon', 'points').split(' ').sort();
  expect(corners).toEqual(['22.82,22.64', '22.82,777.36', '400.18,22.64', '400.18,777.36']);
  expect(drawAt(1e8)).toBe(drawAt(0));
});

test('leaves out of the view what the filter leaves out of the picture', () => {
  const far = new Circle({ radius: 1, position: [1000, 0] });
  expect(toSVG([disc, far], { filter: (shape) => shape !== far })).toBe(toSVG(disc));
});

test('gives a blank picture of nothing', () => {
  expect(read(toSVG([]), 'svg', 'viewBox')).toBe('0 0 800 800');
});

test('keeps colours inside their attributes', () => {
  const svg = toSVG(disc, { colors: { awake: '"><b>' }, background: '&' });
  expect(read(svg, 'circle', 'stroke')).toBe('&#34;&#62;&#60;b&#62;');
  expect(read(svg, 'rect', 'fill')).toBe('&#38;');
});

test('writes no character that XML forbids', () => {
  const svg = toSVG(disc, { colors: { awake: 'a\0\x1b\ud800\uffff\u{1f600}' }, background: '\x08' });
  expect(read(svg, 'circle', 'stroke')).toBe('a\ufffd\ufffd\ufffd\ufffd\u{1f600}');
  expect(read(svg, 'rect', 'fill')).toBe('\ufffd');
});

test.each([
  [{ widht: 5 }, /unknown key 'widht'/],
  [{ width: 0 }, /width must be a positive number/],
  [{ view: { min: [0, 0], max: [1, 0] } }, /view.max must be above view.min/],
  [{ fillOpacity: 2 }, /fillOpacity must be a number from 0 to 1/],
  [{ background: 7 }, /background must be a CSS colour/],
])('refuses %j', (options, message) => {
  expect(() => toSVG(disc, options)).toThrow(message);
});
