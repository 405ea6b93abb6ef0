// What the tests of terrain share. It imports nothing, so that another JavaScript engine can run it too.

/** An `ImageData` whose pixels are opaque where `isSolid` says so of their centres. */
export function paint(width, height, isSolid) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) data[4 * (y * width + x) + 3] = isSolid(x + 0.5, y + 0.5) ? 255 : 0;
  return { data, width, height };
}

/** A region that is a rectangle. */
export const block = (left, bottom, right, top) => ({
  outline: [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ],
  holes: [],
});

/** Every outline and hole of some regions. */
export const ringsOf = (regions) => regions.flatMap(({ outline, holes }) => [outline, ...holes]);
