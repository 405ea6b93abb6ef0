/** @module carom/terrain */
export {};
