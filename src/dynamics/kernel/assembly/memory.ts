// Reading and writing the records of the stores. A record is named by its byte address.

import { Box } from '../../../broadphase/box';
import { BodyField, BodyMeta } from '../../state/body-store';
import { ColliderField, ColliderMeta } from '../../state/collider-store';
import { Header } from '../header';
import { Lanes } from '../layout';
import { ContactTable } from '../subjects/contacts';
import { MotionTable } from '../subjects/motion';
import { PairTable } from '../subjects/pairs';
import { SolverTable } from '../subjects/solver';

export function get(record: usize, field: i32): f64 {
  return load<f64>(record + field * 8);
}

export function set(record: usize, field: i32, value: f64): void {
  store<f64>(record + field * 8, value);
}

export function getInt(record: usize, word: i32): i32 {
  return load<i32>(record + word * 4);
}

export function setInt(record: usize, word: i32, value: i32): void {
  store<i32>(record + word * 4, value);
}

export function getFloat(record: usize, word: i32): f64 {
  return load<f32>(record + word * 4);
}

export function setFloat(record: usize, word: i32, value: f64): void {
  store<f32>(record + word * 4, <f32>value);
}

/** The address of a field of a block, or of one lane of it. A field has a word for each lane. */
export function fieldAt(lane: usize, field: i32): usize {
  return lane + field * (Lanes.Count * 4);
}

export function getLane(lane: usize, field: i32): f64 {
  return getFloat(fieldAt(lane, field), 0);
}

export function setLane(lane: usize, field: i32, value: f64): void {
  setFloat(fieldAt(lane, field), 0, value);
}

export function getLaneInt(lane: usize, field: i32): i32 {
  return getInt(fieldAt(lane, field), 0);
}

export function setLaneInt(lane: usize, field: i32, value: i32): void {
  setInt(fieldAt(lane, field), 0, value);
}

export function setting(field: i32): f64 {
  return get(0, field);
}

export function header(word: i32): i32 {
  return getInt(0, word);
}

export function setHeader(word: i32, value: i32): void {
  setInt(0, word, value);
}

export function table(which: i32): usize {
  return header(which);
}

export function bodyAt(slot: i32): usize {
  return table(MotionTable.Bodies) + slot * (BodyField.Size * 8);
}

export function bodyMetaAt(slot: i32): usize {
  return table(MotionTable.BodyMeta) + slot * (BodyMeta.Size * 4);
}

export function bodyFlags(slot: i32): i32 {
  return getInt(bodyMetaAt(slot), BodyMeta.Flags);
}

export function markBody(slot: i32, flags: i32): void {
  setInt(bodyMetaAt(slot), BodyMeta.Flags, bodyFlags(slot) | flags);
}

export function colliderAt(slot: i32): usize {
  return table(PairTable.Colliders) + slot * (ColliderField.Size * 8);
}

export function nextCollider(slot: i32): i32 {
  return getInt(table(PairTable.ColliderMeta) + slot * (ColliderMeta.Size * 4), ColliderMeta.Next);
}

export function boxAt(slot: i32): usize {
  return table(PairTable.Boxes) + slot * (Box.Size * 8);
}

export function changesOf(slot: i32): i32 {
  return load<u8>(table(PairTable.Changes) + slot);
}

export function setChanges(slot: i32, changes: i32): void {
  store<u8>(table(PairTable.Changes) + slot, changes);
}

export function contactAt(contact: i32): usize {
  return table(ContactTable.Contacts) + contact * 4;
}

export function offsetOfContact(contact: usize): i32 {
  return <i32>((contact - table(ContactTable.Contacts)) >> 2);
}

export function jointAt(offset: i32): usize {
  return table(SolverTable.Joints) + offset * 8;
}

export function lengthOf(list: i32): i32 {
  return header(Header.ToLength + list);
}

export function itemOf(list: i32, index: i32): i32 {
  return getInt(header(list), index);
}

export function append(list: i32, value: i32): void {
  setInt(header(list), lengthOf(list), value);
  setHeader(Header.ToLength + list, lengthOf(list) + 1);
}

export function clear(list: i32): void {
  setHeader(Header.ToLength + list, 0);
}

// The built-in min and max also sort out NaN and -0, and a choice between doubles is a branch. These have neither cost.

export function lesser(a: f64, b: f64): f64 {
  if (ASC_FEATURE_SIMD) return f64x2.extract_lane(f64x2.pmin(f64x2.splat(b), f64x2.splat(a)), 0);
  return a < b ? a : b;
}

export function greater(a: f64, b: f64): f64 {
  if (ASC_FEATURE_SIMD) return f64x2.extract_lane(f64x2.pmax(f64x2.splat(b), f64x2.splat(a)), 0);
  return a > b ? a : b;
}

export function clamp(x: f64, low: f64, high: f64): f64 {
  return greater(lesser(x, high), low);
}
