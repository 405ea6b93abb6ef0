// A host that refuses memory on cue. It replaces the constructors, and `restore` puts them back.

const TYPED_ARRAYS = [Float64Array, Float32Array, Int32Array, Uint8Array];

/** Each kind of allocation, as the properties that hold its constructors. */
const HOLDERS = {
  wasm: [[WebAssembly, 'Memory']],
  instance: [[WebAssembly, 'Instance']],
  buffer: [[globalThis, 'ArrayBuffer']],
  array: TYPED_ARRAYS.map(({ prototype }) => [prototype, 'constructor']),
};

/** Asks `refuses(kind)` before each allocation of these kinds. Returns the function that ends that. */
export function rationMemory(kinds, refuses) {
  const replaced = kinds.flatMap((kind) =>
    HOLDERS[kind].map(([holder, key]) => {
      const original = holder[key];
      const construct = (target, args) => {
        const isView = kind === 'array' && typeof args[0] === 'object';
        if (!isView && refuses(kind)) throw new RangeError('Allocation failed');
        return new target(...args);
      };
      holder[key] = new Proxy(original, { construct });
      return () => (holder[key] = original);
    }),
  );
  return () => replaced.forEach((restore) => restore());
}
