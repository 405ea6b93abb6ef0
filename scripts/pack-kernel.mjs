import 'tsx';

const { Packed } = await import('../src/dynamics/kernel/packed-layout.ts');

/** The text that `unpack` turns into `kernel`. `packing` is the module of src/dynamics/kernel/assembly/packing.ts. */
export function packKernel(kernel, packing) {
  if (kernel.length > Packed.Symbols - Packed.Bytes)
    throw new Error('The kernel has outgrown packed-layout.ts');
  const memory = new WebAssembly.Memory({ initial: Packed.End >> 16 });
  const bytes = new Uint8Array(memory.buffer);
  const { pack } = new WebAssembly.Instance(new WebAssembly.Module(packing), { env: { memory } }).exports;
  bytes.set(kernel, Packed.Bytes);
  const digits = bytes.subarray(Packed.Text, pack(kernel.length));
  // The characters from `(` on, but for the backslash.
  return Buffer.from(digits.map((digit) => digit + (digit < 52 ? 40 : 41))).toString();
}
