#!/usr/bin/env bash
# Usage: tools/portability.sh [pattern of the test files to run]
# Debian on x86-64 only: it uses Debian's two BLAS builds and its cross compilers.
set -euo pipefail

export DIMCLUST_SKIP_LARGE=true
system=usr/lib/x86_64-linux-gnu
unpacked=${XDG_CACHE_HOME:-$HOME/.cache}/dimclust/openblas
openblas=$unpacked/$system/openblas-pthread

# Usage: test_with_blas <variant> <folder of the BLAS> <folder of LAPACK> [pattern]
test_with_blas() (
  export R_LIBS=$PWD/out/$1:${R_LIBS:-} LD_LIBRARY_PATH=$2
  export LD_PRELOAD=$2/libblas.so.3:$3/liblapack.so.3
  # The loader only warns of a library that it cannot find, and R then runs on its usual one.
  Rscript -e 'used <- c(extSoftVersion()[["BLAS"]], La_library())' -e 'writeLines(used)' \
    -e 'stopifnot(dirname(used) == normalizePath(commandArgs(TRUE)))' "$2" "$3"
  Rscript tools/run-tests.R "${@:4}"
)

tools/compile-strictly.sh clang -fopenmp
tools/compile-strictly.sh aarch64-linux-gnu-gcc -fopenmp
# MinGW's own isnan() converts to float, in a branch that is never taken.
tools/compile-strictly.sh x86_64-w64-mingw32-gcc -fopenmp -Wno-float-conversion

echo "clang, with OpenBLAS"
# Installed, OpenBLAS would become the BLAS of every program on the machine.
[ -e "$openblas/liblapack.so.3" ] || tools/unpack-debian.sh amd64 "$unpacked" libopenblas0-pthread
tools/install-variant.sh clang "CC = clang"
test_with_blas clang "$openblas" "$openblas" "$@"

echo "gcc without OpenMP, with the reference BLAS"
tools/install-variant.sh serial "SHLIB_OPENMP_CFLAGS ="
test_with_blas serial "/$system/blas" "/$system/lapack" "$@"

tools/test-on-conda.sh oldest "$@"
tools/test-on-conda.sh newest "$@"
tools/test-on-aarch64.sh "$@"
