// Records what a world or a body hears.

const NAMES = ['contactBegin', 'contactEnd', 'sensorBegin', 'sensorEnd', 'sleep', 'wake'];

/** A list that grows by each event, with its `name` added. */
export function record(source, names = NAMES) {
  const log = [];
  for (const name of names) source.on(name, (event) => log.push({ name, ...event }));
  return log;
}

export const recordContacts = (source) => record(source, ['contactBegin', 'contactEnd']);

export const recordSensors = (source) => record(source, ['sensorBegin', 'sensorEnd']);

export const namesOf = (log) => log.map(({ name }) => name);

/** The pairs that a log leaves open. Throws at a second begin, or at an end with no begin. */
export function openPairs(log) {
  const open = new Set();
  for (const { name, colliderA, colliderB, sensor, collider } of log) {
    if (name === 'sleep' || name === 'wake') continue;
    const key = sensor ? `sensor ${sensor.id} ${collider.id}` : `contact ${colliderA.id} ${colliderB.id}`;
    if (open.has(key) === name.endsWith('Begin')) throw new Error(`${name} out of turn for ${key}`);
    if (!open.delete(key)) open.add(key);
  }
  return [...open];
}
