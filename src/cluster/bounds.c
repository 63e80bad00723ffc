#include "bounds.h"

#include "../engine/memory.h"
#include "../engine/threads.h"
#include "../engine/walk.h"

#include <math.h>
#include <string.h>

/* Covers the rounding in the bounds, so that no row is wrongly passed over. */
static const double MARGIN = 1 + 1e-10;

enum { MOST_ROWS_PER_PIECE = 2048 };

static double work_per_row(const partition *state) {
  return (double)(state->centers.count + PANEL_WIDTH) *
         (double)(state->centers.cols + REDUCTION_WORK);
}

static doubts *new_doubts(size_t threads, size_t size) {
  doubts *lists = scratch(threads, sizeof *lists);
  for (size_t i = 0; i < threads; i++)
    lists[i] = (doubts){.rows = scratch(size, sizeof(int)),
                        .labels = scratch(size, sizeof(int)),
                        .own = scratch(size, sizeof(double)),
                        .runner_up = scratch(size, sizeof(double)),
                        .rivals = scratch(size, sizeof(neighbour))};
  return lists;
}

bounds new_bounds(const partition *state, sketch sketched) {
  size_t rows = state->rows->count, k = state->centers.count, cols = state->centers.cols;
  size_t piece_size = queries_per_piece(rows, work_per_row(state), MOST_ROWS_PER_PIECE);
  bounds known = {.upper = scratch(rows, sizeof(double)),
                  .lower = scratch(rows, sizeof(double)),
                  .centers = new_points(k, cols, BY_POINT),
                  .panels = new_points(k, cols, BY_PANEL),
                  .join_weight = scratch(k, sizeof(double)),
                  .drift = scratch(k, sizeof(double)),
                  .leave_weight = scratch(k, sizeof(double)),
                  .inverse_size = scratch(k, sizeof(double)),
                  .thread_doubts = new_doubts((size_t)thread_count(), piece_size),
                  .piece_size = piece_size,
                  .piece_moves = scratch(piece_count(rows, piece_size), sizeof(size_t)),
                  .moves = scratch(rows, sizeof(move))};
  if (sketched.blur) {
    known.sketched = sketched;
    known.sketched_panels = new_points(k, known.sketched.rows.cols, BY_PANEL);
    known.one_sketch = new_points(1, known.sketched.rows.cols, BY_POINT);
  }
  return known;
}

static void remember_center(bounds *known, const partition *state, size_t cluster) {
  copy_point(&known->centers, cluster, &state->centers, cluster);
  copy_point(&known->panels, cluster, &state->centers, cluster);
  if (!known->sketched.blur) return;
  sketch_point(&known->sketched, point_at(&state->centers, cluster), state->centers.cols,
               known->one_sketch.values);
  copy_point(&known->sketched_panels, cluster, &known->one_sketch, 0);
}

void forget_bounds(bounds *known, const partition *state) {
  memset(known->upper, 0, state->rows->count * sizeof(double));
  memset(known->lower, 0, state->rows->count * sizeof(double));
  for (size_t cluster = 0; cluster < state->centers.count; cluster++) {
    remember_center(known, state, cluster);
    known->join_weight[cluster] = 1;
  }
}

/* How a lower bound loosens: it shrinks by a factor, then by the farthest move of a rival. */
typedef struct {
  double shrink, drift, second_drift;
  int fastest;
} loosening;

static loosening follow_centers(bounds *known, const partition *state, move_rule rule) {
  loosening change = {1, 0, 0, -1};
  for (size_t c = 0; c < state->centers.count; c++) {
    double drift = sqrt(kernel->squared_gap(point_at(&state->centers, c),
                                            point_at(&known->centers, c), state->centers.cols));
    if (drift > 0) remember_center(known, state, c);
    known->drift[c] = drift;
    change.second_drift = fmax(change.second_drift, fmin(drift, change.drift));
    if (drift > change.drift) change.fastest = (int)c;
    change.drift = fmax(change.drift, drift);

    known->leave_weight[c] = MARGIN;
    if (rule == BY_DISTANCE) continue;
    double size = (double)state->size[c], join_weight = sqrt(size / (size + 1));
    change.shrink = fmin(change.shrink, join_weight / known->join_weight[c]);
    known->join_weight[c] = join_weight;
    known->leave_weight[c] = size > 1 ? MARGIN * sqrt(size / (size - 1)) : 0;
    known->inverse_size[c] = 1 / size;
  }
  return change;
}

typedef struct {
  const bounds *known;
  const partition *state;
  move_rule rule;
  loosening change;
} review;

/* The passes below write every row to their lists, and keep it by moving on: a branch on which rows
 * to keep could not be predicted. */

static void loosen(const review *job, span rows, doubts *list) {
  const bounds known = *job->known;
  const int *labels = job->state->label, fastest = job->change.fastest;
  /* Subtracting a long drift leaves the rounding of the old bound, so that takes a margin too. */
  const double shrink = job->change.shrink / MARGIN;
  const double rival_drift[2] = {job->change.drift, job->change.second_drift};
  size_t kept = 0;
  for (size_t row = rows.first; row < rows.end; row++) {
    int label = labels[row];
    double upper = known.upper[row] + known.drift[label];
    double lower = known.lower[row] * shrink - rival_drift[label == fastest];
    known.upper[row] = upper;
    known.lower[row] = lower;
    list->rows[kept] = (int)row;
    list->labels[kept] = label;
    kept += upper * known.leave_weight[label] >= lower;
  }
  list->count = kept;
}

static void measure(const review *job, const doubts *list, bool sketched) {
  const bounds *known = job->known;
  find_nearest_in_piece(
      &(nearest_search){.queries = sketched ? &known->sketched.rows : job->state->rows,
                        .targets = sketched ? &known->sketched_panels : &known->panels,
                        .count = list->count,
                        .query_list = list->rows,
                        .target_terms = job->rule == BY_DISTANCE ? NULL : known->inverse_size,
                        .skipped = list->labels,
                        .skipped_squared = list->own,
                        .sketched = sketched},
      list->rivals, job->rule == BY_DISTANCE && sketched ? list->runner_up : NULL);
}

/* Measures the rows in doubt on the sketch, and gives them new bounds. Those that this does not
 * settle stay on the list. Returns the end of the moves that it has added. */
static move *screen(const review *job, doubts *doubtful, move *moves) {
  measure(job, doubtful, true);
  const bounds known = *job->known;
  const doubts list = *doubtful;
  const bool by_distance = job->rule == BY_DISTANCE;
  const double error = sketch_relative_error(known.centers.cols);
  const double most = (1 + error) / SKETCH_FACTOR, least = (1 - error) / SKETCH_FACTOR;
  for (size_t i = 0; i < list.count; i++) {
    int row = list.rows[i];
    double own = list.own[i], rival = list.rivals[i].cost;
    double near = by_distance ? lesser(own, rival) : own;
    double far = by_distance ? lesser(greater(own, rival), list.runner_up[i]) : rival;
    known.upper[row] = sqrt(near) * most + known.sketched.blur[row];
    known.lower[row] = sqrt(far) * least - known.sketched.blur[row];
  }
  size_t kept = 0;
  for (size_t i = 0; i < list.count; i++) {
    int row = list.rows[i], label = list.labels[i];
    bool unsettled = known.upper[row] * known.leave_weight[label] >= known.lower[row];
    list.rows[kept] = row;
    list.labels[kept] = label;
    kept += unsettled;
    *moves = (move){row, label, list.rivals[i].index};
    moves += by_distance & !unsettled & (list.rivals[i].cost < list.own[i]);
  }
  doubtful->count = kept;
  return moves;
}

/* The same in doubles, which settle every row. */
static move *settle(const review *job, const doubts *doubtful, move *moves) {
  measure(job, doubtful, false);
  const bounds known = *job->known;
  const doubts list = *doubtful;
  const bool by_distance = job->rule == BY_DISTANCE;
  for (size_t i = 0; i < list.count; i++) {
    int row = list.rows[i], label = list.labels[i];
    neighbour own = {label, list.own[i]}, rival = list.rivals[i];
    /* After a move, no other centre is nearer than the new one, and that is all that is known. */
    double upper = sqrt(by_distance ? lesser(own.cost, rival.cost) : own.cost),
           lower = sqrt(rival.cost);
    known.upper[row] = upper;
    known.lower[row] = lower;
    *moves = (move){row, label, rival.index};
    moves += by_distance ? is_nearer(rival, own) : upper * known.leave_weight[label] >= lower;
  }
  return moves;
}

static void review_piece(void *data, span rows, int thread) {
  const review *job = data;
  const bounds *known = job->known;
  doubts list = known->thread_doubts[thread];
  move *first = known->moves + rows.first, *end = first;
  loosen(job, rows, &list);
  if (list.count > 0 && known->sketched.blur) end = screen(job, &list, end);
  if (list.count > 0) end = settle(job, &list, end);
  known->piece_moves[rows.first / known->piece_size] = (size_t)(end - first);
}

size_t find_moves(bounds *known, const partition *state, move_rule rule) {
  size_t rows = state->rows->count, count = 0;
  run_parallel(
      &(parallel_loop){.count = rows,
                       .piece_size = known->piece_size,
                       .work_per_item = work_per_row(state),
                       .run = review_piece,
                       .state = &(review){known, state, rule, follow_centers(known, state, rule)}});
  for (size_t i = 0; i < piece_count(rows, known->piece_size); i++) {
    memmove(known->moves + count, known->moves + i * known->piece_size,
            known->piece_moves[i] * sizeof(move));
    count += known->piece_moves[i];
  }
  return count;
}
