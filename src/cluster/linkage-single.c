#include "linkage.h"

#include "../engine/memory.h"
#include "../engine/progress.h"
#include "../engine/threads.h"
#include "../engine/triangle.h"

#include <math.h>
#include <string.h>

/* Sibson's SLINK (1973) adds one row at a time and needs only that row's distances to the rows
 * already added. Adding from the last row back makes those one run of the triangle. */
enum { ROWS_PER_STRIP = 48 };

typedef struct {
  size_t rows;
  /* Row j stops being the latest of its cluster at `height[j]`, by joining `parent[j]`. */
  int *parent;
  double *height, *reach;
} pointer_tree;

static pointer_tree new_pointer_tree(size_t rows) {
  return (pointer_tree){rows, scratch(rows, sizeof(int)), scratch(rows, sizeof(double)),
                        scratch(rows, sizeof(double))};
}

static void add_row(const pointer_tree *state, size_t row, const double *to_later_rows) {
  int *parent = state->parent;
  double *height = state->height, *reach = state->reach;
  parent[row] = (int)row;
  height[row] = reach[row] = INFINITY;
  memcpy(reach + row + 1, to_later_rows, (state->rows - row - 1) * sizeof *reach);

  for (size_t j = state->rows - 1; j > row; j--) {
    int above = parent[j];
    double passed = height[j] > reach[j] ? height[j] : reach[j];
    if (passed < reach[above]) reach[above] = passed;
    if (reach[j] <= height[j]) {
      height[j] = reach[j];
      parent[j] = (int)row;
    }
  }
  for (size_t j = row + 1; j < state->rows; j++)
    if (height[j] >= height[parent[j]]) parent[j] = (int)row;

  count_work((double)(state->rows - row) * 4 * STREAM_WORK);
  report_progress("Merging clusters", pow(1 - (double)row / (double)state->rows, 2));
}

/* `distances` starts at the pairs of the strip's first row. */
static void add_strip(const pointer_tree *state, span strip, const double *distances) {
  size_t first_pair = pair_index(state->rows, strip.first, strip.first + 1);
  for (size_t row = strip.end; row-- > strip.first;)
    add_row(state, row, distances + (pair_index(state->rows, row, row + 1) - first_pair));
}

static merge *list_merges(const pointer_tree *state) {
  merge *merges = scratch(state->rows - 1, sizeof *merges);
  for (size_t row = 1; row < state->rows; row++)
    merges[row - 1] = (merge){state->parent[row], (int)row, state->height[row]};
  return merges;
}

merge *single_of_distances(const double *distances, size_t rows) {
  pointer_tree state = new_pointer_tree(rows);
  add_strip(&state, (span){0, rows}, distances);
  return list_merges(&state);
}

merge *single_of_points(const points *set, measure how) {
  pointer_tree state = new_pointer_tree(set->count);
  double *distances = scratch(ROWS_PER_STRIP * set->count, sizeof *distances);
  for (size_t index = piece_count(set->count, ROWS_PER_STRIP); index-- > 0;) {
    span strip = piece((span){0, set->count}, ROWS_PER_STRIP, index);
    store_distances(set, strip, how, distances);
    add_strip(&state, strip, distances);
  }
  return list_merges(&state);
}
