#include "sparse.h"

#include "calls.h"
#include "columns/counts.h"
#include "linalg/subtable.h"
#include "linalg/terms.h"
#include "runtime/memory.h"

static const int *as_integers(SEXP x, size_t length, const char *name) {
  require(TYPEOF(x) == INTSXP && (size_t)XLENGTH(x) == length, name,
          "an integer vector of the right length");
  return INTEGER_RO(x);
}

/* From a list of the slots of a dgCMatrix. Its rows are not read, so they may be out of range. */
static sparse_matrix as_sparse_columns(SEXP slots) {
  require(TYPEOF(slots) == VECSXP && XLENGTH(slots) == 4, "x", "a list of four slots");
  SEXP shape = VECTOR_ELT(slots, 0), starts = VECTOR_ELT(slots, 1);
  SEXP rows = VECTOR_ELT(slots, 2), values = VECTOR_ELT(slots, 3);
  const int *sides = as_integers(shape, 2, "shape");
  require(sides[0] > 0 && sides[1] > 0, "shape", "above 0");
  size_t entries = (size_t)Rf_xlength(values);
  sparse_matrix x = {as_integers(starts, (size_t)sides[1] + 1, "starts"),
                     as_integers(rows, entries, "rows"), as_doubles(values, entries, "values"),
                     (size_t)sides[0], (size_t)sides[1]};
  bool valid = x.starts[0] == 0 && (size_t)x.starts[x.cols] <= entries;
  for (size_t col = 0; col < x.cols; col++) valid &= x.starts[col] <= x.starts[col + 1];
  require(valid, "x", "a valid sparse matrix");
  return x;
}

static bool is_increasing(const int *values, size_t count) {
  int falls = 0;
  size_t i = 1;
  /* A fixed count lets the compiler use vectors. */
  for (; i + 4 * PANEL_WIDTH <= count; i += 4 * PANEL_WIDTH)
    for (size_t lane = 0; lane < 4 * PANEL_WIDTH; lane++)
      falls |= values[i + lane] <= values[i + lane - 1];
  for (; i < count; i++) falls |= values[i] <= values[i - 1];
  return !falls;
}

static sparse_matrix as_sparse(SEXP slots) {
  sparse_matrix x = as_sparse_columns(slots);
  bool valid = true;
  for (size_t col = 0; col < x.cols; col++) {
    span entries = column_entries(x, col);
    if (entries.first == entries.end) continue;
    valid &= x.row[entries.first] >= 0 && (size_t)x.row[entries.end - 1] < x.rows;
    valid &= is_increasing(x.row + entries.first, span_length(entries));
  }
  require(valid, "x", "a valid sparse matrix");
  return x;
}

any_matrix as_any_matrix(SEXP x) {
  if (Rf_isMatrix(x)) {
    matrix dense = as_matrix(x, "x");
    return (any_matrix){.dense = dense, .rows = dense.rows, .cols = dense.cols};
  }
  sparse_matrix sparse = as_sparse(x);
  return (any_matrix){.sparse = sparse, .rows = sparse.rows, .cols = sparse.cols};
}

static const int *as_some_indices(SEXP x, size_t most, const char *name) {
  require(Rf_xlength(x) > 0, name, "at least one number");
  return as_indices(x, (size_t)Rf_xlength(x), most, name);
}

/* The slots of a dgCMatrix with the pattern of `part`. Only `p` is filled. */
static SEXP new_slots(const subtable *part) {
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"p", "i", "x", ""}));
  int *starts = add_integers(out, 0, part->col_count + 1);
  require(count_entries(part, starts), "cols", "few enough for a sparse matrix");
  size_t entries = (size_t)starts[part->col_count];
  prefer_huge_pages(add_integers(out, 1, entries), entries * sizeof(int));
  prefer_huge_pages(add_doubles(out, 2, entries), entries * sizeof(double));
  UNPROTECT(1);
  return out;
}

SEXP call_sparse_subtable(SEXP x, SEXP rows, SEXP cols) {
  sparse_matrix data = as_sparse_columns(x);
  const int *taken = as_some_indices(rows, data.rows, "rows");
  size_t count = (size_t)XLENGTH(rows);
  require(is_increasing(taken, count), "rows", "increasing");
  subtable part = new_subtable(data, taken, count, as_some_indices(cols, data.cols, "cols"),
                               (size_t)Rf_xlength(cols));
  SEXP out = PROTECT(new_slots(&part));
  copy_entries(&part, INTEGER(VECTOR_ELT(out, 0)), INTEGER(VECTOR_ELT(out, 1)),
               REAL(VECTOR_ELT(out, 2)));
  UNPROTECT(1);
  return out;
}

SEXP call_row_depths(SEXP x) {
  sparse_matrix data = as_sparse(x);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)data.rows));
  row_depths(data, REAL(out));
  UNPROTECT(1);
  return out;
}

/* From a list in the order of the struct, with the slots of `x` first. */
static count_logs as_count_logs(SEXP parts) {
  require(TYPEOF(parts) == VECSXP && XLENGTH(parts) == 6, "logs", "a list of six parts");
  SEXP cols = VECTOR_ELT(parts, 1);
  count_logs logs = {.x = as_sparse(VECTOR_ELT(parts, 0)), .count = (size_t)Rf_xlength(cols)};
  logs.cols = as_some_indices(cols, logs.x.cols, "cols");
  logs.row_factor = as_doubles(VECTOR_ELT(parts, 2), logs.x.rows, "row_factor");
  logs.col_factor = as_doubles(VECTOR_ELT(parts, 3), logs.count, "col_factor");
  logs.cap = as_number(VECTOR_ELT(parts, 4), "cap");
  logs.to_unit = as_flag(VECTOR_ELT(parts, 5), "to_unit");
  return logs;
}

SEXP call_log_counts(SEXP parts) {
  count_logs logs = as_count_logs(parts);
  SEXP out = PROTECT(new_slots(&(subtable){logs.x, logs.cols, logs.count, {0, logs.x.rows}, NULL}));
  log_counts(logs, INTEGER(VECTOR_ELT(out, 0)), INTEGER(VECTOR_ELT(out, 1)),
             REAL(VECTOR_ELT(out, 2)));
  UNPROTECT(1);
  return out;
}

SEXP call_project_log_counts(SEXP parts, SEXP directions) {
  count_logs logs = as_count_logs(parts);
  matrix by = as_matrix(directions, "directions");
  require(by.cols == logs.count && by.rows <= MOST_TERM_COLS, "directions",
          "a short column for each of the logs'");
  SEXP out = PROTECT(Rf_allocMatrix(REALSXP, (int)by.rows, (int)logs.x.rows));
  project_log_counts(logs, by, REAL(out));
  UNPROTECT(1);
  return out;
}
