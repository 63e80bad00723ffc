#include "scaler.h"

#include "ordering.h"
#include "shapes.h"
#include "sorted.h"

#include <math.h>

enum { BATCH = 8, LOOKUP_WORK = 16 * STREAM_WORK };

static const double CLIPPED_SHARE = 0.01;
/* A median nearer than this to an end of the range calls for a log. */
static const double LOPSIDED = 0.25;

typedef struct {
  double *from, *to;
  size_t knots;
} line;

/* Each step of a search waits for the last, so several searches go side by side. */
static inline void follow_batch(const double *from, const double *to, const double *values,
                                size_t count, double *out) {
  size_t knots[BATCH] = {0};
  /* By arithmetic, since a branch here could not be predicted. */
  UNROLL
  for (size_t step = KNOTS / 2; step > 0; step /= 2) {
    UNROLL
    for (size_t j = 0; j < count; j++) knots[j] += step * (from[knots[j] + step] <= values[j]);
  }
  UNROLL
  for (size_t j = 0; j < count; j++) {
    size_t i = knots[j];
    double above = values[j] - from[i], width = from[i + 1] - from[i];
    double share = above >= width ? 1 : above > 0 ? above / width : 0;
    out[j] = isnan(values[j]) ? values[j] : to[i] + share * (to[i + 1] - to[i]);
  }
}

static void follow_line(const double *from, const double *to, const double *values, size_t count,
                        double *out) {
  size_t i = 0;
  for (; i + BATCH <= count; i += BATCH) follow_batch(from, to, values + i, BATCH, out + i);
  for (; i < count; i++) follow_batch(from, to, values + i, 1, out + i);
}

static void add_knot(line *map, double value) {
  if (map->knots == 0 || value > map->from[map->knots - 1]) map->from[map->knots++] = value;
}

static void place_knots(line *map, const double *sorted, size_t count) {
  size_t clipped = count >= 10 ? (size_t)ceil(CLIPPED_SHARE * (double)count) : 0;
  double spacing = (double)(count - 1 - 2 * clipped) / (KNOTS - 1);
  for (size_t i = 0; i < KNOTS; i++)
    add_knot(map, sorted[clipped + (size_t)lround(spacing * (double)i)]);
  if (map->knots > 1) return;
  /* All the variation is in the tails, so they stay. */
  map->knots = 0;
  add_knot(map, sorted[0]);
  add_knot(map, sorted[clipped]);
  add_knot(map, sorted[count - 1]);
}

/* The gentlest log that brings a median at `share` of the range in from the end; 0 for none. */
static double log_rate(double share) {
  if (share >= LOPSIDED) return 0;
  double rate = 1;
  for (int i = 0; i < 12 && log1p(rate * share) < LOPSIDED * log1p(rate); i++) rate *= sqrt(2);
  return rate;
}

static double by_log(double share, double rate) {
  return rate > 0 ? log1p(rate * share) / log1p(rate) : share;
}

static void set_heights(const line *map, const double *sorted, size_t count) {
  double low = map->from[0], range = map->from[map->knots - 1] - low, first_rank = 0;
  double median = (sorted[(count - 1) / 2] - low) / range;
  bool from_top = median > 0.5;
  double rate = log_rate(from_top ? 1 - median : median);

  size_t below = 0, through = 0;
  for (size_t i = 0; i < map->knots; i++) {
    while (below < count && sorted[below] < map->from[i]) below++;
    while (through < count && sorted[through] <= map->from[i]) through++;
    double rank = (double)(below + through) / (2 * (double)count),
           share = (map->from[i] - low) / range;
    if (i == 0) first_rank = rank;
    map->to[i] = rank - first_rank + (from_top ? 1 - by_log(1 - share, rate) : by_log(share, rate));
  }
}

static void fit_line(line map, const double *sorted, size_t count, double *spare) {
  place_knots(&map, sorted, count);
  map.to[0] = 0;
  if (map.knots > 1) set_heights(&map, sorted, count);
  for (size_t i = map.knots; i < KNOTS; i++) {
    map.from[i] = map.from[i - 1];
    map.to[i] = map.to[i - 1];
  }
  if (map.knots == 1) return;

  double top = map.to[KNOTS - 1], sum = 0, squares = 0;
  follow_line(map.from, map.to, sorted, count, spare);
  for (size_t i = 0; i < count; i++) {
    double value = spare[i] / top;
    sum += value;
    squares += value * value;
  }
  double sd = sqrt((squares - sum * sum / (double)count) / (double)(count - 1));
  for (size_t i = 0; i < KNOTS; i++) map.to[i] /= top * sqrt(sd);
}

static bool is_sorted(const double *values, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (values[i] < values[i - 1]) return false;
  return true;
}

/* The share of the way from a line's first knot to its last. */
static void clip_values(const double *from, const double *values, size_t count, double *out) {
  double low = from[0], high = from[KNOTS - 1], range = high > low ? high - low : 1;
  for (size_t i = 0; i < count; i++) out[i] = (lesser(high, greater(low, values[i])) - low) / range;
}

typedef struct {
  matrix x;
  double *from, *to, *depths;
  thread_room values, gaps;
} fit_job;

static void fit_piece(void *state, span cols, int thread) {
  const fit_job *job = state;
  size_t rows = job->x.rows;
  for (size_t col = cols.first; col < cols.end; col++) {
    const double *sorted = matrix_column(job->x, col);
    double *room = room_of(job->values, thread);
    if (!is_sorted(sorted, rows)) sorted = sort_copy(room, sorted, rows);
    double *spare = sorted == room ? room + rows : room;
    fit_line((line){job->from + col * KNOTS, job->to + col * KNOTS, 0}, sorted, rows, spare);
    if (!job->depths) continue;
    clip_values(job->from + col * KNOTS, sorted, rows, spare);
    job->depths[col] = valley_depth(spare, rows, room_of(job->gaps, thread));
  }
}

void fit_scaler(matrix x, double *from, double *to, double *depths) {
  fit_job job = {x, from, to, depths, sorting_room(x.rows), sorting_room(depths ? x.rows : 0)};
  run_parallel(&(parallel_loop){.count = x.cols,
                                .piece_size = 4,
                                .work_per_item = (double)x.rows * (SORT_WORK + LOOKUP_WORK),
                                .run = fit_piece,
                                .state = &job});
}

static void apply_piece(void *state, span listed, int thread) {
  (void)thread;
  const scaling *job = state;
  for (size_t i = listed.first; i < listed.end; i++) {
    size_t rows = job->x.rows;
    const double *values = matrix_column(job->x, (size_t)job->cols[i]);
    const double *from = matrix_column(job->from, i), *to = matrix_column(job->to, i);
    double *out = job->out + i * rows;
    if (job->clip_only)
      clip_values(from, values, rows, out);
    else
      follow_line(from, to, values, rows, out);
    if (job->to_unit) make_unit(out, rows);
  }
}

void apply_scaler(scaling job) {
  run_parallel(&(parallel_loop){.count = job.from.cols,
                                .piece_size = 1,
                                .work_per_item = (double)job.x.rows * LOOKUP_WORK,
                                .run = apply_piece,
                                .state = &job});
}

typedef struct {
  const table *data;
  double *out;
} reach_job;

static void reach_piece(void *state, span rows, int thread) {
  (void)thread;
  const reach_job *job = state;
  double *out = job->out;
  for (size_t row = rows.first; row < rows.end; row++) out[row] = 0;
  for (size_t col = 0; col < job->data->raw.cols; col++) {
    const double *values = matrix_column(job->data->raw, col);
    double shift = job->data->shift[col], factor = job->data->factor[col];
    for (size_t row = rows.first; row < rows.end; row++) {
      double reach = fabs(values[row] - shift) * factor;
      out[row] = reach > out[row] ? reach : out[row];
    }
  }
}

void row_reaches(const table *data, double *out) {
  run_parallel(&(parallel_loop){.count = data->raw.rows,
                                .piece_size = 1024,
                                .work_per_item = (double)data->raw.cols * 2 * STREAM_WORK,
                                .run = reach_piece,
                                .state = &(reach_job){data, out}});
}
