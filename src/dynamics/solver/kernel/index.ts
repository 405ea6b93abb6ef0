// The solver's arithmetic, in AssemblyScript. scripts/build-kernel.mjs compiles it twice: to WebAssembly
// SIMD, and to plain JavaScript. It keeps no state of its own.

export { integratePositions, integrateVelocities } from './bodies';
export { prepareContacts, pushContacts, relaxContacts } from './contacts';
export { solveHinges, turnHinges } from './hinges';
