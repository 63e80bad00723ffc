#include "calls.h"

#include "linalg/blocks.h"
#include "linalg/thin.h"
#include "sparse.h"

#include <limits.h>

SEXP call_thin_product(SEXP x, SEXP y, SEXP transposed) {
  any_matrix data = as_any_matrix(x);
  matrix factor = as_matrix(y, "y");
  bool flipped = as_flag(transposed, "transposed");
  require(factor.rows == (flipped ? data.rows : data.cols), "y", "as long as what it multiplies");
  SEXP out = PROTECT(new_matrix(flipped ? data.cols : data.rows, factor.cols));
  if (data.dense.values)
    multiply_thin(data.dense, flipped, factor, REAL(out));
  else
    multiply_sparse(data.sparse, flipped, factor, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP call_block_sums(SEXP x, SEXP rows, SEXP cols, SEXP row_groups, SEXP col_groups) {
  any_matrix data = as_any_matrix(x);
  block_grid grid = {.row_groups = (size_t)as_integer(row_groups, 1, INT_MAX, "row_groups"),
                     .col_groups = (size_t)as_integer(col_groups, 1, INT_MAX, "col_groups")};
  grid.row_group = as_indices(rows, data.rows, grid.row_groups, "rows");
  grid.col_group = as_indices(cols, data.cols, grid.col_groups, "cols");
  SEXP out = PROTECT(new_matrix(grid.row_groups, grid.col_groups));
  if (data.dense.values)
    sum_dense_blocks(data.dense, grid, REAL(out));
  else
    sum_sparse_blocks(data.sparse, grid, REAL(out));
  UNPROTECT(1);
  return out;
}
