const SLICES = 30;

/**
 * Times entrants (`{ engine, scene, scale?, stages? }`) against each other, and returns a result for each.
 *
 * Each has a fresh thread, so its own heap and compiled code, and only one runs at a time. They take turns in
 * short slices, so a machine whose speed drifts slows them all alike.
 *
 * @param spawn Starts a thread that holds a `Trial`, and returns `{ ask(message), stop() }`.
 */
export async function race(entrants, spawn) {
  const lanes = entrants.map((entrant) => ({ entrant, thread: spawn(), failure: undefined, steps: 0 }));

  async function call(lane, method, argument) {
    if (lane.failure) return undefined;
    const { value, failure } = await lane.thread.ask({ method, argument });
    lane.failure = failure;
    return value;
  }

  try {
    for (const lane of lanes) lane.steps = await call(lane, 'prepare', lane.entrant);
    for (let slice = 0; slice < SLICES; slice++) {
      for (let turn = 0; turn < lanes.length; turn++) {
        const lane = lanes[(slice + turn) % lanes.length];
        const due = (slices) => Math.round((lane.steps * slices) / SLICES);
        await call(lane, 'run', due(slice + 1) - due(slice));
      }
    }
    const results = [];
    for (const lane of lanes)
      results.push({ ...lane.entrant, ...(await call(lane, 'finish')), ...lane.failure });
    return results;
  } finally {
    await Promise.all(lanes.map(({ thread }) => thread.stop()));
  }
}

/** Whether a result has a time that counts. */
export const isTimed = (result) => result !== undefined && !result.fault && !result.unsupported;

/** Sets carom's result beside that of the fastest peer whose outcome was right. */
export function compare(results) {
  const carom = results.find(({ engine }) => engine === 'carom');
  const [peer] = results
    .filter((result) => result !== carom && isTimed(result))
    .sort((a, b) => a.mean - b.mean);
  return { carom, peer, ratio: isTimed(carom) && peer ? peer.mean / carom.mean : undefined };
}
