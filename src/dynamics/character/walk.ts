// Move and slide: the rules for slopes, steps and ledges.
import { along, clamp, dot, magnitude, type Vec2, ZERO } from '../../math/vector.js';
import { Probe, type Touch } from './probe.js';

/** Surfaces that one stride may slide along, and overlaps that one escape may undo. */
const MAX_ROUNDS = 8;

/** A move is cut into strides of half the shape's inner radius, so that it follows the ground, but no more than these. */
const MAX_STRIDES = 64;

/** Tries out a character's move. It changes nothing: the caller puts the body at the `position` where it ends. */
export class Walk extends Probe {
  /** The first touch with each collider that was in its way, and where it then was. */
  readonly met = new Map<number, [Touch, Readonly<Vec2>]>();
  /** The corners of its path. */
  readonly path = [this.position];

  /** Walks, jumps or falls. Returns the ground that it ends on. */
  travel(translation: Readonly<Vec2>): Touch | undefined {
    const length = magnitude(translation[0], translation[1]);
    const strides = clamp(Math.ceil((2 * length) / this.geometry.innerRadius), 1, MAX_STRIDES);
    const stride = along(ZERO, translation, 1 / strides);
    const isRising = dot(stride, this.up) > this.tolerance;
    let ground = this.findGround();
    for (let i = 0; i < strides; i++) {
      const from = this.position;
      this.slide(stride, true, isRising ? undefined : ground);
      // Running over a crest leaves it as high above the ground as the slope has lifted it.
      const climb = Math.max(dot(along(this.position, from, -1), this.up), 0);
      ground = (ground && !isRising && this.snap(this.character.snapDistance + climb)) || this.findGround();
    }
    return ground;
  }

  /** The ground that it touches. Two steep slopes that hold it between them count as level ground. */
  findGround(): Touch | undefined {
    const { up } = this;
    const reach = this.state.settings.slop;
    const touch = this.cast(along(ZERO, up, -reach));
    if (!touch || touch.footing) return touch;
    const downhill = along(along(ZERO, up, -reach), touch.normal, reach * dot(up, touch.normal));
    const other = this.cast(downhill);
    if (!other || other.footing) return other;
    const sideways = (normal: Vec2): number => normal[0] * up[1] - normal[1] * up[0];
    if (sideways(touch.normal) * sideways(other.normal) > 0) return undefined;
    return { ...touch, footing: [...up] };
  }

  /** Comes down on ground that is within `distance`, and returns that. */
  snap(distance: number): Touch | undefined {
    const move = along(ZERO, this.up, -distance - 2 * this.tolerance);
    const touch = this.cast(move);
    if (!touch?.footing) return undefined;
    this.path.push((this.position = along(this.position, move, touch.fraction)));
    return touch;
  }

  /**
   * Moves, and slides along what it meets. If it `walks`, ground stops a fall and keeps the speed across, and
   * steep slopes give it no height. From `ground` it also climbs steps.
   */
  slide(move: Readonly<Vec2>, walks: boolean, ground?: Touch): void {
    const { up, tolerance } = this;
    // What is left of the move as it was asked for. Each surface bends this, and not what the last made of it.
    let wanted = move;
    let previous: Vec2 | undefined;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const touch = this.advance(move);
      this.path.push(this.position);
      if (!touch) return;
      const { normal, footing, fraction } = touch;
      const hasMoved = fraction * magnitude(move[0], move[1]) > tolerance;
      wanted = along(ZERO, wanted, 1 - fraction);
      const slope = walks ? dot(normal, up) : 0;
      const rise = dot(wanted, up);
      const across = along(wanted, up, -rise);
      const closing = -dot(across, normal);
      if (ground && slope < this.flatness && closing > 0 && this.stepUp(across, ground)) return;
      if (!this.met.has(touch.collider)) this.met.set(touch.collider, [touch, this.position]);

      // It backs out of a body that it pushes. Left pinched against a wall, that would hang there by friction.
      if (walks && !footing && touch.depth > tolerance && this.isDynamic(touch.collider)) {
        this.shove(along(ZERO, along(normal, up, -slope), touch.depth));
      }

      if (walks && footing && rise < 0) wanted = across;
      if (slope >= this.flatness) move = along(across, up, closing / slope);
      else if (slope > 0 && closing > 0 && rise > 0)
        move = along(along(ZERO, up, rise), across, (rise * slope) / closing);
      else {
        if (slope > 0 && closing > 0) wanted = along(wanted, across, -1);
        move = along(wanted, normal, Math.max(-dot(wanted, normal), 0));
      }
      // In a corner, each surface would send it into the other.
      if (previous && !hasMoved && dot(move, previous) < -tolerance) return;
      previous = normal;
    }
  }

  /** Gets out of what it overlaps, without passing through anything else. Returns whether it is crushed. */
  escape(): boolean {
    for (let round = 0; ; round++) {
      // It is the solver that parts it from dynamic bodies, but for the ground of one with no mass.
      const touch = this.overlaps().find(
        ({ collider, footing }) => !this.isDynamic(collider) || (footing && !this.hasMass),
      );
      if (!touch) return false;
      const { normal, depth } = touch;
      if (round === MAX_ROUNDS) return depth > this.state.settings.slop;
      const slope = dot(normal, this.up);
      // Straight up out of a slope, or it would creep downhill.
      this.shove(slope >= this.flatness ? along(ZERO, this.up, depth / slope) : along(ZERO, normal, depth));
    }
  }

  /** Is moved by force: only static and kinematic bodies hold it back. */
  shove(move: Vec2): void {
    const { choice } = this;
    this.choice = (collider) => !this.isDynamic(collider) && (!choice || choice(collider));
    this.slide(move, false);
    this.choice = choice;
  }

  /** The sensors along its path, in the order in which it entered them. */
  listSensors(): Set<number> {
    const { path, position } = this;
    const sensors = path.slice(1).flatMap((end, i) => {
      this.position = path[i];
      return end[0] === path[i][0] && end[1] === path[i][1] ? [] : this.sense(along(end, path[i], -1));
    });
    this.position = position;
    return new Set(sensors);
  }

  /** Tries to go up, across and down again. Returns whether that took it onto ground within a step's height. */
  private stepUp(across: Vec2, ground: Touch): boolean {
    const { up, position, foot } = this;
    const { touchDistance } = this.state.settings;
    const highest = dot(ground.point, up) + this.character.stepHeight + touchDistance;
    if (this.character.stepHeight === 0 || highest < foot) return false;
    this.advance(along(ZERO, up, highest - foot));
    const lift = this.foot - foot;
    const fraction = this.advance(across)?.fraction ?? 1;
    const landing = this.advance(along(ZERO, up, -lift));
    const isUp =
      fraction * magnitude(across[0], across[1]) > this.tolerance &&
      (landing ? landing.footing && dot(landing.point, up) <= highest : fraction === 1) &&
      (fraction === 1 || this.foot > foot + touchDistance);
    if (isUp) this.path.push(this.position);
    else this.position = position;
    return !!isUp;
  }
}
