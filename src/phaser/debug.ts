import * as Phaser from 'phaser';
import { debugDraw, type Drawer, type World } from '../index.js';

const FILL_OPACITY = 0.25;

/** In pixels of the world. */
const POINT_RADIUS = 2;

/** Draws a world over all else in a scene. */
export class DebugView {
  private readonly graphics: Phaser.GameObjects.Graphics;
  private readonly drawer: Drawer;

  constructor(scene: Phaser.Scene) {
    this.graphics = scene.sys.add.graphics().setDepth(Number.MAX_VALUE);
    this.drawer = createDrawer(this.graphics);
  }

  draw(world: World): void {
    this.graphics.clear();
    debugDraw(world, this.drawer, { interpolate: true, filter: ({ body }) => body.enabled });
  }

  destroy(): void {
    this.graphics.destroy();
  }
}

function createDrawer(graphics: Phaser.GameObjects.Graphics): Drawer {
  const numbers: Record<string, number> = {};
  const pick = (css: string, opacity = FILL_OPACITY): Phaser.GameObjects.Graphics => {
    const color = (numbers[css] ??= Phaser.Display.Color.HexStringToColor(css).color);
    return graphics.lineStyle(1, color).fillStyle(color, opacity);
  };
  return {
    polygon(vertices, color, filled) {
      pick(color)
        .beginPath()
        .moveTo(...vertices[0]);
      for (const vertex of vertices.slice(1)) graphics.lineTo(...vertex);
      graphics.closePath().strokePath();
      if (filled) graphics.fillPath();
    },
    circle(center, radius, color, filled) {
      pick(color).strokeCircle(...center, radius);
      if (filled) graphics.fillCircle(...center, radius);
    },
    line: (from, to, color) => pick(color).lineBetween(...from, ...to),
    point: (position, color) => pick(color, 1).fillCircle(...position, POINT_RADIUS),
  };
}
