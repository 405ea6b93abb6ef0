/** The package's tarball, and how a visitor installs it. */
import { execSync } from 'node:child_process';
import { collect, type Files, inProject, readText } from './project.js';

const { name, version } = JSON.parse(readText('package.json')) as { name: string; version: string };

/** The file that `npm pack` writes. */
export const TARBALL = `${name}-${version}.tgz`;

/** The package as it has been built, for `npm install`. */
export function packPackage(): Promise<Files> {
  return collect((folder) =>
    execSync(`npm pack --silent --ignore-scripts --pack-destination "${folder}"`, { cwd: inProject('.') }),
  );
}

/**
 * Puts a download from this site before each command that installs the tarball from a path. npm 12 refuses to install
 * from an address by default. The pages' script fills in the address, which only the browser knows.
 */
export function installFromSite(html: string): string {
  const download = `curl <span class="site-address">https://this-site/</span>${TARBALL} -o ${TARBALL}`;
  return html.replace(/npm install path\/to\/\S+\.tgz/g, `${download}\nnpm install ./${TARBALL}`);
}
