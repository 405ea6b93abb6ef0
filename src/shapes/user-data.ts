/**
 * The types of a game's `userData`. Augment it once with any of the keys `body`, `collider`, `joint` and `shape`.
 * A key that is left out gives `unknown`.
 *
 * ```ts
 * declare module 'carom' {
 *   interface UserData {
 *     body: Entity;
 *   }
 * }
 * ```
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Games add its keys.
export interface UserData {}

/** The type that a game has declared in {@link UserData} for one kind of object. */
export type UserDataOf<Kind extends 'body' | 'collider' | 'joint' | 'shape'> = Kind extends keyof UserData
  ? UserData[Kind]
  : unknown;
