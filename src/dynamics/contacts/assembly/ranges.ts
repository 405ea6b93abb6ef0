// How near the contacts of a batch are at the start of the step, from the manifolds that they have. A pair that has
// barely shifted keeps its normal and its anchors, and only its separations follow the bodies. That saves time, and
// it is what holds a tall column up. Differences of positions are taken in doubles, and the rest is done in lanes.

import { dot, gatherWord, settingLane, sizes } from '../../kernel/assembly/lane-math';
import {
  add,
  greatest,
  ifPositive,
  Lane,
  LANE_BYTES,
  least,
  mul,
  read,
  size,
  splat,
  sub,
  write,
} from '../../kernel/assembly/lanes';
import {
  fieldAt,
  get,
  getInt,
  getLaneInt,
  set,
  setFloat,
  setInt,
  setLane,
  setLaneInt,
  setting,
  table,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { Lanes } from '../../kernel/layout';
import { Narrow } from '../../kernel/narrow-layout';
import { ContactTable } from '../../kernel/subjects/contacts';
import { MotionTable } from '../../kernel/subjects/motion';
import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag, ContactPoint, ContactPose } from '../../state/contact-store';
import { SMALL_TURN } from '../../state/tuning';

/** What a contact's manifold says. It fits in the low bits of the contact's offset. */
export const enum Range {
  /** It cannot come within the contact margin in this step. Its `Gap` is a lower bound. */
  Apart = 0,
  /** It may. Its `Gap`, and those of its points, are current. */
  Near = 1,
  /** It needs a new manifold before anything can be said. */
  Unknown = 2,
  Bits = 3,
}

/** The fields of the motion of four contacts. */
const enum Motion {
  /** The addresses of the contact, and of its entry in the list. */
  Contact,
  Entry,
  /** B's centre less A's when the manifold was found, and the change in that since. */
  OffsetX,
  OffsetY,
  MovedX,
  MovedY,
  TurnA,
  TurnB,
  /** B's less A's. */
  VelocityX,
  VelocityY,
  SpinA,
  SpinB,
  ReachA,
  ReachB,
  Size,
  // The results take the place of inputs.
  Range = OffsetX,
  Gap = OffsetY,
  FirstGap = MovedX,
  SecondGap = MovedY,
}

/** A float from this up to twice this has its integer part, less this, in its low bits. */
const INTEGER_BASE: f32 = 8388608;

/** Adds its {@link Range} to the offset of each contact in a list, which has no more than a batch, and sets its gaps. */
export function findRanges(list: usize, length: i32): void {
  const contacts = table(ContactTable.Contacts);
  const bodies = table(MotionTable.Bodies);
  let count = 0;
  for (let entry = list; entry < list + length * 4; entry += 4) {
    const contact = contacts + getInt(entry, 0) * 4;
    const a = bodies + getInt(contact, Contact.BodyA) * (BodyField.Size * 8);
    const b = bodies + getInt(contact, Contact.BodyB) * (BodyField.Size * 8);
    if (getInt(contact, Contact.Flags) & ContactFlag.Balls) measureBalls(contact, a, b, entry);
    else loadMotion(laneOf(count++), contact, a, b, entry);
  }
  // Lanes that are left over must name some contact.
  for (let i = count; i % Lanes.Count != 0; i++) setLaneInt(laneOf(i), Motion.Contact, <i32>contacts);
  for (let i = 0; i < count; i += (<i32>LANE_BYTES) >> 2) followManifolds(laneOf(i));
  for (let i = 0; i < count; i++) storeRange(laneOf(i));
}

function laneOf(index: i32): usize {
  return fieldAt(Narrow.Placed, (index >> 2) * Motion.Size) + (index & 3) * 4;
}

function loadMotion(lane: usize, contact: usize, a: usize, b: usize, entry: usize): void {
  const offsetX = get(contact, ContactPose.OffsetX);
  const offsetY = get(contact, ContactPose.OffsetY);
  setLaneInt(lane, Motion.Contact, <i32>contact);
  setLaneInt(lane, Motion.Entry, <i32>entry);
  setLane(lane, Motion.OffsetX, offsetX);
  setLane(lane, Motion.OffsetY, offsetY);
  setLane(lane, Motion.MovedX, get(b, BodyField.X) - get(a, BodyField.X) - offsetX);
  setLane(lane, Motion.MovedY, get(b, BodyField.Y) - get(a, BodyField.Y) - offsetY);
  setLane(lane, Motion.TurnA, get(a, BodyField.Angle) - get(contact, ContactPose.AngleA));
  setLane(lane, Motion.TurnB, get(b, BodyField.Angle) - get(contact, ContactPose.AngleB));
  setLane(lane, Motion.VelocityX, get(b, BodyField.VelocityX) - get(a, BodyField.VelocityX));
  setLane(lane, Motion.VelocityY, get(b, BodyField.VelocityY) - get(a, BodyField.VelocityY));
  setLane(lane, Motion.SpinA, get(a, BodyField.Spin));
  setLane(lane, Motion.SpinB, get(b, BodyField.Spin));
  setLane(lane, Motion.ReachA, get(a, BodyField.Reach));
  setLane(lane, Motion.ReachB, get(b, BodyField.Reach));
}

function followManifolds(at: usize): void {
  const zero = splat(0);
  const half = splat(0.5);
  const normalX = fieldOf(at, Contact.NormalX);
  const normalY = fieldOf(at, Contact.NormalY);
  const first = fieldOf(at, Contact.FirstPoint + ContactPoint.Separation);
  const second = fieldOf(at, Contact.SecondPoint + ContactPoint.Separation);
  const recycleDistance = fieldOf(at, Contact.RecycleDistance);
  const offsetX = read(at, Motion.OffsetX);
  const offsetY = read(at, Motion.OffsetY);
  const movedX = read(at, Motion.MovedX);
  const movedY = read(at, Motion.MovedY);
  // A ball is the same however it has turned.
  const reachB = read(at, Motion.ReachB);
  const spinA = ifPositive(read(at, Motion.ReachA), read(at, Motion.SpinA), zero);
  const turnA = ifPositive(read(at, Motion.ReachA), read(at, Motion.TurnA), zero);
  const turnB = ifPositive(reachB, read(at, Motion.TurnB), zero);
  const turn = sub(turnB, turnA);
  const sizeA = size(turnA);

  // How far B's centre has shifted in A's frame, and a bound on how much further any point of B has.
  const shiftX = add(movedX, mul(turnA, offsetY));
  const shiftY = sub(movedY, mul(turnA, offsetX));
  const swing = dot(
    size(turn),
    sizeA,
    reachB,
    add(mul(sizeA, sizes(offsetX, offsetY)), sizes(movedX, movedY)),
  );
  const excess = greatest(
    sub(add(sizes(shiftX, shiftY), swing), recycleDistance),
    sub(greatest(sizeA, size(turnB)), splat(<f32>SMALL_TURN)),
  );

  // The old normal still separates the pair, however far it has slid. This is about how fast B nears it.
  const shift = dot(shiftX, shiftY, normalX, normalY);
  const bound = sub(add(least(first, second), shift), swing);
  const slipX = add(read(at, Motion.VelocityX), mul(spinA, add(offsetY, movedY)));
  const slipY = sub(read(at, Motion.VelocityY), mul(spinA, add(offsetX, movedX)));
  const speed = sub(
    dot(sizeA, size(sub(read(at, Motion.SpinB), spinA)), sizes(slipX, slipY), reachB),
    dot(slipX, slipY, normalX, normalY),
  );
  const reach = mul(greatest(speed, zero), settingLane(Setting.TimeStep));
  const clearance = sub(bound, add(reach, settingLane(Setting.ContactMargin)));

  // To second order, a turn θ moves a point r by θ r⊥ - θ² r / 2. Along the normal, that is linear in the anchor.
  const sag = mul(sub(mul(turnA, turnA), mul(turnB, turnB)), half);
  const perX = dot(turn, sag, normalY, normalX);
  const perY = sub(mul(sag, normalY), mul(turn, normalX));
  const parted = add(shift, mul(mul(mul(turnA, turnA), half), dot(offsetX, offsetY, normalX, normalY)));
  const firstGap = add(parted, add(first, leverAt(at, Contact.FirstPoint, perX, perY)));
  const secondGap = add(parted, add(second, leverAt(at, Contact.SecondPoint, perX, perY)));

  const nearRange = ifPositive(
    excess,
    splat(INTEGER_BASE + <f32>Range.Unknown),
    splat(INTEGER_BASE + <f32>Range.Near),
  );
  write(at, Motion.Range, ifPositive(clearance, splat(INTEGER_BASE), nearRange));
  write(at, Motion.Gap, ifPositive(clearance, bound, least(firstGap, secondGap)));
  write(at, Motion.FirstGap, firstGap);
  write(at, Motion.SecondGap, secondGap);
}

function storeRange(lane: usize): void {
  const contact = getLaneInt(lane, Motion.Contact);
  const flags = getInt(contact, Contact.Flags);
  let range = getLaneInt(lane, Motion.Range) & Range.Bits;
  // A seam can be told only from a new manifold.
  range += range & i32((flags & ContactFlag.NeedsSeamCheck) != 0);
  range = select(range, Range.Unknown, flags & ContactFlag.Cached);
  const entry = getLaneInt(lane, Motion.Entry);
  setInt(entry, 0, getInt(entry, 0) | range);
  setInt(contact, Contact.Gap, getLaneInt(lane, Motion.Gap));
  // The gaps of the points are on a cache line that a pair that is apart need not touch.
  const gaps = select<usize>(contact + (Contact.FirstPoint + ContactPoint.Gap) * 4, Narrow.Spare, range);
  setInt(gaps, 0, getLaneInt(lane, Motion.FirstGap));
  setInt(gaps, 1, getLaneInt(lane, Motion.SecondGap));
}

/** Two balls keep no manifold, since a new one is as quick. */
function measureBalls(contact: usize, a: usize, b: usize, entry: usize): void {
  const apartX = get(b, BodyField.X) - get(a, BodyField.X);
  const apartY = get(b, BodyField.Y) - get(a, BodyField.Y);
  const distance = sqrt(apartX * apartX + apartY * apartY);
  const gap = distance - get(contact, ContactPose.Radii);
  const beyond = gap - setting(Setting.ContactMargin);
  const parting =
    (get(b, BodyField.VelocityX) - get(a, BodyField.VelocityX)) * apartX +
    (get(b, BodyField.VelocityY) - get(a, BodyField.VelocityY)) * apartY;
  setFloat(contact, Contact.Gap, gap);
  if (i32(beyond > 0) & i32(beyond * distance + parting * setting(Setting.TimeStep) > 0)) return;

  const inverse = 1 / distance;
  const normalX = distance > 0 ? apartX * inverse : 0.0;
  const normalY = distance > 0 ? apartY * inverse : 1.0;
  const toMiddle = get(contact, ContactPose.RadiusB) + gap * 0.5;
  setInt(entry, 0, getInt(entry, 0) | Range.Near);
  set(contact, ContactPose.OffsetX, apartX);
  set(contact, ContactPose.OffsetY, apartY);
  setFloat(contact, Contact.NormalX, normalX);
  setFloat(contact, Contact.NormalY, normalY);
  setFloat(contact, Contact.FirstPoint + ContactPoint.X, -normalX * toMiddle);
  setFloat(contact, Contact.FirstPoint + ContactPoint.Y, -normalY * toMiddle);
  setFloat(contact, Contact.FirstPoint + ContactPoint.Gap, gap);
  setFloat(contact, Contact.SecondPoint + ContactPoint.Gap, gap);
}

/** One float of each lane's contact. */
function fieldOf(at: usize, word: i32): Lane {
  return gatherWord(fieldAt(at, Motion.Contact), word);
}

function leverAt(at: usize, point: i32, perX: Lane, perY: Lane): Lane {
  return dot(perX, perY, fieldOf(at, point + ContactPoint.X), fieldOf(at, point + ContactPoint.Y));
}
