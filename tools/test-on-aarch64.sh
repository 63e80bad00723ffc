#!/usr/bin/env bash
# Usage: tools/test-on-aarch64.sh [pattern of the test files to run]
# Runs the tests on Debian's arm64 build of R under qemu. The packages are unpacked into the user's
# cache, so this machine's own are not touched.
set -euo pipefail

root=${XDG_CACHE_HOME:-$HOME/.cache}/dimclust/aarch64
home=$root/usr/lib/R
libraries=$root/usr/lib/aarch64-linux-gnu

# Debian's links and R's launcher hold absolute paths, which would lead to this machine's own R.
relocate() {
  find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
  done
  ln -sf "$home/etc/Renviron.ucf" "$home/etc/Renviron"
  sed -i -E "s#=(/usr/(lib|share)/R)#=$root\1#" "$home/bin/R"
}

# With a script in the program's place, the processes that R starts are emulated too.
emulate() {
  local program=$root/emulated/${1##*/}
  mkdir -p "$root/emulated"
  mv "$1" "$program"
  cat > "$1" <<END
#!/bin/sh
exec qemu-aarch64-static -L "$root" -E RHOME="$home" \\
  -E LD_LIBRARY_PATH="$home/lib:$libraries/blas:$libraries/lapack" "$program" "\$@"
END
  chmod +x "$1"
}

if [ ! -e "$root/emulated/Rscript" ]; then
  tools/unpack-debian.sh arm64 "$root" r-base-core libblas3 liblapack3 \
    r-cran-{ggplot2,generics,testthat,withr,callr,clue,cluster,future,mass,matrix,mclust}
  relocate
  emulate "$home/bin/exec/R"
  emulate "$home/bin/Rscript"
fi

export PATH=$home/bin:$PATH R_LIBS=$PWD/out/aarch64 R_LIBS_SITE=$home/site-library
# Debian's Renviron.site would add this machine's own packages.
export R_ENVIRON=/dev/null
Rscript -e 'writeLines(paste(R.version.string, "on", R.version$arch))'
tools/install-variant.sh aarch64 "CC = aarch64-linux-gnu-gcc" "FLIBS =" \
  "LIBR = $home/lib/libR.so" "BLAS_LIBS = $libraries/blas/libblas.so.3" \
  "LAPACK_LIBS = $libraries/lapack/liblapack.so.3"
Rscript tools/run-tests.R "$@"
