// The snapshot format, read and written as docs/snapshot-format.md describes it, with none of the package's code.

const TYPES = { f64: Float64Array, f32: Float32Array, i32: Int32Array };
const HEADER = 24;

const roundUp = (size, unit) => Math.ceil(size / unit) * unit;

function stir(state, word) {
  const product = Math.imul(state ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Makes the checksum right, and returns the bytes. */
export function seal(bytes) {
  const view = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const lanes = [1, 2, 3, 4];
  for (let i = 4; 4 * i + 4 <= bytes.length; i++) lanes[i % 4] = stir(lanes[i % 4], view.readInt32LE(4 * i));
  view.writeInt32LE(lanes.reduce(stir, 0), 8);
  view.writeInt32LE(lanes.reduceRight(stir, 0), 12);
  return bytes;
}

/** Returns `{ table: { rows, columns: { name: typed array } } }`. */
export function unpack(bytes) {
  const view = Buffer.from(bytes);
  const tables = {};
  let at = HEADER;
  for (const [name, rows, columns] of JSON.parse(view.toString('latin1', view.readUInt32LE(20)))) {
    tables[name] = { rows, columns: {} };
    for (const [key, type, count] of columns) {
      const size = count * TYPES[type].BYTES_PER_ELEMENT;
      tables[name].columns[key] = new TYPES[type](Uint8Array.from(view.subarray(at, at + size)).buffer);
      at += roundUp(size, 8);
    }
  }
  return tables;
}

/** The inverse of `unpack`. */
export function pack(tables) {
  const chunks = [Buffer.alloc(HEADER)];
  const directory = Object.entries(tables).map(([name, { rows, columns }]) => {
    const entries = Object.entries(columns).map(([key, values]) => {
      chunks.push(Buffer.concat([Buffer.from(values.buffer)], roundUp(values.byteLength, 8)));
      return [key, Object.keys(TYPES).find((type) => values instanceof TYPES[type]), values.length];
    });
    return [name, rows, entries];
  });
  const data = Buffer.concat(chunks);
  const text = JSON.stringify(directory);
  const bytes = Buffer.alloc(roundUp(data.length + text.length, 16), ' ');
  data.copy(bytes);
  bytes.write(text, data.length);
  bytes.write('crom');
  bytes.writeUInt32LE(2, 4);
  bytes.writeUInt32LE(bytes.length, 16);
  bytes.writeUInt32LE(data.length, 20);
  return seal(new Uint8Array(bytes));
}
