# Takes a table as it comes. Returns its usable columns as the matrix `x`, less
# the empty rows and with missing cells still missing; which `rows` and columns
# (`used`) those are; why each other column was set aside; and `notes` to tell.
take_in <- function(x, keep = NULL, exclude = NULL) {
  table <- as_table(x, "x")
  numeric_matrix <- is.matrix(table) && (is.numeric(table) || is.logical(table))
  columns <- if (!numeric_matrix) table_columns(table)
  inputs <- if (numeric_matrix) inputs_of(table) else list_inputs(columns)
  check_shape(c(nrow(table), inputs$count), "x", 2)
  names <- fill_names(inputs$names, inputs$count)
  wishes <- locate_wishes(keep, exclude, names)

  reason <- rep(NA_character_, inputs$count)
  reason[wishes$exclude] <- "excluded"
  if (!numeric_matrix) reason <- screen_kinds(columns, reason, wishes$keep)
  numeric <- which(is.na(reason))
  if (length(numeric) == 0) refuse_no_numbers(names, reason)
  values <- as_gappy_matrix(select_inputs(table, inputs, "x", numeric), "x")

  reason[numeric] <- screen_numbers(
    values, names[numeric], numeric %in% wishes$keep
  )
  used <- which(is.na(reason))
  if (length(used) == 0) refuse_no_numbers(names, reason)
  if (length(used) < length(numeric)) {
    values <- values[, numeric %in% used, drop = FALSE]
  }
  forced <- used %in% wishes$keep
  codes <- find_missing_codes(values, forced)
  values <- blank_codes(values, codes)
  rows <- which(!is_empty_row(values))
  intake <- list(
    x = take_rows(values, rows), rows = rows,
    row_count = nrow(values), row_names = rownames(values),
    inputs = inputs, names = names, used = used, reason = reason,
    forced = forced, codes = codes
  )
  check_shape(dim(intake$x), "x", 2)
  warn_of_misreading(x, intake)
  c(intake, list(notes = intake_notes(intake)))
}

locate_wishes <- function(keep, exclude, names) {
  locate <- function(columns, arg) {
    if (length(columns) > 0) locate_columns(columns, names, arg)
  }
  wishes <- list(
    keep = locate(keep, "keep"), exclude = locate(exclude, "exclude")
  )
  both <- intersect(wishes$keep, wishes$exclude)
  if (length(both) > 0) {
    abort(
      "{.var {names[both]}} {?is/are} in both {.arg keep} and {.arg exclude}.",
      "argument"
    )
  }
  wishes
}

# Like `as_features()`, but missing cells may stay.
as_gappy_matrix <- function(x, arg) {
  x <- as_double_matrix(x, arg)
  if (length(x) > 0 && .Call(C_largest_magnitude, x) > largest_value) {
    refuse_extreme_cells(x, arg)
  }
  x
}

screen_kinds <- function(columns, reason, keep) {
  open <- is.na(reason)
  kinds <- rep("number", length(columns))
  kinds[open] <- vapply(columns[open], column_kind, "", USE.NAMES = FALSE)
  names <- fill_names(names(columns), length(columns))
  for (j in which(kinds == "numbers as text")) {
    if (is_text_identifier(columns[[j]], names[[j]])) kinds[[j]] <- "identifier"
  }
  typed <- which(kinds == "numbers as text")
  if (length(typed) > 0) refuse_typed_numbers(columns, typed, "x")
  unusable <- intersect(keep, which(kinds != "number"))
  if (length(unusable) > 0) {
    abort(c(
      "{.arg keep} names {list_some(label_columns(names, kinds)[unusable])}.",
      i = "Only numbers can be clustered, so convert it first."
    ), "column")
  }
  kinds[kinds == "other"] <- "not numeric"
  ifelse(kinds == "number", reason, kinds)
}

refuse_no_numbers <- function(names, reason) {
  unsplit <- length(names) <= 2 &&
    any(grepl("[;\t|.,]", names, useBytes = TRUE))
  abort(c(
    "{.arg x} has no numeric columns to cluster:
     {list_some(label_columns(names, reason))}.",
    i = if (unsplit) separator_advice
  ), "column")
}

intake_notes <- function(intake) {
  aside <- which(!intake$reason %in% c(NA, "excluded"))
  coded <- which(!is.na(intake$codes))
  names <- intake$names[intake$used]
  gaps <- if (anyNA(intake$x)) colSums(is.na(intake$x)) else 0
  c(
    if (length(aside) > 0) {
      labels <- label_columns(intake$names[aside], intake$reason[aside])
      paste0(
        "Set aside: ", list_some(labels, 8), ".",
        if (any(intake$reason %in% guessed_reasons)) {
          " `keep` overrules a guess."
        }
      )
    },
    if (length(coded) > 0) {
      labels <- label_columns(names[coded], intake$codes[coded])
      paste0("Read as a code for missing: ", list_some(labels), ".")
    },
    if (any(gaps > 0)) {
      paste0(
        "Filled ", count_of(sum(gaps), "missing cell"), " in ",
        list_some(quote_names(names[gaps > 0])), "."
      )
    }
  )
}
