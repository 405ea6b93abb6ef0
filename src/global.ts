// The script-tag build has no entries to choose from, so it holds them all.
// The kernel's text comes first, where gzip gives it blocks of its own.
import './dynamics/kernel/kernel.generated.js';

export * from './index.js';
export * from './canvas.js';
export * from './svg.js';
