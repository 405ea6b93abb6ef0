import { decodeText, isBytes } from '../../math/text.js';

/** The bytes or characters of one file. */
const MAX_LENGTH = 256 * 1024 * 1024;

/** What the text or the bytes of a JSON file hold. Any other value is taken as parsed already. */
export function parse(json: unknown, name: string): unknown {
  if (typeof json !== 'string' && !isBytes(json)) return json;
  const length = typeof json === 'string' ? json.length : json.byteLength;
  if (length > MAX_LENGTH) throw new RangeError(`${name} is ${length} long, and the limit is ${MAX_LENGTH}`);
  let text = '';
  try {
    text = typeof json === 'string' ? json.replace(/^\uFEFF/, '') : decodeText(json);
    return JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError(`${name} is not JSON in UTF-8: ${withLine((cause as Error).message, text)}`, {
      cause,
    });
  }
}

/** Some hosts give the line and the column of bad syntax, and some only its offset. */
function withLine(message: string, text: string): string {
  return message.replace(/at position (\d+)$/, (_, offset: string) => {
    const lines = text.slice(0, Number(offset)).split(/\r\n?|\n/);
    return `at line ${lines.length} column ${lines[lines.length - 1].length + 1}`;
  });
}
