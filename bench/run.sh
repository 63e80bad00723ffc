#!/usr/bin/env bash
# Usage: bench/run.sh [pattern of the cases] [pattern of the peers]
set -euo pipefail

export BENCH_PYTHON=${BENCH_PYTHON:-$PWD/out/python/bin/python}
if [ ! -x "$BENCH_PYTHON" ]; then
  micromamba create --yes --quiet --prefix out/python --channel conda-forge \
    python scikit-learn scipy fastcluster threadpoolctl
fi
Rscript bench/speed.R "$@"
