# Times R calls here and Python calls in a child process, in the same way.

memory_field <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  1024 * as.double(gsub("[^0-9]", "", line))
}

now <- function() as.double(Sys.time())

# A quick call is repeated, so that the clock can see it.
time_r <- function(call, data) {
  run <- eval(
    call("function", NULL, call), list2env(data, parent = globalenv())
  )
  gc()
  cat("5", file = "/proc/self/clear_refs")
  before <- memory_field("VmRSS")
  set.seed(1)
  start <- now()
  answer <- run()
  seconds <- now() - start
  bytes <- memory_field("VmHWM") - before
  if (seconds < 0.01) {
    repeats <- ceiling(0.02 / seconds)
    start <- now()
    for (i in seq_len(repeats)) run()
    seconds <- (now() - start) / repeats
  }
  list(seconds = seconds, bytes = bytes, answer = answer)
}

start_python <- function(threads) {
  env <- Sys.getenv()
  # OpenBLAS picks its best kernel unless it is told otherwise.
  env <- env[!grepl("^(OPENBLAS_|OMP_NUM_THREADS|LD_)", names(env))]
  processx::process$new(
    Sys.getenv("BENCH_PYTHON"), "bench/peers.py",
    stdin = "|", stdout = "|", stderr = "",
    env = c(
      env, OMP_NUM_THREADS = threads, OPENBLAS_NUM_THREADS = threads,
      NUMBA_NUM_THREADS = threads
    )
  )
}

read_reply <- function(python) {
  repeat {
    python$poll_io(-1)
    reply <- python$read_output_lines(1)
    if (length(reply) == 1) {
      return(reply)
    }
    if (!python$is_alive()) stop("Python has stopped.")
  }
}

ask_python <- function(python, ...) {
  python$write_input(paste(..., "\n"))
  read_reply(python)
}

send_data <- function(python, data) {
  file <- withr::local_tempfile()
  # A sparse table goes as its slots.
  if (isS4(data$x)) {
    data[c("entries", "rows", "starts")] <- list(data$x@x, data$x@i, data$x@p)
  }
  for (name in names(Filter(is.numeric, data))) {
    value <- data[[name]]
    writeBin(as.double(value), file)
    ask_python(python, "load", name, NROW(value), NCOL(value), file)
  }
}

time_python <- function(python, peer) {
  file <- withr::local_tempfile()
  reply <- scan(text = ask_python(python, "run", peer, file), quiet = TRUE)
  answer <- readBin(file, "double", file.size(file) / 8)
  list(seconds = reply[[1]], bytes = reply[[2]], answer = answer)
}

time_tool <- function(tool, data, python) {
  # Idle BLAS threads spin for a while, and would slow the next tool.
  Sys.sleep(0.15)
  if (is.character(tool)) time_python(python, tool) else time_r(tool, data)
}

# A timed run follows one that has just used its memory, and compiled its code.
# That saves a second or two, which hardly matters to a very slow R call.
time_warm <- function(tool, data, python) {
  first <- time_tool(tool, data, python)
  if (is.character(tool) || first$seconds < 20) {
    time_tool(tool, data, python)
  } else {
    first
  }
}

# The tools take turns, so that a change in the machine's speed hits them all.
# Each is given its median; one that takes over a second runs only once.
time_tools <- function(tools, data, python, rounds = 3) {
  runs <- lapply(tools, function(tool) list())
  for (round in seq_len(rounds)) {
    for (name in names(tools)) {
      if (round > 1 && runs[[name]][[1]]$seconds > 1) next
      runs[[name]][[round]] <- time_warm(tools[[name]], data, python)
    }
  }
  lapply(runs, function(each) {
    list(
      seconds = median(vapply(each, `[[`, 0, "seconds")),
      bytes = max(vapply(each, `[[`, 0, "bytes")), answer = each[[1]]$answer
    )
  })
}

format_seconds <- function(seconds) {
  if (seconds >= 0.1) {
    sprintf("%.2f s", seconds)
  } else {
    paste(signif(1000 * seconds, 2), "ms")
  }
}

print_row <- function(...) cat("|", paste(c(...), collapse = " | "), "|\n")
