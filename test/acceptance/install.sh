#!/usr/bin/env bash
# Installs the committed code outside the checkout, from a package and from a git URL, and runs the sample with each.
set -euo pipefail
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset RUTEFLY_XSD

npm pack --silent --pack-destination "$scratch" >/dev/null
for source in "$scratch"/*.tgz "git+file://$repository"; do
  cd "$(mktemp -d "$scratch/user.XXXX")"
  echo '{}' >package.json
  npm install --silent "$source"
  npx --no-install rutefly run --sample | grep '^Valid'
done
