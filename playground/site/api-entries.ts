/** The package's API as TypeDoc reads it, and a flat list of its entries. */
import type { Application, DeclarationReflection, ProjectReflection } from 'typedoc';
import { inProject } from './project.js';

/** A module, one of its exports, or a member of an export. */
export interface Entry {
  /** As a program writes it, such as `createBody`. */
  name: string;
  /** The export that it is a member of. */
  owner?: Entry;
  /** Such as `Class` or `Method`. */
  kind: string;
  /** The name of its type, if it is a property of a named type. */
  type?: string;
  summary: string;
  /** From the site's root. */
  address: string;
  /** Whether it repeats a member of another entry. */
  inherited: boolean;
}

/** What `readApi` returns. */
export interface Api {
  app: Application;
  project: ProjectReflection;
  entries: Entry[];
}

/** Reads the package's source. It takes some seconds. */
export async function readApi(): Promise<Api> {
  const { Application, Comment, KindRouter, ReflectionKind } = await import('typedoc');
  const app = await Application.bootstrapWithPlugins({
    options: inProject('typedoc.json'),
    tsconfig: inProject('tsconfig.json'),
    customCss: inProject('playground/styles/reference.css'),
    favicon: inProject('playground/logo.svg'),
    skipErrorChecking: true,
    logLevel: 'Error',
  });
  const project = await app.convert();
  if (!project) throw new Error('TypeDoc could not read the package.');
  const router = new KindRouter(app);
  router.buildPages(project);

  const world = project.getChildByName(['carom', 'World']);
  const core = project.getChildByName(['carom/core']);

  /** `carom/core` has the members of `World` again, in its base class and as functions. The manual means those of `World`. */
  function isRepeated({ name, parent, inheritedFrom }: DeclarationReflection): boolean {
    if (parent === core || parent === core?.getChildByName(['World'])) return !!world?.getChildByName([name]);
    return parent !== world && inheritedFrom?.reflection !== undefined;
  }

  function list(reflection: DeclarationReflection, owner?: Entry): Entry[] {
    if (reflection.kindOf([ReflectionKind.Constructor, ReflectionKind.Reference])) return [];
    const described = reflection.getSignature ?? reflection.signatures?.[0] ?? reflection;
    const entry: Entry = {
      name: reflection.name,
      owner,
      kind: ReflectionKind.singularString(reflection.kind),
      type: described.type?.type === 'reference' ? described.type.name : undefined,
      summary: Comment.combineDisplayParts((reflection.comment ?? described.comment)?.summary),
      address: `api/${router.getFullUrl(reflection)}`,
      inherited: isRepeated(reflection),
    };
    const asOwner = reflection.kindOf(ReflectionKind.Module) ? undefined : entry;
    return [entry, ...(reflection.children ?? []).flatMap((child) => list(child, asOwner))];
  }
  return { app, project, entries: (project.children ?? []).flatMap((module) => list(module)) };
}
