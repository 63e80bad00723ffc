#include "bounds.h"

#include "../engine/memory.h"
#include "../engine/threads.h"

#include <math.h>
#include <string.h>

/* Covers the rounding in the bounds, so that no row is wrongly passed over. */
static const double MARGIN = 1 + 1e-10;

/* A sketch is made once the wasted pairs for each row outweigh making it. */
enum { WASTE_BEFORE_SKETCHING = 64, FEWEST_SKETCHED_COLS = 24, ROWS_PER_PIECE = 2048 };

bounds new_bounds(const partition *state) {
  size_t rows = state->rows->count, k = state->centers.count;
  return (bounds){.upper = scratch(rows, sizeof(double)),
                  .lower = scratch(rows, sizeof(double)),
                  .centers = new_points(k, state->centers.cols, BY_POINT),
                  .panels = new_points(k, state->centers.cols, BY_PANEL),
                  .join_weight = scratch(k, sizeof(double)),
                  .drift = scratch(k, sizeof(double)),
                  .leave_weight = scratch(k, sizeof(double)),
                  .inverse_size = scratch(k, sizeof(double)),
                  .piece_counts = scratch(piece_count(rows, ROWS_PER_PIECE), sizeof(size_t)),
                  .rows = scratch(rows, sizeof(int)),
                  .labels = scratch(rows, sizeof(int)),
                  .own = scratch(rows, sizeof(double)),
                  .rivals = scratch(rows, sizeof(neighbour))};
}

static void remember_center(bounds *known, const partition *state, size_t cluster) {
  copy_point(&known->centers, cluster, &state->centers, cluster);
  copy_point(&known->panels, cluster, &state->centers, cluster);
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
  bounds *known;
  const partition *state;
  loosening change;
  bool sketched;
} review;

typedef struct {
  int row, label;
  double upper, lower;
} row_bounds;

/* Sets a row's bounds and lists it at `place`. Returns whether it is in doubt and so should stay
 * listed: a branch here could not be predicted. */
static inline bool rebound(const bounds *known, size_t place, row_bounds row) {
  known->upper[row.row] = row.upper;
  known->lower[row.row] = row.lower;
  known->rows[place] = row.row;
  known->labels[place] = row.label;
  return row.upper * known->leave_weight[row.label] >= row.lower;
}

static void loosen_piece(void *data, span rows, int thread) {
  (void)thread;
  const review *job = data;
  const bounds known = *job->known;
  const int *labels = job->state->label, fastest = job->change.fastest;
  /* Subtracting a long drift leaves the rounding of the old bound, so that takes a margin too. */
  const double shrink = job->change.shrink / MARGIN;
  const double rival_drift[2] = {job->change.drift, job->change.second_drift};
  size_t place = rows.first;
  for (size_t row = rows.first; row < rows.end; row++) {
    int label = labels[row];
    place += rebound(&known, place,
                     (row_bounds){(int)row, label, known.upper[row] + known.drift[label],
                                  known.lower[row] * shrink - rival_drift[label == fastest]});
  }
  known.piece_counts[rows.first / ROWS_PER_PIECE] = place - rows.first;
}

static void tighten_piece(void *data, span listed, int thread) {
  (void)thread;
  const review *job = data;
  const bounds known = *job->known;
  size_t place = listed.first;
  for (size_t i = listed.first; i < listed.end; i++) {
    row_bounds row = {known.rows[i], known.labels[i], sqrt(known.own[i]),
                      sqrt(known.rivals[i].cost)};
    if (job->sketched) {
      double upper = row.upper / known.sketch.factor, lower = row.lower / known.sketch.factor;
      row.upper = upper + sketch_error(&known.sketch, upper, known.reach[row.row]);
      row.lower = lower - sketch_error(&known.sketch, lower, known.reach[row.row]);
    }
    known.own[place] = known.own[i];
    known.rivals[place] = known.rivals[i];
    place += rebound(&known, place, row);
  }
  known.piece_counts[listed.first / ROWS_PER_PIECE] = place - listed.first;
}

/* Each pass above leaves its rows in doubt at the front of its own piece of the list. */
static void close_gaps(bounds *known, size_t listed, bool measured) {
  known->doubtful = 0;
  for (size_t i = 0; i < piece_count(listed, ROWS_PER_PIECE); i++) {
    size_t from = i * ROWS_PER_PIECE, to = known->doubtful, count = known->piece_counts[i];
    if (measured) {
      memmove(known->own + to, known->own + from, count * sizeof *known->own);
      memmove(known->rivals + to, known->rivals + from, count * sizeof *known->rivals);
    }
    memmove(known->rows + to, known->rows + from, count * sizeof *known->rows);
    memmove(known->labels + to, known->labels + from, count * sizeof *known->labels);
    known->doubtful += count;
  }
}

static void sift(review *job, size_t count, void (*pass)(void *, span, int)) {
  run_parallel(&(parallel_loop){.count = count,
                                .piece_size = ROWS_PER_PIECE,
                                .work_per_item = 4 * STREAM_WORK,
                                .run = pass,
                                .state = job});
}

static void measure_doubtful(review *job, move_rule rule) {
  const bounds *known = job->known;
  find_nearest(
      &(nearest_search){.queries = job->sketched ? &known->sketched_rows : job->state->rows,
                        .targets = job->sketched ? &known->sketched_centers : &known->panels,
                        .count = known->doubtful,
                        .query_list = known->rows,
                        .target_terms = rule == BY_DISTANCE ? NULL : known->inverse_size,
                        .skipped = known->labels,
                        .skipped_squared = known->own,
                        .sketched = job->sketched},
      known->rivals);
  sift(job, known->doubtful, tighten_piece);
  close_gaps(job->known, known->doubtful, true);
}

static void sketch_rows(void *data, span rows, int thread) {
  (void)thread;
  const review *job = data;
  bounds *known = job->known;
  for (size_t row = rows.first; row < rows.end; row++)
    known->reach[row] =
        sketch_point(&known->sketch, point_at(job->state->rows, row), &known->sketched_rows, row);
}

static void start_sketching(review *job) {
  bounds *known = job->known;
  const points *rows = job->state->rows;
  /* The largest cluster's centre lies among the rows, whatever outliers there are. */
  size_t largest = 0;
  for (size_t c = 1; c < known->centers.count; c++)
    if (job->state->size[c] > job->state->size[largest]) largest = c;
  points origin = new_points(1, rows->cols, BY_POINT);
  copy_point(&origin, 0, &known->centers, largest);

  known->sketch = new_sketcher(origin.values, rows->cols);
  known->sketched_rows = new_sketch(&known->sketch, rows->count, BY_POINT);
  known->sketched_centers = new_sketch(&known->sketch, known->centers.count, BY_PANEL);
  known->reach = scratch(rows->count, sizeof *known->reach);
  run_parallel(&(parallel_loop){.count = rows->count,
                                .piece_size = 256,
                                .work_per_item = (double)rows->cols * STREAM_WORK,
                                .run = sketch_rows,
                                .state = job});
}

static bool is_worth_sketching(const bounds *known, const points *rows) {
  return rows->cols >= FEWEST_SKETCHED_COLS && known->centers.count > 1 &&
         known->wasted > WASTE_BEFORE_SKETCHING * (double)rows->count;
}

void review_bounds(bounds *known, const partition *state, move_rule rule) {
  review job = {known, state, follow_centers(known, state, rule), false};
  sift(&job, state->rows->count, loosen_piece);
  close_gaps(known, state->rows->count, false);

  /* Straight after a new start nearly every row moves, and a sketch would settle none. */
  if (is_worth_sketching(known, state->rows) && job.change.drift > 0) {
    if (!known->reach) start_sketching(&job);
    for (size_t c = 0; c < known->centers.count; c++)
      sketch_point(&known->sketch, point_at(&known->centers, c), &known->sketched_centers, c);
    job.sketched = true;
    measure_doubtful(&job, rule);
    job.sketched = false;
  }
  size_t measured = known->doubtful;
  measure_doubtful(&job, rule);
  known->wasted += (double)(measured - known->doubtful) * (double)known->centers.count;
}
