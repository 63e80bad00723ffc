# One of "number", "numbers as text", "text", "factor", "date" and "other".
column_kind <- function(column) {
  if (is.numeric(column) || is.logical(column)) {
    "number"
  } else if (is.factor(column)) {
    # Someone who makes a factor of whole numbers means them as labels.
    labels <- all(grepl("^-?[0-9]+$", levels(column), useBytes = TRUE))
    if (!labels && holds_numbers(column)) "numbers as text" else "factor"
  } else if (is.character(column)) {
    if (holds_numbers(column)) "numbers as text" else "text"
  } else if (inherits(column, c("Date", "POSIXt", "difftime"))) {
    "date"
  } else {
    "other"
  }
}

column_numbers <- function(column) {
  # Without bit64's methods, as.double() would read the bits as a double.
  if (inherits(column, "integer64")) {
    need_package("bit64", "to read a column of 64-bit integers")
  }
  as.double(column)
}

# Digits as people type them: with either decimal mark, grouping, a sign or
# brackets, and a currency sign or a unit. Bytes, so that no encoding fails.
typed_number <- paste0(
  "^[^[:alnum:]]*[0-9]+([^[:alnum:]/:-]{1,3}[0-9]+)*[.,]?([eE][-+]?[0-9]+)?",
  "([^[:alnum:]/:-]+[[:alpha:]/]{0,4}|[cdkm]?[glmLs])?[^[:alnum:]]*$"
)
date_or_band <- "^[0-9]{1,2}[.][0-9]{1,2}[.][0-9]{4}|[+]$"
typed_blank <- "^[^[:alnum:]]*(n/?a|n[.]a|nan|null|none|missing)?[^[:alnum:]]*$"

looks_numeric <- function(text) {
  grepl(typed_number, text, perl = TRUE, useBytes = TRUE) &
    !grepl(date_or_band, text, perl = TRUE, useBytes = TRUE)
}

holds_numbers <- function(column) {
  text <- as.character(column[!is.na(column)])
  numeric <- looks_numeric(text)
  blank <- grepl(typed_blank, text, TRUE, perl = TRUE, useBytes = TRUE)
  words <- text[!numeric & !blank]
  # A mark such as "ND" may fill most of a column of measurements.
  marked <- length(unique(words)) <= 3 && length(unique(text[numeric])) >= 5
  sum(numeric) > length(words) || marked
}

refuse_columns <- function(columns, kinds, arg) {
  typed <- which(kinds == "numbers as text")
  if (length(typed) > 0) refuse_typed_numbers(columns, typed, arg)
  names <- fill_names(names(columns), length(columns))
  refuse_other_kinds(label_columns(names, kinds)[kinds != "number"], arg)
}

refuse_other_kinds <- function(labels, arg) {
  abort(c(
    "{.arg {arg}} has {length(labels)} column{?s} that {?is/are} not numeric:
     {list_some(labels)}.",
    i = if (arg == "x") {
      "Leave {cli::qty(length(labels))}{?it/them} out, or use {.fn dimclust},
       which takes such columns."
    }
  ), "column")
}

refuse_typed_numbers <- function(columns, typed, arg) {
  text <- as.character(columns[[typed[[1]]]])
  readable <- grepl("^-?[0-9]*[.]?[0-9]+$", text, useBytes = TRUE)
  row <- c(which(!readable & !is.na(text) & nzchar(text)), which(readable))[[1]]
  refuse_unsplit(text[[row]], arg, "text")
  abort(c(
    "{.arg {arg}} has numbers stored as text in
     {describe_column(columns, typed[[1]])}: row {row} holds
     {encodeString(text[[row]], quote = '\"')}.",
    i = if (length(typed) > 1) "{length(typed)} columns are like this.",
    i = conversion_advice(text, row),
    i = "Or leave the column out; {.fn dimclust} takes {.arg exclude} for that."
  ), "text")
}

# A reader that is given the wrong separator leaves whole lines in one `cell`.
refuse_unsplit <- function(cell, arg, kind, separators = "[;\t|]") {
  if (grepl(separators, cell, useBytes = TRUE)) {
    abort(c(
      "{.arg {arg}} looks like a file whose fields were not split: one cell
       holds {cli::ansi_strtrim(encodeString(paste(cell), quote = '\"'), 50)}.",
      i = "Read it again with the right {.arg sep}; {.fn read.csv2} takes
           semicolons."
    ), kind)
  }
}

conversion_advice <- function(text, row) {
  if (any(grepl("[0-9],[0-9]", text, useBytes = TRUE))) {
    "If the comma is a decimal mark, read the file with {.fn read.csv2} or
     {.code dec = \",\"}; if it groups digits, use {.fn readr::parse_number}."
  } else if (looks_numeric(text[[row]])) {
    "Convert it with {.fn as.numeric} or {.fn readr::parse_number}."
  } else {
    "If that marks a missing value, read the file with {.arg na.strings}; if it
     is a heading or a note, leave its line out with {.arg skip} or
     {.arg nrows}. Or convert the column with {.fn as.numeric}."
  }
}
