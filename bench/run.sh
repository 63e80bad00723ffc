#!/usr/bin/env bash
# Usage: bench/run.sh [pattern of the cases] [pattern of the peers]
set -euo pipefail

export BENCH_PYTHON=${BENCH_PYTHON:-$PWD/out/python/bin/python}
if ! "$BENCH_PYTHON" -c 'import faiss, igraph, scanpy' 2> /dev/null; then
  micromamba create --yes --quiet --prefix out/python --channel conda-forge \
    python scikit-learn scipy fastcluster threadpoolctl pynndescent faiss-cpu \
    scanpy python-igraph
fi
Rscript bench/speed.R "$@"
