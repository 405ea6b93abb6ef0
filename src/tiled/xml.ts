// Turns Tiled's XML into the form of its JSON, so that one reader serves both. Values stay text.
import { type XMLMetaData, XMLParser } from 'fast-xml-parser';
import { type Fields, within } from './fields.js';
import { checkLimit, MAX_DEPTH, MAX_ELEMENTS, MAX_MARKUP } from './limits.js';
import { checkEndTag, checkStartTag } from './xml-tags.js';

interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

/** A node as the parser gives it: its content under its name, and its attributes under `:@`. */
type ParsedNode = Record<string | symbol, unknown>;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** Tile data can be megabytes long, and the parser is far faster at passing over it than at reading it. */
const RAW_TAGS = ['data', 'chunk'];

/** A map, tileset, template or list of object types. */
export function parseXml(text: string): Fields {
  if (/<!DOCTYPE[^<>[]*\[/.test(text))
    throw new Error('the XML declares entities or other rules of its own, which Tiled never writes');
  checkMarkup(text, 'data');
  const [root, second] = within('the XML is damaged', () => parseElements(text, 'data'));
  if (!root) throw new Error('the XML has no elements');
  if (second) throw new Error(`the XML is damaged: <${second.tag}> follows the end of <${root.tag}>`);
  const type = root.tag;
  if (type === 'map') return { ...toLayer(root), type, tilesets: all(root, 'tileset').map(toTileset) };
  if (type === 'tileset') return { ...toTileset(root), type };
  if (type === 'template')
    return { type, tileset: first(root, 'tileset', toTileset), object: first(root, 'object', toObject) };
  if (type === 'objecttypes') return { propertyTypes: all(root, 'objecttype').map(toObjectType) };
  return { type: `<${type}>` };
}

/** The parser is slow, so what it must read is measured first: all but the content of each `rawTag`. */
function checkMarkup(text: string, rawTag: string): void {
  const markup = text.replace(
    new RegExp(`<${rawTag}\\b[^<>]*(?<!/)>[^]*?(</${rawTag}\\s*>|$)`, 'g'),
    '<raw/>',
  );
  checkLimit(markup.length, MAX_MARKUP, 'characters of XML apart from tile data');
  const opening = /<[^/]/g;
  for (let count = 1; opening.test(markup); count++) checkLimit(count, MAX_ELEMENTS, 'XML elements');
}

function parseElements(text: string, rawTag: string): Element[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    cdataPropName: '#cdata',
    jPath: false,
    captureMetaData: true,
    stopNodes: [`..${rawTag}`],
    // Groups nest, and in the deepest of them each class of a property takes two levels.
    maxNestedTags: 4 * MAX_DEPTH,
  });
  return toElement('', {}, parser.parse(text) as ParsedNode[], text).children;
}

function toElement(
  tag: string,
  attributes: Record<string, string>,
  content: ParsedNode[],
  source: string,
): Element {
  const element: Element = { tag, attributes, children: [], text: '' };
  for (const key in attributes) attributes[key] = unescape(attributes[key]);
  for (const node of content) {
    const name = Object.keys(node).find((key) => key !== ':@') as string;
    const value = node[name];
    if (name === '#text') element.text += RAW_TAGS.includes(tag) ? value : unescape(value as string);
    else if (name === '#cdata') element.text += (value as ParsedNode[])[0]['#text'] as string;
    else {
      const own = { ...(node[':@'] as object) };
      const span = node[XMLParser.getMetaDataSymbol() as symbol] as XMLMetaData;
      const tagEnd = checkStartTag(source, span, Object.keys(own).length);
      element.children.push(toElement(name, own, value as ParsedNode[], source));
      if (source[tagEnd - 2] !== '/') checkEndTag(source, span, name);
    }
  }
  return element;
}

/** Replaces XML's own five entities and numbered characters, in one pass. No other entity is expanded. */
function unescape(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (_, name, code) =>
    name ? ENTITIES[name] : String.fromCodePoint(Number(`0${code}`)),
  );
}

function all(parent: Element, tag: string): Element[] {
  return parent.children.filter((child) => child.tag === tag);
}

function first<T>(parent: Element, tag: string, convert: (element: Element) => T): T | undefined {
  const child = parent.children.find((each) => each.tag === tag);
  return child && convert(child);
}

function withProperties(element: Element): Fields {
  return { ...element.attributes, properties: toProperties(element) };
}

function toProperties(owner: Element): Fields[] {
  return all(owner, 'properties').flatMap((list) => all(list, 'property').map(toProperty));
}

/** The members of a class keep their types, which JSON does not record, under `members`. */
function toProperty(element: Element): Fields {
  const { attributes, text } = element;
  if (attributes.type === 'class') return { ...attributes, members: toProperties(element) };
  if (attributes.type === 'list') return { ...attributes, value: all(element, 'item').map(toProperty) };
  return { value: text || undefined, ...attributes };
}

function toObjectType(element: Element): Fields {
  const members = all(element, 'property').map(({ attributes }) => ({
    ...attributes,
    value: attributes.default,
  }));
  return { ...element.attributes, members };
}

function toImage({ attributes }: Element): Fields {
  const { source = '', width, height, trans } = attributes;
  return { image: source, imagewidth: width, imageheight: height, transparentcolor: trans };
}

function toTileset(element: Element): Fields {
  const tiles = all(element, 'tile').map((tile) => ({
    ...withProperties(tile),
    ...first(tile, 'image', toImage),
    objectgroup: first(tile, 'objectgroup', toLayer),
    animation: first(tile, 'animation', (list) => all(list, 'frame').map(withProperties)),
  }));
  return {
    ...withProperties(element),
    ...first(element, 'image', toImage),
    tileoffset: first(element, 'tileoffset', withProperties),
    grid: first(element, 'grid', withProperties),
    tiles,
  };
}

function toLayer(element: Element): Fields {
  return {
    ...withProperties(element),
    ...first(element, 'data', toData),
    ...first(element, 'image', toImage),
    type: LAYER_TYPES.get(element.tag),
    objects: all(element, 'object').map(toObject),
    layers: element.children.filter(({ tag }) => LAYER_TYPES.has(tag)).map(toLayer),
  };
}

function toData({ attributes, text }: Element): Fields {
  const { encoding = 'xml', compression } = attributes;
  if (!text.includes('<chunk')) return { encoding, compression, data: stripMarkup(text) };
  checkMarkup(text, 'chunk');
  const [list] = within('the XML is damaged: in <data>', () =>
    parseElements(`<data>${text}</data>`, 'chunk'),
  );
  const chunks = all(list, 'chunk').map((chunk) => ({ ...chunk.attributes, data: stripMarkup(chunk.text) }));
  return { encoding, compression, chunks };
}

/** Takes comments, CDATA marks and escapes out of raw tile data. */
function stripMarkup(text: string): string {
  return unescape(text.replace(/<!--[^]*?(-->|$)|<!\[CDATA\[|\]\]>/g, ''));
}

function toObject(element: Element): Fields {
  const object: Record<string, unknown> = withProperties(element);
  for (const child of element.children) {
    const { tag } = child;
    if (tag === 'polygon' || tag === 'polyline') object[tag] = toPoints(child.attributes.points ?? '');
    else if (tag === 'text') object.text = { ...child.attributes, text: child.text };
    else if (['ellipse', 'capsule', 'point'].includes(tag)) object[tag] = true;
  }
  return object;
}

function toPoints(text: string): Fields[] {
  const pairs = text.split(/\s+/, MAX_ELEMENTS + 2).filter(Boolean);
  return pairs.map((pair) => {
    const [x, ...y] = pair.split(',');
    return { x, y: y.join() };
  });
}
