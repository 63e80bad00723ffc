#include "calls.h"

#include "stats/blocks.h"

#include <limits.h>

static const int *as_integers(SEXP x, size_t length, const char *name) {
  require(TYPEOF(x) == INTSXP && (size_t)XLENGTH(x) == length, name,
          "an integer vector of the right length");
  return INTEGER_RO(x);
}

/* From a list of the slots of a dgCMatrix. */
static sparse_matrix as_sparse(SEXP slots) {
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
  for (size_t entry = 0; entry < entries; entry++) valid &= (size_t)x.row[entry] < x.rows;
  require(valid, "x", "a valid sparse matrix");
  return x;
}

SEXP call_sparse_product(SEXP slots, SEXP y, SEXP transposed) {
  sparse_matrix x = as_sparse(slots);
  matrix factor = as_matrix(y, "y");
  bool flipped = as_flag(transposed, "transposed");
  require(factor.rows == (flipped ? x.rows : x.cols), "y", "as long as what it multiplies");
  SEXP out = PROTECT(new_matrix(flipped ? x.cols : x.rows, factor.cols));
  multiply_sparse(x, flipped, factor, REAL(out));
  UNPROTECT(1);
  return out;
}

/* `x` is a matrix, or the slots of a sparse one. */
SEXP call_block_sums(SEXP x, SEXP rows, SEXP cols, SEXP row_groups, SEXP col_groups) {
  bool dense = Rf_isMatrix(x);
  matrix full = {0};
  sparse_matrix sparse = {0};
  if (dense)
    full = as_matrix(x, "x");
  else
    sparse = as_sparse(x);
  block_grid grid = {.row_groups = (size_t)as_integer(row_groups, 1, INT_MAX, "row_groups"),
                     .col_groups = (size_t)as_integer(col_groups, 1, INT_MAX, "col_groups")};
  grid.row_group = as_indices(rows, dense ? full.rows : sparse.rows, grid.row_groups, "rows");
  grid.col_group = as_indices(cols, dense ? full.cols : sparse.cols, grid.col_groups, "cols");
  SEXP out = PROTECT(new_matrix(grid.row_groups, grid.col_groups));
  if (dense)
    sum_dense_blocks(full, grid, REAL(out));
  else
    sum_sparse_blocks(sparse, grid, REAL(out));
  UNPROTECT(1);
  return out;
}
