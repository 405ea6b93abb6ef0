import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export const root = resolve(import.meta.dirname, '../..');

/** Runs a program in `folder` and returns what it prints. Throws, with all that it printed, if it fails. */
export function run(folder, program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

/** Runs one of the checkout's own tools in `folder`. */
export function runTool(folder, tool, ...args) {
  return run(folder, join(root, 'node_modules/.bin', tool), ...args);
}

/** Packs the checkout into `folder`, and returns what to give `npm install`. */
export function createTarball(folder) {
  run(root, 'npm', 'pack', '--pack-destination', folder);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}

/** Commits the checkout's files, as they are now, to a new repository in `folder`, and returns its URL. */
export function createRepository(folder) {
  const repository = join(folder, 'repository');
  const files = run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files)
    if (existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  return `git+${pathToFileURL(repository)}`;
}

/** Installs `specifier` in `project`, with all else that the project depends on. */
export function install(project, specifier) {
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', specifier);
}

/** Makes a project of `files` (text by name) in `folder`, installs `specifier` in it, and returns its path. */
export function createProject(folder, specifier, files) {
  const project = join(folder, 'project');
  mkdirSync(join(project, 'public'), { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  install(project, specifier);
  return project;
}
