/** @module carom/scene */
export {};
