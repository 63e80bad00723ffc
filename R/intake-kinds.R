# The `kind` and `levels` of one column of a data frame. The kind of plain
# numbers is left `NA`, since it depends on the columns beside them.
type_column <- function(column, name, wish) {
  column <- without_labels(column)
  stored <- column_kind(column)
  if (wish %in% leveled_kinds && is.atomic(column)) {
    type_as_levels(column, name, wish)
  } else if (stored == "number") {
    list(kind = wish)
  } else if (stored %in% c("date", "other")) {
    type_unusable(if (stored == "date") "date" else "not a vector", name, wish)
  } else {
    type_text(column, name, wish)
  }
}

type_unusable <- function(kind, name, wish) {
  if (!is.na(wish)) {
    abort(c(
      "{.var {name}} holds dates or other objects, so its kind cannot be
       {wish}.",
      i = "Convert it first, as with {.fn as.numeric}, or {.arg exclude} it."
    ), "column")
  }
  list(kind = kind)
}

type_as_levels <- function(column, name, wish) {
  levels <- levels_of(column)
  if (wish == "flag" && length(levels) > 2) {
    abort(
      "{.arg kinds} makes {.var {name}} a flag, but it has {length(levels)}
       values.",
      "column"
    )
  }
  list(kind = wish, levels = levels)
}

type_text <- function(column, name, wish) {
  if (!is.na(wish)) {
    if (!holds_numbers(column)) {
      abort("{.var {name}} is text, so its kind cannot be {wish}.", "column")
    }
    return(list(kind = "numbers as text"))
  }
  levels <- levels_of(column)
  kind <- text_kind(column, levels, name)
  list(kind = kind, levels = if (kind %in% leveled_kinds) levels)
}

band <- "^ *(<|>|\u2264|\u2265)|[0-9] *[+]$|^ *[0-9.]+ *(-|to) *[0-9.]+ *$"
date_text <- "^ *[0-9]{1,4}([-/.])[0-9]{1,2}\\1[0-9]{2,4}([ T][0-9]| *$)"

text_kind <- function(column, levels, name) {
  count <- length(levels)
  matches <- function(pattern) {
    grepl(pattern, levels, perl = TRUE, useBytes = TRUE)
  }
  filled <- sum(!column %in% c(NA, ""))
  repeats <- count <= 2 || count <= filled / 2
  few <- repeats && count <= method$most_bands
  free <- !repeats || is.character(column) && count > method$most_text_levels
  if (count == 0) {
    "empty"
  } else if (mean(matches(date_text)) > 0.5) {
    "date"
  } else if (is_text_identifier(levels, name, count == filled)) {
    "identifier"
  } else if (
    is_typed_as_numbers(column, few && any(matches(band)), few, name)
  ) {
    "numbers as text"
  } else if (free) {
    "text"
  } else {
    leveled_kind(count, is.ordered(column))
  }
}

# Someone who makes a factor of a few numbers means them as levels.
is_typed_as_numbers <- function(column, banded, few, name) {
  meant <- banded || few && is.factor(column) || has_name(name, class_name)
  !meant && column_kind(column) == "numbers as text"
}

leveled_kind <- function(count, ordered) {
  if (count <= 2) "flag" else if (ordered) "ordinal" else "category"
}
