#' Write a report of a clustering
#'
#' Writes one HTML page that you can send to someone. It needs no other file,
#' runs no script, and fits a phone's screen or a printed page.
#'
#' The page opens with what `print()` says, and a description of each cluster.
#' Then come a table of [how the clusters differ][summary.dimclust], a picture
#' of them, their stability, the next best numbers of clusters if the fit chose
#' one, what was done to each column, the distances between rows before and
#' after columns were dropped, and the seed and versions that made the fit.
#'
#' The page holds no identifiers, free text or row names, unless you ask for the
#' `assignments`. It does hold the names of columns and levels, and the
#' description of a small cluster says much about its few rows.
#'
#' @param fit A result of [dimclust()].
#' @param file The path to write to. A file already there is replaced.
#' @inheritParams summary.dimclust
#' @param title The title of the page.
#' @param names A name for each cluster, in the order of their numbers.
#' @param assignments Whether the page should offer a CSV file to download,
#'   which is stored inside it. The file gives each row's number, its name if it
#'   has one, its cluster and its probability. Text that a spreadsheet would run
#'   as a formula gets an apostrophe in front.
#' @return The full path of the file, invisibly.
#' @export
#' @examples
#' fit <- dimclust(paper_data("wine"), k = 3)
#' summary(fit, resamples = 0)$clusters$description
#' write_report(
#'   fit, tempfile(fileext = ".html"),
#'   title = "Three styles of wine", names = c("Pale", "Rich", "Dark")
#' )
write_report <- function(fit, file, resamples = NULL,
                         title = "Clustering report", names = NULL,
                         assignments = FALSE) {
  if (!inherits(fit, "dimclust")) {
    refuse_argument(fit, "fit", "a result of `dimclust()`")
  }
  check_output_path(file)
  fit <- migrate_fit(fit, "fit")
  resamples <- check_resamples(resamples)
  check_texts(title, 1, "title", "one string")
  if (!is.null(names)) {
    expected <- paste0("a different name for each cluster (", fit$k, ")")
    check_texts(names, fit$k, "names", expected)
  }
  check_flag(assignments, "assignments")

  profile <- profile_clusters(fit)
  about <- summarise_clusters(fit, profile, resamples)
  page <- html_page(title, c(
    html_tag("p", html_text(headline(fit)), class = "lead"),
    html_tag("p", html_sentence(paste(explain_fit(fit), collapse = " "))),
    if (length(fit$notes) > 0) {
      html_tag("p", html_sentence(paste(fit$notes, collapse = " ")), "note")
    },
    report_clusters(about, names),
    if (assignments) report_assignments(fit, names),
    report_profiles(profile, fit$k, names),
    report_picture(fit, names),
    report_certainty(fit, about, names),
    report_k(fit),
    report_columns(fit),
    report_contrast(fit),
    report_origin(fit)
  ))
  writeLines(enc2utf8(page), file, useBytes = TRUE)
  invisible(normalizePath(file))
}

check_texts <- function(texts, count, arg, expected) {
  fits <- is.character(texts) && length(texts) == count
  if (!fits || any(texts %in% c(NA, "")) || anyDuplicated(texts)) {
    refuse_argument(texts, arg, expected)
  }
}

check_output_path <- function(file) {
  if (!is.character(file) || length(file) != 1 || file %in% c(NA, "")) {
    refuse_argument(file, "file", "one path")
  }
  existing <- if (file.exists(file)) file else dirname(file)
  if (dir.exists(file) || file.access(existing, 2) != 0) {
    abort(
      "{.arg file} must be a file that you can write, in a folder that exists,
       not {.file {file}}.",
      "argument"
    )
  }
}

report_origin <- function(fit) {
  html_tag("footer", html_text(sprintf(
    "Fitted by dimclust %s on R %s, with seed %d%s.",
    fit$versions[["dimclust"]], fit$versions[["R"]], fit$seed,
    if (fit$settings$scale) "" else " and no scaling"
  )))
}
