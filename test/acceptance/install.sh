#!/usr/bin/env bash
# Installs the committed code outside the checkout, from a package and from a git URL, and runs the sample with each.
# With the package it also serves the live map, and compiles and runs the TypeScript program in docs/guides/library.md.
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

rm -r work
npm install --silent "@types/node@20"
awk '/^```ts/ && !seen { inside = seen = 1; next } /^```/ { inside = 0 } inside' "$repository/docs/guides/library.md" >program.ts
cat >wrong.ts <<'END'
import { exportTimetable, run } from 'rutefly';
// @ts-expect-error: there is no such format
await exportTimetable({ format: 'pdf', out: 'a.zip' });
// @ts-expect-error: nor such a setting
await run({ settings: { maxLayuver: '1h' } });
// @ts-expect-error: and results have types
export const legs: string = (await run()).legs;
END
"$repository/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node program.ts wrong.ts
node program.js | grep '^96 dated journeys'
