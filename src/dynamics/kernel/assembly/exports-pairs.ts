// The functions that subjects/pairs.ts declares.

export { commitBoxes, predictMotions } from './bounds';
export { fileChanged, findPairs, growBoxes } from './pairs';
export { fileCollider } from './tree-leaves';
export { searchTree } from './tree-search';
export { tidyTree } from './tree-sort';
