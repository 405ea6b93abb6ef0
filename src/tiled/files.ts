// Finds, reads and parses the files of a map.
import { describe } from '../math/checks.js';
import { failAt, type Fields, toFields, within } from './fields.js';
import { checkLimit, MAX_BYTES, MAX_FILES } from './limits.js';
import { parseXml } from './xml.js';

/** What `read` may give: text, bytes, a `Response`, a `Blob`, or JSON that is already parsed. */
export type FileContent = string | ArrayBuffer | ArrayBufferView | Response | Blob | object;

/** Gives the content of the file at `path`. Nothing means that there is no such file. */
export type Reader<Path> = (path: Path) => FileContent | undefined | PromiseLike<FileContent | undefined>;

/** The start of an absolute path: a scheme and a host, a drive, a network share or a slash. */
const ROOT = /^([a-z][a-z\d+.-]+:\/\/[^/]*\/?|[a-z]:\/|\/\/[^/]+\/|\/)/i;

const SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;

/** The files of one map. */
export class Files {
  /** The map's own path. */
  readonly path: string;
  private readonly read: Reader<string>;
  private readonly areUrls: boolean;
  private count = 0;
  private bytes = 0;

  constructor(path: string | URL, read: Reader<never> | undefined) {
    const readAny = (read ?? fetchFile) as Reader<string | URL>;
    this.path = String(path).replaceAll('\\', '/');
    this.read = (file) => readAny(path instanceof URL ? new URL(file, path) : file);
    this.areUrls = !read || SCHEME.test(this.path);
  }

  /** The path of the file that the file at `base` calls `name`. */
  resolve(base: string, name: string): string {
    let relative = name.replaceAll('\\', '/');
    if (this.areUrls && !SCHEME.test(relative)) {
      relative = relative.replace(/[%#?]/g, encodeURIComponent);
      base = base.split(/[#?]/)[0];
    }
    if (ROOT.test(relative)) return relative;
    const root = ROOT.exec(base)?.[0] ?? (base.startsWith('./') ? './' : '');
    const folders = base.slice(root.length).split('/').slice(0, -1);
    const parts: string[] = [];
    for (const part of [...folders, ...relative.split('/')]) {
      if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
      else if (part !== '.' && part !== '') parts.push(part);
    }
    return root + parts.join('/');
  }

  /** The file at `path`, in the form of Tiled's JSON, whichever format it is in. */
  async open(path: string): Promise<Fields> {
    checkLimit(this.count++, MAX_FILES, 'files');
    let content: unknown;
    try {
      content = await unwrap(await this.read(path));
    } catch (error) {
      failAt('the file cannot be read', error);
    }
    if (typeof content !== 'string' && !(content instanceof Uint8Array)) return toDocument(content);
    this.bytes += content.length;
    checkLimit(this.bytes, MAX_BYTES, 'bytes in the map and its files');
    return parse(typeof content === 'string' ? content : decode(content));
  }
}

async function fetchFile(path: string | URL): Promise<Response> {
  try {
    return await fetch(path);
  } catch (error) {
    failAt('fetch failed (to load from a disk, pass the option read)', error);
  }
}

/** Text, bytes or parsed JSON, from whatever holds them. The tests of type also hold across realms. */
async function unwrap(content: unknown): Promise<unknown> {
  if (content == null) throw new Error('there is no such file');
  const response = content as Partial<Response>;
  if (response.ok === false) throw new Error(`the server answered ${response.status}`);
  if (typeof response.arrayBuffer === 'function') return new Uint8Array(await response.arrayBuffer());
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  return Object.hasOwn(content, 'byteLength') || !('byteLength' in Object(content))
    ? content
    : new Uint8Array(content as ArrayBuffer);
}

/** Text in the encoding that its byte-order mark or its XML declaration names, or else in UTF-8. */
function decode(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  const declared = /^<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(start)?.[1] ?? 'utf-8';
  const encoding = start.startsWith('\xff\xfe')
    ? 'utf-16le'
    : start.startsWith('\xfe\xff')
      ? 'utf-16be'
      : declared;
  return within(`the file is not text in ${encoding.toUpperCase()}`, () =>
    new TextDecoder(encoding, { fatal: true }).decode(bytes),
  );
}

function parse(content: string): Fields {
  // This takes off a byte-order mark too.
  const text = content.trimStart();
  if (text === '') throw new Error('the file is empty');
  if (/^<(!doctype )?html/i.test(text)) throw new Error('the file is missing: a web page came in its place');
  if (text.startsWith('<')) return parseXml(text);
  if (!/^[[{]/.test(text)) throw new Error(`the file is neither XML nor JSON: it begins ${describe(text)}`);
  return toDocument(within('the JSON is damaged', () => JSON.parse(text)));
}

/** The only files that are lists are those of exported classes. */
function toDocument(json: unknown): Fields {
  return Array.isArray(json) ? { propertyTypes: json } : toFields(json, 'the file');
}

/** Throws unless `file` is of this type. Old JSON files do not say, so they are known by a `field`. */
export function checkFileType(file: Fields, type: string, field: string): Fields {
  if (file.type === type || (file.type === undefined && field in file)) return file;
  const actual = typeof file.type === 'string' ? `, but a ${file.type}` : '';
  throw new Error(`the file is not a Tiled ${type}${actual}`);
}
