import type { TiledFrame, TiledPicture, TiledSprite, TiledText, TiledVisual } from 'carom/tiled';
import { AnimatedSprite, Container, Graphics, Rectangle, Sprite, Text, Texture } from 'pixi.js';

/** Makes PixiJS's objects for what `map.getVisuals` lists. */
export class Painter {
  private readonly textures = new Map<TiledFrame, Texture>();

  constructor(private readonly images: Map<string, HTMLCanvasElement>) {}

  /** A container of the visual's pictures, at the place where it starts. */
  draw({ pictures, position: [x, y], rotation }: TiledVisual): Container {
    // A large layer is batched once, and not again whenever a coin goes.
    const container = new Container({ x, y, rotation, isRenderGroup: pictures.length > 100 });
    for (const picture of pictures) container.addChild(this.drawPicture(picture)).alpha = picture.opacity;
    return container;
  }

  private drawPicture(picture: TiledPicture): Container {
    if (picture.kind === 'sprite') return this.drawSprite(picture);
    if (picture.kind === 'text') return drawText(picture);
    return new Graphics().poly(picture.points.flat()).fill(picture.color);
  }

  private drawSprite({ frames, position, rotation, scale, color }: TiledSprite): Sprite {
    const steps = frames.map((frame) => ({ texture: this.getTexture(frame), time: frame.duration || 1 }));
    const sprite =
      steps.length > 1
        ? new AnimatedSprite({ textures: steps, autoPlay: true })
        : new Sprite(steps[0].texture);
    sprite.anchor.set(0.5);
    sprite.position.set(...position);
    sprite.scale.set(...scale);
    sprite.rotation = rotation;
    sprite.tint = color;
    return sprite;
  }

  private getTexture(frame: TiledFrame): Texture {
    let texture = this.textures.get(frame);
    if (!texture) {
      const { source } = Texture.from(this.images.get(frame.image)!);
      source.scaleMode = 'nearest';
      texture = new Texture({ source, frame: new Rectangle(frame.x, frame.y, frame.width, frame.height) });
      this.textures.set(frame, texture);
    }
    return texture;
  }
}

function drawText({ text, position, anchor, fontFamily, fontSize, align, ...look }: TiledText): Text {
  return new Text({
    text,
    position: { x: position[0], y: position[1] },
    anchor: { x: anchor[0], y: anchor[1] },
    style: {
      fontFamily: [fontFamily, 'sans-serif'],
      fontSize,
      align,
      fill: look.color,
      fontWeight: look.bold ? 'bold' : 'normal',
      fontStyle: look.italic ? 'italic' : 'normal',
      wordWrap: look.wrapWidth !== undefined,
      wordWrapWidth: look.wrapWidth ?? 0,
    },
  });
}
