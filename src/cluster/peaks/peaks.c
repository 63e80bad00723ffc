#include "peaks.h"

#include "cluster/forest.h"
#include "pairs/points.h"
#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <R_ext/Utils.h>
#include <math.h>

/* A row is on a border until it is this far from it, as a share of the way to its cell's mean. */
static const double BORDER_WIDTH = 0.6;

/* Each table has a row and a column for each cell. */
typedef struct {
  row_groups groups;
  size_t count;
  /* The weight of the rows on the border, and the squared distance between the nearest cells. */
  double *border, *nearest;
  /* How soon to try the pair; minus infinity for one that is known to be apart. */
  double *priority;
  /* For each cell: its own mean, and a cell of the group that it has joined. */
  double *means;
  int *parent;
  /* Room for valley_nearby(). */
  row_groups nearby;
  double *squared, *ranked, *terms;
} merging;

static double weight_of(const merging *state, size_t group) {
  return group_sums_of(&state->groups, group)[0];
}

static void set_priority(const merging *state, size_t a, size_t b, double priority) {
  state->priority[a * state->count + b] = state->priority[b * state->count + a] = priority;
}

static void rank_pairs_of(const merging *state, size_t a) {
  for (size_t b = 0; b < state->count; b++) {
    size_t pair = a * state->count + b;
    double shared = state->border[pair] / (weight_of(state, a) * weight_of(state, b));
    bool open = a != b && state->groups.listed[a] > 0 && state->groups.listed[b] > 0;
    set_priority(state, a, b, !open ? -INFINITY : shared > 0 ? shared : -state->nearest[pair]);
  }
}

static double squared_to(const row_groups *groups, size_t row, const double *center) {
  return kernel->squared_gap(groups->values + row * groups->cols, center, groups->cols);
}

static void add_row(const row_groups *groups, size_t group, size_t row, double *terms) {
  expand_terms((matrix){groups->values + row * groups->cols, 1, groups->cols}, 0, terms);
  add_to_group(groups, group, row, terms);
}

static void measure_borders(const merging *state, const cell_cover *cells) {
  size_t count = state->count, cols = cells->x.cols;
  for (size_t cell = 0; cell < count; cell++)
    write_mean(&state->groups, cell, state->means + cell * cols);
  for (size_t a = 0; a < count; a++)
    for (size_t b = 0; b <= a; b++)
      state->nearest[a * count + b] = state->nearest[b * count + a] =
          kernel->squared_gap(state->means + a * cols, state->means + b * cols, cols);
  for (size_t row = 0; row < cells->x.rows; row++) {
    size_t a = (size_t)cells->cell[row], b = (size_t)cells->runner_up[row];
    double margin = squared_to(&state->groups, row, state->means + b * cols) -
                    squared_to(&state->groups, row, state->means + a * cols);
    double inside = fabs(margin) / (BORDER_WIDTH * state->nearest[a * count + b]);
    if (!(inside < 1)) continue;
    state->border[a * count + b] += cells->weights[row] * (1 - inside);
    state->border[b * count + a] = state->border[a * count + b];
  }
}

static merging new_merging(const cell_cover *cells, int *parent) {
  matrix x = cells->x;
  table data = unmapped_table(x);
  size_t count = cells->count;
  const double *values = pack_table(&data, BY_POINT).values;
  merging state = {.groups = new_row_groups(values, cells->weights, x.rows, x.cols, count),
                   .count = count,
                   .border = zeroed_scratch(count * count, sizeof(double)),
                   .nearest = scratch(count * count, sizeof(double)),
                   .priority = scratch(count * count, sizeof(double)),
                   .means = scratch(count * x.cols, sizeof(double)),
                   .parent = parent,
                   .nearby = new_row_groups(values, cells->weights, x.rows, x.cols, 2),
                   .squared = scratch(x.rows, sizeof(double)),
                   .ranked = scratch(x.rows, sizeof(double)),
                   .terms = scratch(term_count(x.cols), sizeof(double))};
  empty_groups(&state.groups, count);
  for (size_t row = 0; row < x.rows; row++)
    add_row(&state.groups, (size_t)cells->cell[row], row, state.terms);
  measure_borders(&state, cells);
  for (size_t cell = 0; cell < count; cell++) rank_pairs_of(&state, cell);
  return state;
}

static void merge_pair(const merging *state, size_t into, size_t from) {
  size_t count = state->count;
  join_groups(&state->groups, into, from);
  for (size_t other = 0; other < count; other++) {
    size_t kept = into * count + other, gone = from * count + other, mirror = other * count + into;
    state->border[mirror] = state->border[kept] += state->border[gone];
    state->nearest[mirror] = state->nearest[kept] =
        lesser(state->nearest[kept], state->nearest[gone]);
  }
  rank_pairs_of(state, from);
  rank_pairs_of(state, into);
}

/* False when every pair is apart. */
static bool next_pair(const merging *state, const int *alive, size_t count, size_t pair[2]) {
  double best = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    const double *priority = state->priority + (size_t)alive[i] * state->count;
    for (size_t j = 0; j < i; j++) {
      if (!(priority[alive[j]] > best)) continue;
      best = priority[alive[j]];
      pair[0] = (size_t)alive[j];
      pair[1] = (size_t)alive[i];
    }
  }
  return best > -INFINITY;
}

/* The mean of the cell of `large` that lies nearest to `mean`. */
static const double *nearest_cell(const merging *state, const double *mean, size_t large) {
  const double *nearest = state->means;
  size_t cols = state->groups.cols;
  double least = INFINITY;
  for (size_t cell = 0; cell < state->count; cell++) {
    if ((size_t)find_root(state->parent, (int)cell) != large) continue;
    double squared = kernel->squared_gap(mean, state->means + cell * cols, cols);
    if (squared < least) nearest = state->means + cell * cols;
    least = lesser(least, squared);
  }
  return nearest;
}

/* The valley between a group and as many rows of a larger one, where the two meet. Without it, a
 * group that had grown around another would swallow it. */
static valley valley_nearby(const merging *state, size_t small, size_t large) {
  const row_groups *groups = &state->groups, *near = &state->nearby;
  size_t count = 0, wanted = groups->listed[small];
  if (3 * wanted >= 2 * groups->listed[large]) return (valley){0, 0};
  double mean[MOST_TERM_COLS];
  write_mean(groups, small, mean);
  const double *center = nearest_cell(state, mean, large);
  double between = kernel->squared_gap(mean, center, groups->cols);
  for (int row = groups->first[large]; row >= 0; row = groups->next[row])
    state->ranked[count++] = state->squared[row] = squared_to(groups, (size_t)row, center);
  rPsort(state->ranked, (int)count, (int)wanted);
  empty_groups(near, 2);
  for (size_t side = 0; side < 2; side++) {
    for (int row = groups->first[side ? large : small]; row >= 0; row = groups->next[row]) {
      /* Leaving out the rows that lie between the two would dig a valley. */
      if (side && state->squared[row] > state->ranked[wanted] &&
          squared_to(groups, (size_t)row, mean) > between)
        continue;
      add_row(near, side, (size_t)row, state->terms);
    }
  }
  return valley_between(near, 0, 1);
}

/* The more groups are `left`, the more chances there are of a valley that is not real. */
static bool is_clear(valley found, valley least, size_t left) {
  return found.depth >= least.depth &&
         pow(found.evidence, 2) >= pow(least.evidence, 2) + 2 * log((double)left / 2);
}

static bool are_apart(const merging *state, size_t a, size_t b, peak_options options, size_t left) {
  const row_groups *groups = &state->groups;
  size_t small = groups->listed[a] <= groups->listed[b] ? a : b, large = a + b - small;
  if (groups->listed[small] < options.fewest_rows) return false;
  count_work((double)(groups->listed[large] * groups->cols) * 4 * STREAM_WORK);
  return is_clear(valley_between(groups, a, b), options.least, left) ||
         is_clear(valley_nearby(state, small, large), options.least, left);
}

void merge_to_peaks(const cell_cover *cells, peak_options options, int *group) {
  merging state = new_merging(cells, group);
  size_t left = cells->count, pair[2];
  int *alive = scratch(left, sizeof *alive);
  for (size_t cell = 0; cell < left; cell++) alive[cell] = group[cell] = (int)cell;
  while (next_pair(&state, alive, left, pair)) {
    count_work((double)(left * left) * STREAM_WORK);
    if (are_apart(&state, pair[0], pair[1], options, left)) {
      set_priority(&state, pair[0], pair[1], -INFINITY);
      continue;
    }
    merge_pair(&state, pair[0], pair[1]);
    group[pair[1]] = (int)pair[0];
    left--;
    for (size_t i = 0; i < left; i++) alive[i] = alive[i + ((size_t)alive[i] >= pair[1])];
  }
  for (size_t cell = 0; cell < cells->count; cell++) group[cell] = find_root(group, (int)cell);
}
