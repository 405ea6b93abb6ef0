// The passes that touch every awake body or contact, in AssemblyScript. scripts/build-kernel.mjs compiles them
// twice: to WebAssembly SIMD, and to plain JavaScript.

export * from './exports-motion';
export * from './exports-pairs';
export * from './exports-contacts';
export * from './exports-solver';
export * from './exports-impacts';
