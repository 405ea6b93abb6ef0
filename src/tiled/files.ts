// Finds, reads and parses the files of a map.
import { describe } from '../math/checks.js';
import { decodeText, isBytes } from '../math/text.js';
import { failAt, type Fields, toFields, within } from './fields.js';
import { checkLimit, MAX_BYTES, MAX_DEPTH, MAX_FILES } from './limits.js';
import { parseXml } from './xml.js';

/** What `read` may give: text, bytes, a `Response`, a `Blob`, or JSON that is already parsed. */
export type FileContent = string | ArrayBuffer | ArrayBufferView | Response | Blob | object;

/** Gives the content of the file at `path`. Nothing means that there is no such file. */
export type Reader<Path> = (path: Path) => FileContent | undefined | PromiseLike<FileContent | undefined>;

/** The start of a name that needs no base: a scheme, a drive, or the mark of a file that is built into Tiled. */
const ABSOLUTE = /^([a-z][a-z\d+.-]*:|:\/)/i;

const URL_START = /^[a-z][a-z\d+.-]+:\/\//i;

/** `new URL` needs an absolute base. So a relative path starts deep in folders of this name, which no real one has. */
const PARENT = '\0';

const escape = (path: string): string => path.replace(/[%#?\0]/g, encodeURIComponent);

/** The path that `reference` names, seen from the file at the path `base`. No character of either is changed. */
function join(base: string, reference: string): string {
  const start = base[0] === '/' ? base : `/${`${PARENT}/`.repeat(MAX_DEPTH)}${base}`;
  const { host, pathname } = new URL(escape(reference), new URL(escape(start), 'file:///'));
  const path = decodeURIComponent(pathname);
  const folders = path.split('/');
  const depth = folders.lastIndexOf(PARENT);
  if (depth < 0) return (host && `//${host}`) + path;
  // Each of those folders that has gone was left by a `../`.
  const ascent = '../'.repeat(MAX_DEPTH - depth);
  return (base.startsWith('./') ? './' : '') + ascent + folders.slice(depth + 1).join('/');
}

/** The files of one map. */
export class Files {
  /** The map's own path. */
  readonly path: string;
  private readonly read: Reader<string>;
  private readonly areUrls: boolean;
  /** Where each file that was redirected came from. */
  private readonly sources = new Map<string, string>();
  private count = 0;
  private bytes = 0;

  constructor(path: string | URL, read: Reader<never> | undefined) {
    const readAny = (read ?? fetchFile) as Reader<string | URL>;
    this.path = String(path).replaceAll('\\', '/');
    this.read = (file) => readAny(path instanceof URL ? new URL(file, path) : file);
    this.areUrls = !read || URL_START.test(this.path);
  }

  /** The path of the file that the file at `base` calls `name`. */
  resolve(base: string, name: string): string {
    const reference = name.replaceAll('\\', '/');
    if (ABSOLUTE.test(reference)) return reference;
    const source = this.sources.get(base) ?? base;
    if (URL_START.test(source)) return new URL(escape(reference), source).href;
    // A relative URL stays relative, since only `fetch` knows what it starts from.
    return this.areUrls ? join(source.split(/[?#]/)[0], escape(reference)) : join(source, reference);
  }

  /** The file at `path`, in the form of Tiled's JSON, whichever format it is in. */
  async open(path: string): Promise<Fields> {
    checkLimit(this.count++, MAX_FILES, 'files');
    let content: unknown;
    try {
      const file: unknown = await this.read(path);
      if (this.areUrls && file instanceof Response && file.redirected) this.sources.set(path, file.url);
      content = await unwrap(file);
    } catch (error) {
      failAt('the file cannot be read', error);
    }
    if (typeof content !== 'string' && !isBytes(content)) return toDocument(content);
    this.bytes += typeof content === 'string' ? content.length : content.byteLength;
    checkLimit(this.bytes, MAX_BYTES, 'bytes in the map and its files');
    const bytes = content;
    return parse(
      typeof bytes === 'string' ? bytes : within('the file is not text in UTF-8', () => decodeText(bytes)),
    );
  }
}

async function fetchFile(path: string | URL): Promise<Response> {
  try {
    return await fetch(path);
  } catch (error) {
    failAt('fetch failed (to load from a disk, pass the option read)', error);
  }
}

/** Text, bytes or parsed JSON, from whatever holds them. */
async function unwrap(content: unknown): Promise<unknown> {
  if (content == null) throw new Error('there is no such file');
  const response = content as Partial<Response>;
  if (response.ok === false) throw new Error(`the server answered ${response.status}`);
  if (typeof response.arrayBuffer === 'function') return response.arrayBuffer();
  return content;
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
