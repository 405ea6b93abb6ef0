// The passes that touch every awake body or contact, in AssemblyScript. scripts/build-kernel.mjs compiles them
// twice: to WebAssembly SIMD, and to plain JavaScript.

export { integratePositions, integrateVelocities, readBodies, solverBodyFor } from './bodies';
export { fitBox, launchBodies, settleBoxes } from './bounds';
export { linkBlocks } from './coloring';
export { prepareContacts, pushContacts, relaxContacts } from './contacts';
export { solveHinges, turnHinges } from './hinges';
export { fetchContacts } from './prefetch';
export { advanceBody, landBodies, launchBody } from './motion';
export { unpackContacts } from './pack-contacts';
export { packHinges, unpackHinges } from './pack-hinges';
export { judgeContact, releaseContact, routeActive, routeStale, solveContact } from './update-contacts';
export { siftWatched } from './impact-candidates';
