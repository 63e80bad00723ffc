# Columns that label rows and do not measure them. A wrong guess here loses a
# real column, while a missed identifier is dropped as noise anyway, so each
# rule asks for a telling name or for values that no measurement has.

label_kinds <- c("row counter", "identifier", "label")

counter_name <- "^((?-i)X|[.]{3}1|unnamed..0|index|row|rownames?|no|nr)$"
subjects <- "(patient|subject|sample|case|record|customer|account|participant)"
identifier_name <- paste0(
  "(^|_)(id|ids|uid|identifier|barcode|zip|postcode)($|_)",
  "|^(row|user|", subjects, ")id$|^(patient|subject|participant)$"
)
subject_name <- paste0("^", subjects, "$|(^|_)(code|key|no|nr|number|serial)$")
class_name <- paste0(
  "^(class|labels?|target|truth|species|diagnosis|cell_?type)$",
  "|(^|[_.])clusters?$"
)

# "PatientID" and "patient.id" both become "patient_id".
has_name <- function(name, pattern) {
  words <- gsub("([a-z])([A-Z])", "\\1_\\2", name, useBytes = TRUE)
  gap <- "([[:alnum:]])[ .-]+([A-Za-z]|$)"
  words <- gsub(gap, "\\1_\\2", words, useBytes = TRUE)
  grepl(pattern, words, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)
}

# For each column of `x`, one of `label_kinds` or `NA`. Only the `guessed` ones
# are tried, and the `leveled` ones hold the numbers of levels.
find_labels <- function(x, names, guessed, leveled, truth) {
  found <- rep(NA_character_, ncol(x))
  if (is_sparse(x) && ncol(x) >= method$wide_columns) {
    return(found)
  }
  top <- as.matrix(subtable(x, seq_len(min(nrow(x), 200))))
  head <- top[seq_len(min(nrow(x), 8)), , drop = FALSE]
  whole <- which(guessed & colSums(head != trunc(head), na.rm = TRUE) == 0)
  named <- function(pattern) has_name(names[whole], pattern)
  hints <- rep("", length(whole))
  hints[named(subject_name) | named(counter_name) & whole == 1] <- "subject"
  hints[named(identifier_name)] <- "identifier"
  hints[leveled[whole]] <- "levels"
  hints[named(class_name)] <- "class"
  found[whole] <- vapply(seq_along(whole), function(i) {
    j <- whole[[i]]
    label_kind(top[, j], column_values(x, j), hints[[i]], truth)
  }, "")
  # When many columns run through the row numbers, as ranks do, they are data.
  counters <- found %in% "row counter"
  if (sum(counters) > min(3, ncol(x) / 2)) found[counters] <- NA
  identifiers <- which(found %in% "identifier")
  counting <- has_name(names[identifiers], counter_name)
  replace(found, identifiers[counting], "row counter")
}

# The `first` rows settle most columns, whose `values` are then never read.
label_kind <- function(first, values, hint, truth) {
  if (restates(first, truth[seq_along(first)]) && restates(values, truth)) {
    return("label")
  }
  named <- hint %in% c("identifier", "class")
  if (!named && anyDuplicated(first, c(NA, NaN))) {
    return(NA_character_)
  }
  kind_by_values(values[!is.na(values)], hint)
}

kind_by_values <- function(values, hint) {
  count <- length(values)
  if (count == 0) {
    return(NA_character_)
  }
  distinct <- length(unique(values))
  unique <- distinct == count && hint != "levels"
  signs <- c(
    identifier = hint == "identifier",
    label = hint == "class" && distinct <= count / 2,
    "row counter" = unique && is_counter(values),
    identifier = unique && (hint == "subject" || is_serial(values))
  )
  names(which(signs & all(values == trunc(values))))[1]
}

# Ages and years may run on without a gap too, but not as far.
is_counter <- function(values) {
  count <- length(values)
  count >= 6 && diff(range(values)) == count - 1 &&
    (min(values) <= 1 || count >= 100)
}

# Whether the values are the known classes under other names.
restates <- function(values, truth) {
  known <- !is.na(values) & !is.na(truth)
  if (is.null(truth) || !anyDuplicated(truth[known])) {
    return(FALSE)
  }
  first_of <- function(labels) match(labels[known], labels[known])
  identical(first_of(values), first_of(truth))
}

# Long numbers of one width, spread as evenly as chance would spread them, by
# Kolmogorov's test at the 1% level. Prices and the like bunch up.
is_serial <- function(values) {
  count <- length(values)
  digits <- floor(log10(pmax(range(values), 1))) + 1
  if (count < 100 || digits[[1]] < 8 || digits[[1]] != digits[[2]]) {
    return(FALSE)
  }
  share <- (sort(values) - min(values)) / diff(range(values))
  max(abs(share - stats::ppoints(count))) < 1.63 / sqrt(count)
}

# Text is an identifier by its name, or as digits that were kept as text on
# purpose: they have leading zeros, or are of one width and never repeat.
is_text_identifier <- function(levels, name, distinct) {
  if (has_name(name, identifier_name)) {
    return(TRUE)
  }
  if (!all(grepl("^[0-9]+$", levels, useBytes = TRUE))) {
    return(FALSE)
  }
  values <- as.double(levels)
  regular <- length(unique(nchar(levels))) == 1 ||
    diff(range(values)) == length(values) - 1
  many <- length(levels) > method$most_bands
  many && any(startsWith(levels, "0") & values > 0) ||
    distinct && (regular || has_name(name, subject_name))
}
