#!/bin/sh
# Lints the JavaScript and CSS, checks their format, and checks that the oldest supported browsers
# have every feature that they use. With --write it mends what it can.
cd "$(dirname "$0")/.." || exit
status=0
npx --yes @biomejs/biome@2.6.11 check --error-on-warnings "$@" || status=1
# npx puts the packages' .bin folder first on PATH, which is how Node is told where they are.
npx --yes -p @mdn/browser-compat-data@8.1.9 -p acorn@8.19.2 -p postcss@8.5.35 \
  -c 'NODE_PATH="${PATH%%:*}/.." node scripts/browser_support.cjs' || status=1
exit $status
