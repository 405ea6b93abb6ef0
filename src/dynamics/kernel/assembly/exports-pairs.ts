// The functions that subjects/pairs.ts declares.

export { commitBoxes, fitBox, predictMotions } from './bounds';
