# The first stage: from the user's object to typed columns. It returns
# * `x`, a matrix of the `used` columns and the `rows` that are not empty, with
#   levels as numbers and missing cells still missing;
# * the `schema` by which new rows are read in the same way;
# * the `kind` of every column, or why it is not used;
# * the columns set `aside`, those for `adjusting`, and `notes` to tell.
take_in <- function(x, wishes = list(), truth = NULL) {
  table <- as_intake_table(x, "x")
  columns <- if (!is_number_matrix(table)) table_columns(table)
  inputs <- if (is.null(columns)) inputs_of(table) else list_inputs(columns)
  check_shape(c(nrow(table), inputs$count), "x", 2)
  check_fit_memory(table, inputs$count)
  if (!is.null(truth)) check_length(truth, "truth", nrow(table), "x")
  names <- fill_names(inputs$names, inputs$count)
  adjusting <- adjusting_columns(wishes$adjust, x)
  by_name <- is_column_names(wishes$adjust, nrow(table))
  wishes <- locate_wishes(wishes, names)
  if (by_name) {
    wishes$exclude <- union(wishes$exclude, which(names %in% names(adjusting)))
  }

  typed <- type_columns(table, columns, names, wishes, truth)
  kind <- typed$kind
  used <- which(kind %in% usable_kinds)
  if (length(used) == 0) refuse_no_columns(names, kind)
  values <- subtable(typed$values, columns = match(used, typed$read))
  schema <- list(
    kind = kind[used], levels = typed$levels[used],
    forced = used %in% wishes$keep
  )
  schema$codes <- find_missing_codes(values, schema)
  values <- blank_codes(values, schema$codes)
  rows <- which(!is_empty_row(values))
  annotations <- c(sample_annotations(x), if (!by_name) adjusting)
  intake <- list(
    x = subtable(values, rows),
    rows = rows,
    row_count = nrow(values),
    row_names = rownames(values),
    inputs = inputs,
    names = names,
    used = used,
    kind = kind,
    schema = schema,
    adjusting = adjusting,
    by_name = by_name,
    aside = aside_columns(table, kind, names, annotations)
  )
  check_shape(dim(intake$x), "x", 2)
  warn_of_misreading(x, intake)
  c(intake, list(notes = intake_notes(intake)))
}

# A fit holds the table, some components of every row, and its sample. Until it
# is known how many columns are `kept`, one more table allows for those. The
# search then holds them, and several versions of their sampled rows.
check_fit_memory <- function(table, columns, kept = 0) {
  rows <- nrow(table)
  # A sparse entry is a double and an integer.
  cells <- if (is_sparse(table)) 1.5 * length(table@x) else 1 * rows * columns
  sampled <- min(1, method$sample_rows / rows)
  tables <- 1 + max(1 + sampled, (1 + 5 * sampled) * kept / columns)
  check_memory(
    tables * cells + 1 * rows * min(columns, method$components),
    "Clustering `x`", "Fit a sample of the rows, and {.fn predict} the rest."
  )
}

# Bioconductor keeps a column for each sample.
as_intake_table <- function(x, arg) {
  if (isS4(x) && methods::is(x, "SummarizedExperiment")) {
    assays <- SummarizedExperiment::assayNames(x)
    x <- transpose_assay(SummarizedExperiment::assay(
      x, if ("counts" %in% assays) "counts" else 1L
    ))
  } else if (isS4(x) && methods::is(x, "ExpressionSet")) {
    x <- t(Biobase::exprs(x))
  }
  if (is_sparse(x)) as_column_sparse(x) else as_table(x, arg)
}

transpose_assay <- function(assay) {
  if (is_sparse(assay)) Matrix::t(assay) else t(as.matrix(assay))
}

is_number_matrix <- function(x) {
  is_sparse(x) || is.matrix(x) && (is.numeric(x) || is.logical(x))
}

# The `kind` and `levels` of each column, and the `values` of those `read`.
type_columns <- function(table, columns, names, wishes, truth) {
  kind <- replace(wishes$kinds, wishes$exclude, "excluded")
  guessed <- is.na(kind) & !seq_along(kind) %in% wishes$keep
  levels <- vector("list", length(kind))
  if (is.null(columns) && any(kind %in% leveled_kinds)) {
    columns <- table_columns(as_table(table, "x"))
  }
  if (!is.null(columns)) {
    open <- which(!kind %in% "excluded")
    types <- Map(type_column, columns[open], names[open], kind[open])
    kind[open] <- vapply(types, `[[`, "", "kind")
    levels[open] <- lapply(types, `[[`, "levels")
    refuse_unusable(columns, names, kind, wishes$keep)
  }
  read <- which(kind %in% c(NA, usable_kinds))
  if (length(read) == 0) {
    if (length(columns) == 1) {
      refuse_unsplit(columns[[1]][1], "x", "column", "[;\t|]|,[^ ]")
    }
    refuse_no_columns(names, kind)
  }
  values <- if (is.null(columns)) {
    as_gappy_matrix(subtable(table, columns = read), "x")
  } else {
    code_columns(columns[read], levels[read], table, "x")
  }
  labels <- find_labels(
    values, names[read], guessed[read], !is.na(kind[read]), truth
  )
  kind[read[!is.na(labels)]] <- labels[!is.na(labels)]
  kind[read] <- type_numbers(values, kind[read], names[read])
  list(kind = kind, levels = levels, values = values, read = read)
}

refuse_no_columns <- function(names, kind) {
  abort(
    "{.arg x} has no columns to cluster:
     {list_some(label_columns(names, kind))}.",
    "column"
  )
}

intake_notes <- function(intake) {
  aside <- which(!intake$kind %in% c(usable_kinds, "excluded"))
  codes <- intake$schema$codes
  coded <- which(lengths(codes) > 0)
  names <- intake$names[intake$used]
  gaps <- if (anyNA(intake$x)) margin_gaps(intake$x, of_columns = TRUE) else 0
  c(
    if (length(aside) > 0) {
      labels <- label_columns(intake$names[aside], intake$kind[aside])
      paste0("Set aside: ", list_some(labels, 8), ".")
    },
    if (length(coded) > 0) {
      labels <- label_columns(names[coded], vapply(codes[coded], toString, ""))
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

# New rows as the fit's own were read: the columns `wanted` of its `inputs`,
# which `schema` describes.
take_in_new <- function(x, inputs, wanted, schema) {
  if (isS4(x)) x <- as_intake_table(x, "newdata")
  table <- if (is_sparse(x)) {
    positions <- locate_inputs(colnames(x), ncol(x), inputs, wanted, "newdata")
    subtable(x, columns = positions)
  } else {
    select_inputs(x, inputs, "newdata", wanted)
  }
  check_shape(dim(table), "newdata", min_rows = 1)
  values <- if (is_number_matrix(table) && all(lengths(schema$levels) == 0)) {
    as_gappy_matrix(table, "newdata")
  } else {
    columns <- table_columns(as_table(table, "newdata"))
    code_columns(columns, schema$levels, table, "newdata")
  }
  refuse_negative_counts(values, schema$kind, feature_names(values), "newdata")
  blank_codes(values, schema$codes)
}

# The schema of some of its columns.
schema_of <- function(schema, columns) {
  lapply(schema, `[`, columns)
}

# That of a table of plain numbers.
number_schema <- function(count) {
  none <- vector("list", count)
  list(
    kind = rep("number", count), levels = none, forced = logical(count),
    codes = none
  )
}
