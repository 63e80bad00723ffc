fill_names <- function(names, count) {
  if (is.null(names)) {
    return(sprintf("V%d", seq_len(count)))
  }
  blank <- is.na(names) | !nzchar(names)
  if (any(blank)) names[blank] <- sprintf("V%d", which(blank))
  names
}

feature_names <- function(x) {
  fill_names(dimnames(x)[[2L]], dim(x)[[2L]])
}

quote_names <- function(names) {
  paste0("`", encodeString(names), "`")
}

label_columns <- function(names, notes) {
  paste0(quote_names(names), " (", notes, ")")
}

# `x` is a matrix or a list of columns.
describe_column <- function(x, position) {
  name <- (if (is.matrix(x)) colnames(x) else names(x))[position]
  if (length(name) == 0 || is.na(name) || !nzchar(name)) {
    paste("column", position)
  } else {
    paste("column", quote_names(name))
  }
}
