// The options of colliders as properties of a body, where other engines have them.
import { checkColliderOption } from '../bodies/collider-changes.js';
import { checkFluid } from '../state/fluid.js';
import type { OptionEntry } from '../state/option-table.js';
import type { State } from '../state/state.js';
import type { Warnings } from './misuse.js';

/** What this needs of a `Body`. */
interface Body {
  readonly worldCore: { readonly warnings: Warnings };
  readonly colliderList: readonly {
    readonly slot: number;
    readOption(option: OptionEntry): unknown;
    writeOption(option: OptionEntry, value: unknown): void;
  }[];
  edit(): State;
}

/** The option of the body's oldest collider, or its default. */
export function readFromColliders({ colliderList }: Body, option: OptionEntry): unknown {
  return colliderList.length > 0 ? colliderList[0].readOption(option) : option.default;
}

/** Sets an option on all of a body's colliders. What cannot be set on all gives a warning, and is set on none. */
export function writeToColliders(body: Body, option: OptionEntry, value: unknown): void {
  const { name } = option;
  const { colliderList } = body;
  try {
    const state = body.edit();
    if (colliderList.length === 0) throw new Error('it has none');
    for (const { slot } of colliderList) {
      checkColliderOption(state, slot, option, value);
      if (name === 'fluid') checkFluid(value != null, state.colliders.isSensor(slot), state.hooks);
    }
  } catch (error) {
    body.worldCore.warnings.once(
      name,
      `body.${name} was not set on the body's colliders: ${(error as Error).message}`,
    );
    return;
  }
  for (const collider of colliderList) collider.writeOption(option, value);
}
