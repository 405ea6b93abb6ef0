/** The importers, from a file's text to bodies in a world. */
import { readPhysicsEditor } from '../../../dist/physics-editor.js';
import { loadTiledMap } from '../../../dist/tiled.js';
import { polygon, seededRandom, times } from '../../scenes/parts.js';

const CELLS_PER_SIZE = 100;
const PIECES_PER_BODY = 10;

/** Rows of platforms of random lengths, in a square map. */
function mapText(cells) {
  const random = seededRandom(23);
  const side = Math.sqrt(cells);
  let tile = 0;
  const tiles = times(cells, (index) => {
    if (random() < 0.1) tile = 1 - tile;
    return Math.floor(index / side) % 4 === 0 ? tile : 0;
  });
  return `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="Rock" tilewidth="16" tileheight="16" tilecount="1"/>
    <layer name="Ground" width="${side}" height="${side}"><data encoding="csv">${tiles.join()}</data></layer>
  </map>`;
}

function tiledMap({ library }, size) {
  const text = mapText(CELLS_PER_SIZE * size);
  return async () => {
    const map = await loadTiledMap('level.tmx', { read: () => text });
    return map.addTo(new library.World({ unitsPerMeter: 16 }))[0].colliders.length;
  };
}

function outlines({ library }, size) {
  const vertices = times(PIECES_PER_BODY, (piece) =>
    polygon(6, 20).vertices.map(([x, y]) => ({ x: x + 40 * piece, y })),
  );
  const bodies = times(size / PIECES_PER_BODY, (index) => [`sprite${index}`, { fixtures: [{ vertices }] }]);
  const text = JSON.stringify(Object.fromEntries(bodies));
  return () => {
    const world = new library.World({ unitsPerMeter: 100 });
    Object.values(readPhysicsEditor(text, { unitsPerMeter: 100 })).forEach((options, index) =>
      world.createBody({ ...options, position: [0, 50 * index] }),
    );
    return world.bodies.length;
  };
}

export const fileJobs = [
  { what: '`loadTiledMap` and `addTo`, at 100 times as many cells', carom: tiledMap },
  { what: '`readPhysicsEditor` and `createBody`, at so many hexagons', carom: outlines },
];
