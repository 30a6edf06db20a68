#!/bin/sh
# Lints the JavaScript and CSS, and checks their format. With --write it mends what it can.
cd "$(dirname "$0")/.." && exec npx --yes @biomejs/biome@2.6.11 check --error-on-warnings "$@"
