#!/usr/bin/env bash
# Installs the committed project elsewhere, from a packed tarball and from a git URL, and uses it as a
# customer would: a bundled scenario by name, then the library from JavaScript and from strict TypeScript.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' > package.json
  npm install --no-audit --no-fund --prefer-offline --loglevel=error "$2"
  node_modules/.bin/burstsim run pagerank | grep '^Makespan'
  node_modules/.bin/burstsim init > /dev/null
  node_modules/.bin/burstsim run scenario.yaml --no-compare > /dev/null

  cat > use.ts <<'END'
import { bounds, loadScenario, type RunResult, simulate } from 'burstsim';

const scenario = loadScenario('pagerank', { 'link.bandwidth': '1 Gbps' });
const result: RunResult = simulate(scenario);
const floor: number | null = bounds(scenario).guaranteed.lowerSeconds;
if (floor === null || !(result.makespanSeconds >= floor)) throw new Error('The run is below its bound');
// @ts-expect-error This compiles only if the types have been lost.
scenario.onPremise.vms satisfies string;
END
  "$project/node_modules/.bin/tsc" --strict --module nodenext --target es2023 use.ts
  node use.js
  echo "Installed from a $1: the command and the library work."
}

(cd "$project" && npm pack --loglevel=error --pack-destination "$work" > /dev/null)
check tarball "$work"/burstsim-*.tgz
check git-url "git+file://$project#$(git -C "$project" rev-parse HEAD)"
