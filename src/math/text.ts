// The bytes of a file, as text.

/** Whether a value is a buffer or a view of one, from any realm. */
export function isBytes(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return ArrayBuffer.isView(value) || Object.prototype.toString.call(value).endsWith('ArrayBuffer]');
}

/** Throws unless the bytes are UTF-8. A byte-order mark is dropped. */
export function decodeText(bytes: ArrayBuffer | ArrayBufferView): string {
  return new TextDecoder('utf-8', { fatal: true }).decode(bytes as Uint8Array);
}
