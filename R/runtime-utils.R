`%||%` <- function(x, fallback) {
  if (is.null(x)) fallback else x
}

# Unlike `data.frame()`, it leaves names and columns as they are.
new_frame <- function(columns, class = NULL) {
  attributes(columns) <- list(
    names = names(columns),
    class = c(class, if (length(class)) "dimclust_result", "data.frame"),
    row.names = .set_row_names(length(columns[[1]]))
  )
  columns
}

format_count <- function(count) {
  formatC(count, format = "d", big.mark = ",")
}

# "1 row", "2,000 rows"
count_of <- function(count, noun) {
  paste(format_count(count), if (count == 1) noun else paste0(noun, "s"))
}

# "a, b, c and 4 more"
list_some <- function(items, most = 5) {
  shown <- paste(utils::head(items, most), collapse = ", ")
  left <- length(items) - most
  if (left > 0) paste(shown, "and", format_count(left), "more") else shown
}

say <- function(...) {
  writeLines(strwrap(paste0(...), width = getOption("width"), exdent = 2))
}

first_columns <- function(x, count) {
  x[, seq_len(min(count, ncol(x))), drop = FALSE]
}

scale_columns <- function(x, by) {
  x * rep(by, each = nrow(x))
}

# Sums of values up to this size stay finite.
largest_value <- 1e300

replace_gaps <- function(x, value) {
  if (anyNA(x)) replace(x, is.na(x), value) else x
}

renumber <- function(cluster) {
  match(cluster, unique(cluster))
}

list_rows <- function(rows, noun) {
  paste0(count_of(length(rows), noun), " (", list_some(rows, 8), ")")
}
