/** @module carom/phaser */
export {};
