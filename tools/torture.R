# Runs every entry point with a collection at each allocation, which exposes
# any object that C has left unprotected.

source("tools/entry-calls.R")

for (name in names(entry_calls)) {
  arguments <- entry_calls[[name]]
  expected <- withr::with_seed(1, call_entry(name, arguments))
  set.seed(1)
  gctorture(TRUE)
  result <- call_entry(name, arguments)
  gctorture(FALSE)
  if (!identical(result, expected)) stop("`", name, "` changed under torture.")
}
cat(length(entry_calls), "entry points gave the same result under gctorture.\n")
