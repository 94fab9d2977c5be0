/**
 * Imports a stage's or a format's module, which its description names by URL. The command line's bundle has a table of
 * those modules in place of this file: see scripts/bundle.js.
 */
export const importModule = <Module = unknown>(module: URL): Promise<Module> => import(module.href);
