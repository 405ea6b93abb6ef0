import type { TiledFrame, TiledPicture, TiledSprite, TiledText, TiledVisual } from 'carom/tiled';
import Phaser from 'phaser';

const { Container, Graphics, Image, Sprite, Text } = Phaser.GameObjects;

/** Phaser draws all that a container holds, which may be a whole layer. This image is skipped when out of view. */
class CulledImage extends Image {
  override willRender(camera: Phaser.Cameras.Scene2D.Camera): boolean {
    const { x, y, rotation, scrollFactorX, scrollFactorY } = this.parentContainer;
    const { worldView: view, scrollX, scrollY } = camera;
    const reach = Math.abs(this.displayWidth) + Math.abs(this.displayHeight);
    const isInView =
      Math.abs(x + this.x + (1 - scrollFactorX) * scrollX - view.centerX) < view.width / 2 + reach &&
      Math.abs(y + this.y + (1 - scrollFactorY) * scrollY - view.centerY) < view.height / 2 + reach;
    return (isInView || rotation !== 0) && super.willRender(camera);
  }
}

/** Adds a container of the visual's pictures, at the place where it starts. Each image's path is its texture's key. */
export function addVisual(scene: Phaser.Scene, visual: TiledVisual): Phaser.GameObjects.Container {
  const children = visual.pictures.map((picture) => drawPicture(scene, picture).setAlpha(picture.opacity));
  const container = scene.add.existing(new Container(scene, ...visual.position, children));
  return container.setRotation(visual.rotation).setScrollFactor(...visual.parallax);
}

function drawPicture(
  scene: Phaser.Scene,
  picture: TiledPicture,
): Phaser.GameObjects.Image | Phaser.GameObjects.Text | Phaser.GameObjects.Graphics {
  if (picture.kind === 'sprite') return drawSprite(scene, picture);
  if (picture.kind === 'text') return drawText(scene, picture);
  const points = picture.points.map((point) => new Phaser.Math.Vector2(...point));
  return new Graphics(scene).fillStyle(picture.color).fillPoints(points, true);
}

function drawSprite(scene: Phaser.Scene, picture: TiledSprite): Phaser.GameObjects.Image {
  const { position, rotation, scale, color } = picture;
  const frames = picture.frames.map((frame) => cutFrame(scene, frame));
  const sprite =
    frames.length > 1
      ? new Sprite(scene, ...position, frames[0].key).play(animate(scene, frames))
      : new CulledImage(scene, ...position, frames[0].key, frames[0].frame);
  return sprite
    .setRotation(rotation)
    .setScale(...scale)
    .setTint(color);
}

/** Adds the frame to its texture, unless it is there. */
function cutFrame(
  scene: Phaser.Scene,
  { image, x, y, width, height, duration }: TiledFrame,
): { key: string; frame: string; duration: number } {
  const name = [x, y, width, height].join();
  scene.textures.get(image).add(name, 0, x, y, width, height);
  return { key: image, frame: name, duration: duration || 1 };
}

/** The key of an animation that loops over `frames`. */
function animate(scene: Phaser.Scene, frames: Phaser.Types.Animations.AnimationFrame[]): string {
  const key = JSON.stringify(frames);
  if (!scene.anims.exists(key)) scene.anims.create({ key, frames, repeat: -1 });
  return key;
}

function drawText(scene: Phaser.Scene, picture: TiledText): Phaser.GameObjects.Text {
  const { text, position, anchor, fontFamily, fontSize, align } = picture;
  return new Text(scene, ...position, text, {
    fontFamily: `"${fontFamily}", sans-serif`,
    fontSize,
    align,
    color: Phaser.Display.Color.IntegerToColor(picture.color).rgba,
    fontStyle: `${picture.italic ? 'italic' : 'normal'} ${picture.bold ? 'bold' : 'normal'}`,
    wordWrap: { width: picture.wrapWidth },
  }).setOrigin(...anchor);
}
