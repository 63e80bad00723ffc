#!/usr/bin/env bash
# Usage: tools/sanitize.sh [number of random calls]
set -euo pipefail

tools/install-variant.sh sanitized "CC = gcc" \
  "CFLAGS = -g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
   -fno-sanitize-recover=all" "SHLIB_LDFLAGS = -shared -fsanitize=address,undefined"

export R_LIBS=$PWD/out/sanitized:${R_LIBS:-}
export DIMCLUST_SKIP_LARGE=true
# R keeps memory until it exits, so leaks are a matter for the tests.
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
export LD_PRELOAD

Rscript tools/run-tests.R
Rscript tools/torture.R
Rscript tools/sweep.R "${1:-3000}"
