#!/usr/bin/env bash
# Usage: tools/check.sh <tarball>
# Fails on any error, warning or note, except the notes that come from the machine.
set -euo pipefail

export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false
export _R_CHECK_FORCE_SUGGESTS_=false
# Unset, R asks systemd for it, and the complaint in a container becomes a note.
export TZ=${TZ:-UTC}
# Debian compiles every package with these.
export _R_CHECK_COMPILATION_FLAGS_KNOWN_="-Wformat -Werror=format-security -Wdate-time"

folder=$(cd "$(dirname "$1")" && pwd)

# For a suggested package that is absent, the check asks CRAN's web site whether it is orphaned,
# and stops if it cannot. An empty list lets it run offline.
export R_CRAN_WEB=file://$folder/offline
mkdir -p "$folder/offline/web/packages"
Rscript -e 'saveRDS(data.frame(Package = "", Maintainer = "")[0, ], commandArgs(TRUE))' \
  "$folder/offline/web/packages/packages.rds"

R CMD check --as-cran --no-manual --output="$folder" "$1"

Rscript - "$folder/dimclust.Rcheck/00check.log" <<'END'
found <- tools::check_packages_in_dir_details(logs = commandArgs(TRUE))
from_machine <- found$Status %in% c("NOTE", "INFO") &
  grepl("^Packages? suggested but not available", found$Output)
ours <- found[!from_machine & !found$Status %in% c("OK", "Note_to_CRAN_maintainers"), ]
if (nrow(ours) > 0) print(ours)
quit(status = as.integer(nrow(ours) > 0))
END
