/** What the commands share: reading arguments, installing the peers and describing the machine. */
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { cpus, machine, type } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

/** The absolute path of a file named from the bench folder. */
export const benchPath = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const readPackage = (folder) => JSON.parse(readFileSync(benchPath(`${folder}/package.json`), 'utf8'));

function installedVersion(name) {
  const folder = `node_modules/${name}`;
  return existsSync(benchPath(`${folder}/package.json`)) ? readPackage(folder).version : undefined;
}

/** Installs the peers unless each is there at its pinned version. npm's output stays out of the tables. */
export function installPeers() {
  const pinned = Object.entries(readPackage('.').dependencies);
  if (pinned.every(([name, version]) => installedVersion(name) === version)) return;
  execSync('npm ci --no-audit --no-fund', {
    cwd: benchPath('.'),
    stdio: ['ignore', process.stderr, 'inherit'],
  });
}

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** The flags given, and as `names` the other arguments. */
export function readArguments(options) {
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { ...values, names: positionals };
  } catch (error) {
    const flags = Object.keys(options).map((name) => `--${name}`);
    return refuse(`${error.message.split('. ')[0]}. Options: ${flags.join(', ') || 'none'}.`);
  }
}

/** The names asked for, which must be keys of `known`; or, with none asked for, `fallback`. */
export function choose(kind, asked, known, fallback = Object.keys(known)) {
  const unknown = asked?.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined)
    refuse(`Unknown ${kind} "${unknown}". Choose from: ${Object.keys(known).join(', ')}.`);
  return asked?.length > 0 ? [...new Set(asked)] : fallback;
}

export function printEnvironment(packageNames, runtime = `Node ${process.versions.node}`) {
  const peers = [...new Set(packageNames)]
    .filter(Boolean)
    .map((name) => `, ${name} ${installedVersion(name)}`);
  const hardware = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${type()} ${machine()}`;
  console.log(`\n${hardware}, ${runtime}. carom ${readPackage('..').version}${peers.join('')}.`);
}
