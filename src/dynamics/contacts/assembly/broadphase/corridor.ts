// The box of a collider that goes far along a diagonal is mostly empty. Such a collider is paired only with the boxes
// that reach into the corridor along its path, so its pairs follow the path's length and not the box's area.

import { Box } from '../../../../broadphase/box';
import {
  bodyAt,
  colliderAt,
  get,
  getInt,
  lesser,
  set,
  setting,
  table,
} from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { PairTable } from '../../../kernel/subjects/pairs';
import { BodyField } from '../../../state/body-store';
import { Search } from '../../../state/box-trees';
import { ColliderField, ColliderMeta } from '../../../state/collider-store';
import { LOOKAHEAD } from '../../../state/tuning';

export function colliderMeta(slot: i32, field: i32): i32 {
  return getInt(table(PairTable.ColliderMeta) + slot * (ColliderMeta.Size * 4), field);
}

/** Whether what is left of a collider's path is long enough, along both axes, for a corridor to pay. */
export function hasCorridor(slot: i32, body: usize): bool {
  const speed = lesser(abs(get(body, BodyField.PathX)), abs(get(body, BodyField.PathY)));
  return speed * timeLeft(body) > LOOKAHEAD * radiusOf(slot, body);
}

/** Writes a collider's corridor into a {@link Search} record, as its strip. */
export function writeCorridor(slot: i32, search: usize): void {
  const body = bodyAt(colliderMeta(slot, ColliderMeta.Body));
  const half = halfWidthOf(slot, body);
  set(search, Search.X, get(body, BodyField.X));
  set(search, Search.Y, get(body, BodyField.Y));
  set(search, Search.HalfWidth, half);
  set(search, Search.HalfHeight, half);
  set(search, Search.DirectionX, get(body, BodyField.PathX));
  set(search, Search.DirectionY, get(body, BodyField.PathY));
}

/** Whether a box lies wholly to one side of a collider's corridor. */
export function isOutsideCorridor(slot: i32, box: usize): bool {
  const body = bodyAt(colliderMeta(slot, ColliderMeta.Body));
  const pathX = get(body, BodyField.PathX);
  const pathY = get(body, BodyField.PathY);
  const half = halfWidthOf(slot, body);
  const halfX = (get(box, Box.MaxX) - get(box, Box.MinX)) * 0.5;
  const halfY = (get(box, Box.MaxY) - get(box, Box.MinY)) * 0.5;
  const x = get(box, Box.MinX) - get(body, BodyField.X) + halfX;
  const y = get(box, Box.MinY) - get(body, BodyField.Y) + halfY;
  return abs(x * pathY - y * pathX) > abs(pathY) * (halfX + half) + abs(pathX) * (halfY + half);
}

/** A square of this half width, moved along the straight path, holds the collider along its parabola. */
function halfWidthOf(slot: i32, body: usize): f64 {
  const pull = abs(get(body, BodyField.AccelerationX)) + abs(get(body, BodyField.AccelerationY));
  return radiusOf(slot, body) + 0.5 * pull * timeLeft(body) * timeLeft(body);
}

/** A circle of this radius about the body's centre holds the collider, with the contact margin to spare. */
function radiusOf(slot: i32, body: usize): f64 {
  return (
    get(body, BodyField.Reach) + get(colliderAt(slot), ColliderField.Radius) + setting(Setting.ContactMargin)
  );
}

function timeLeft(body: usize): f64 {
  return setting(Setting.TimeStep) - get(body, BodyField.Time);
}
