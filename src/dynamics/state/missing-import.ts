/** The error for a world of `carom/core` in which `subject` needs the export `name`. `call` shows how that is used. */
export function missingImport(subject: string, name: string, call: string): Error {
  return new Error(`${subject} needs an import. Import { ${name} } from 'carom/core', and call ${call}`);
}
