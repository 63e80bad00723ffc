#include "distinct.h"

#include "../engine/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint64_t hash_row(matrix x, size_t row) {
  uint64_t hash = 0;
  for (size_t col = 0; col < x.cols; col++) {
    /* Adding zero turns -0 into 0. */
    double value = matrix_column(x, col)[row] + 0.0;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits ^ (bits >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
    hash ^= hash >> 32;
  }
  return hash;
}

static int compare_rows(matrix x, size_t a, size_t b) {
  for (size_t col = 0; col < x.cols; col++) {
    const double *values = matrix_column(x, col);
    if (values[a] != values[b]) return values[a] < values[b] ? -1 : 1;
  }
  return 0;
}

size_t count_distinct_rows(matrix x, size_t limit) {
  size_t slots = 2 * min_size(limit, x.rows) + 1, distinct = 0;
  /* Row numbers from 1, so that 0 marks a free slot. */
  size_t *seen = zeroed_scratch(slots, sizeof *seen);
  for (size_t row = 0; row < x.rows && distinct < limit; row++) {
    size_t slot = (size_t)(hash_row(x, row) % slots);
    while (seen[slot] && compare_rows(x, seen[slot] - 1, row) != 0) slot = (slot + 1) % slots;
    if (seen[slot]) continue;
    seen[slot] = row + 1;
    distinct++;
  }
  return distinct;
}

/* Carries its matrix, because qsort() passes no context. */
typedef struct {
  const matrix *x;
  size_t row;
} row_key;

static int compare_keys(const void *left, const void *right) {
  const row_key *a = left, *b = right;
  return compare_rows(*a->x, a->row, b->row);
}

void rank_distinct_rows(matrix x, int *rank) {
  row_key *keys = scratch(x.rows, sizeof *keys);
  for (size_t row = 0; row < x.rows; row++) keys[row] = (row_key){&x, row};
  qsort(keys, x.rows, sizeof *keys, compare_keys);
  int distinct = 0;
  for (size_t i = 0; i < x.rows; i++) {
    distinct += i == 0 || compare_keys(&keys[i - 1], &keys[i]) != 0;
    rank[keys[i].row] = distinct;
  }
}
