import { checkPositive, checkRange } from '../math/checks.js';

/** How the Canvas and SVG drawers make their marks. Sizes are in pixels, whatever the zoom. */
export interface PenOptions {
  /** Default: 1.5. */
  lineWidth?: number;
  /** Default: 3. */
  pointRadius?: number;
  /** How opaque the inside of a solid shape is, from 0 to 1. Default: 0.3. */
  fillOpacity?: number;
}

/** The keys of {@link PenOptions}. */
export const PEN_KEYS = ['lineWidth', 'pointRadius', 'fillOpacity'];

/** Checks the options and fills in their defaults. */
export function readPen({
  lineWidth = 1.5,
  pointRadius = 3,
  fillOpacity = 0.3,
}: PenOptions): Required<PenOptions> {
  return {
    lineWidth: checkPositive(lineWidth, 'lineWidth'),
    pointRadius: checkPositive(pointRadius, 'pointRadius'),
    fillOpacity: checkRange(fillOpacity, 'fillOpacity', 0, 1),
  };
}
