import { engines } from '../engines/index.js';

/**
 * Times entrants (`{ engine, scene, scale?, full?, stages?, soft? }`) against each other, and returns a result for each.
 *
 * Each has a fresh thread, so its own heap and compiled code, and only one runs at a time. They take turns in
 * short slices, so a machine whose speed drifts slows them all alike.
 *
 * @param spawn Starts a thread that holds a `Trial`, and returns `{ ask(message), stop() }`.
 */
export async function race(entrants, spawn) {
  const lanes = entrants.map((entrant) => ({
    entrant,
    thread: spawn(),
    failure: undefined,
    plan: undefined,
  }));

  async function call(lane, method, argument) {
    if (lane.failure) return undefined;
    const { value, failure } = await lane.thread.ask({ method, argument });
    lane.failure = failure;
    return value;
  }

  async function takeTurns(slices) {
    for (let slice = 0; slice < slices; slice++) {
      for (let turn = 0; turn < lanes.length; turn++) {
        const lane = lanes[(slice + turn) % lanes.length];
        const due = (done) => Math.round((lane.plan.steps * done) / slices);
        if (lane.plan) await call(lane, 'run', due(slice + 1) - due(slice));
      }
    }
  }

  try {
    for (const lane of lanes) lane.plan = await call(lane, 'prepare', lane.entrant);
    const { runs, slices } = lanes.find(({ plan }) => plan)?.plan ?? { runs: 0 };
    for (let run = 0; run < runs; run++) {
      if (run > 0) for (const lane of lanes) await call(lane, 'build');
      await takeTurns(slices);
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

/** Sets carom's result beside that of the fastest peer on one thread whose outcome was right. */
export function compare(results) {
  const carom = results.find(({ engine }) => engine === 'carom');
  const [peer] = results
    .filter((result) => result !== carom && isTimed(result) && !engines[result.engine].threaded)
    .sort((a, b) => a.mean - b.mean);
  if (!isTimed(carom) || !peer) return { carom, peer };
  return { carom, peer, ratio: peer.mean / carom.mean, worstRatio: peer.worst / carom.worst };
}
