// The script-tag build has no entries to choose from, so it holds them all.
export * from './index.js';
export * from './canvas.js';
export * from './svg.js';
