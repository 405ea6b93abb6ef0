/** The colours of the scenes. A body is painted in its `userData.color`. */

export const CORAL = '#ff6f59';
export const AMBER = '#ffc247';
export const MINT = '#4fd6a3';
export const SKY = '#5ab4ff';
export const VIOLET = '#b397ff';
export const IVORY = '#f3eee0';
export const SLATE = '#4a6268';
export const FELT = '#12463b';
export const BACKDROP = '#0c1618';

const BRIGHT = [CORAL, AMBER, MINT, SKY, VIOLET];

/** The bright colours, in turn. */
export function bright(index: number): string {
  return BRIGHT[index % BRIGHT.length];
}

/** A colour of the form #rrggbb, at an opacity from 0 to 1. */
export function fade(color: string, opacity: number): string {
  const alpha = Math.round(255 * opacity).toString(16);
  return color + alpha.padStart(2, '0');
}
