#!/usr/bin/env bash
# Usage: tools/install-variant.sh <name> <line of Makevars>...
# Builds a copy of the package with those settings, into the library out/<name>.
set -euo pipefail

library=$PWD/out/$1
shift
rm -rf "$library"
mkdir -p "$library/source"
cp -R DESCRIPTION NAMESPACE R inst src "$library/source"
find "$library/source" \( -name '*.o' -o -name '*.so' \) -delete
printf '%s\n' "$@" > "$library/Makevars"
R_MAKEVARS_USER=$library/Makevars R CMD INSTALL --no-docs --no-test-load --library="$library" \
  "$library/source" > "$library/install.log" 2>&1 || { cat "$library/install.log" && exit 1; }
