import type * as Phaser from 'phaser';
import { Rectangle } from '../index.js';
import { checkBoolean, checkNumber, checkOptions, checkSize } from '../math/checks.js';

/** A box with walls outside it, in pixels. */
export interface BoundsOptions {
  /** Of its top left corner. Default: 0. */
  x?: number;
  y?: number;
  /** Default: the game's. */
  width?: number;
  height?: number;
  /** Of each wall. Default: 64. */
  thickness?: number;
  /** Whether that side has a wall. Default: true. */
  left?: boolean;
  right?: boolean;
  top?: boolean;
  bottom?: boolean;
}

const KEYS = ['x', 'y', 'width', 'height', 'thickness', 'left', 'right', 'top', 'bottom'];

/** The walls, each with the name of its side as `userData`. */
export function makeWalls({ sys }: Phaser.Scene, options: BoundsOptions): Rectangle[] {
  checkOptions(options, 'setBounds', KEYS);
  const [x, y] = [checkNumber(options.x ?? 0, 'x'), checkNumber(options.y ?? 0, 'y')];
  const width = checkSize(options.width ?? sys.scale.width, 'width');
  const height = checkSize(options.height ?? sys.scale.height, 'height');
  const thickness = checkSize(options.thickness ?? 64, 'thickness');
  const upright = { width: thickness, height: height + 2 * thickness };
  const level = { width, height: thickness };
  const walls = {
    left: new Rectangle({ ...upright, position: [x - thickness / 2, y + height / 2] }),
    right: new Rectangle({ ...upright, position: [x + width + thickness / 2, y + height / 2] }),
    top: new Rectangle({ ...level, position: [x + width / 2, y - thickness / 2] }),
    bottom: new Rectangle({ ...level, position: [x + width / 2, y + height + thickness / 2] }),
  };
  return (['left', 'right', 'top', 'bottom'] as const)
    .filter((side) => checkBoolean(options[side] ?? true, side))
    .map((side) => Object.assign(walls[side], { userData: side }));
}
