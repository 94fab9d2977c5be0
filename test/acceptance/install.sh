#!/usr/bin/env bash
# Installs the committed code outside the checkout, from a package and from a git URL, and runs the sample with each.
# With the package it also serves the live map, follows the tutorial and the guides that use the package's own files,
# and checks the library guide's programs against the package's types.
set -euo pipefail
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset RUTEFLY_XSD

npm pack --silent --pack-destination "$scratch" >/dev/null
for source in "git+file://$repository" "$scratch"/*.tgz; do
  cd "$(mktemp -d "$scratch/user.XXXX")"
  echo '{"type": "module"}' >package.json
  npm install --silent "$source"
  npx --no-install rutefly run --sample | grep '^Valid'
done

# The map's page and all that it loads must come from the installed package.
node "$repository/test/acceptance/installed-map.js" node_modules/rutefly/dist/cli/main.js

installed=$PWD
(cd "$repository" && INSTALLED_IN=$installed npx --no-install vitest run test/docs/{tutorial,guides/library,guides/own-sql,guides/nightly-job}.test.ts)

npm install --silent "@types/node@20"
awk '/^```js/ { file = "program" ++count ".ts"; next } /^```/ { file = "" } file { print >file }' "$repository/docs/guides/library.md"
cat >wrong.ts <<'END'
import { exportTimetable, run } from 'rutefly';
// @ts-expect-error: there is no such format
await exportTimetable({ format: 'pdf', out: 'a.zip' });
// @ts-expect-error: nor such a setting
await run({ settings: { maxLayuver: '1h' } });
// @ts-expect-error: and results have types
export const legs: string = (await run()).legs;
END
"$repository/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node --noEmit program*.ts wrong.ts
