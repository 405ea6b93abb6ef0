import { Rectangle } from 'carom';

/** Four walls around a space of `width` by `height` that is centred on the origin. */
export function wallsAround(width: number, height: number, thickness = 0.3): Rectangle[] {
  return [-1, 1].flatMap((side) => [
    new Rectangle({
      width: width + 2 * thickness,
      height: thickness,
      position: [0, (side * (height + thickness)) / 2],
    }),
    new Rectangle({ width: thickness, height, position: [(side * (width + thickness)) / 2, 0] }),
  ]);
}
