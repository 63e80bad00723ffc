#include "blocks.h"

#include "../engine/progress.h"
#include "../engine/threads.h"

#include <string.h>

static double *sums_for(block_grid grid, size_t col, double *sums) {
  return sums + (size_t)grid.col_group[col] * grid.row_groups;
}

void sum_dense_blocks(matrix x, block_grid grid, double *sums) {
  memset(sums, 0, grid.row_groups * grid.col_groups * sizeof *sums);
  for (size_t col = 0; col < x.cols; col++) {
    double *out = sums_for(grid, col, sums);
    const double *values = matrix_column(x, col);
    for (size_t row = 0; row < x.rows; row++) out[grid.row_group[row]] += values[row];
    count_work((double)x.rows * STREAM_WORK);
  }
}

void sum_sparse_blocks(sparse_matrix x, block_grid grid, double *sums) {
  memset(sums, 0, grid.row_groups * grid.col_groups * sizeof *sums);
  for (size_t col = 0; col < x.cols; col++) {
    double *out = sums_for(grid, col, sums);
    for (int entry = x.starts[col]; entry < x.starts[col + 1]; entry++)
      out[grid.row_group[x.row[entry]]] += x.values[entry];
    count_work((double)(x.starts[col + 1] - x.starts[col]) * STREAM_WORK);
  }
}
