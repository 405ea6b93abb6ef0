// Loads the images that a map shows, in a browser.
import { failAt } from './fields.js';
import type { Layer } from './layer.js';
import { allInOrder } from './library.js';
import type { ImageFile } from './look.js';
import type { Tile } from './tileset.js';

/** The images that the visible parts of `layers` show, by path. An error names the first layer that shows one. */
export async function loadImages(layers: readonly Layer[]): Promise<Map<string, HTMLCanvasElement>> {
  if (typeof document === 'undefined')
    throw new Error(
      'loadImages needs a page. Elsewhere, give getVisuals a Map of your own, of sizes by path',
    );
  const tasks = new Map<string, Promise<[string, HTMLCanvasElement]>>();
  for (const layer of layers.filter(({ visible }) => visible))
    for (const file of listFiles(layer))
      if (!tasks.has(file.path)) tasks.set(file.path, loadImage(file, layer.place));
  return new Map(await allInOrder([...tasks.values()]));
}

function listFiles(layer: Layer): ImageFile[] {
  const shown = [...layer.cells, ...layer.objects.filter(({ visible }) => visible)];
  const tiles = [...new Set(shown.flatMap(({ tile }) => (tile as Tile | undefined) ?? []))];
  const files = tiles
    .flatMap((tile) => tile.tileset.getAnimation(tile))
    .flatMap(({ tile: { image, tileset } }) =>
      image ? { path: image, transparentColor: tileset.transparentColor } : [],
    );
  return layer.look.image ? [layer.look.image] : files;
}

async function loadImage(file: ImageFile, place: string): Promise<[string, HTMLCanvasElement]> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: file.path });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror })).catch(() =>
    failAt(`${place}: image ${file.path}`, 'the file is missing, or is not an image that this browser reads'),
  );
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width,
    height: image.height,
  });
  const context = canvas.getContext('2d')!;
  context.drawImage(image, 0, 0);
  if (file.transparentColor !== undefined) clearColor(context, file.transparentColor);
  return [file.path, canvas];
}

function clearColor(context: CanvasRenderingContext2D, color: number): void {
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const rgba = new DataView(pixels.data.buffer);
  for (let at = 0; at < rgba.byteLength; at += 4)
    if (rgba.getUint32(at) >>> 8 === color) rgba.setUint32(at, 0);
  context.putImageData(pixels, 0, 0);
}
