#include "shapes.h"

#include "ordering.h"
#include "runtime/memory.h"

#include <math.h>
#include <string.h>

void make_unit(double *values, size_t count) {
  double first = values[0];
  double mean = first + kernel->deviations(values, count, first, 1).sum / (double)count;
  double length = sqrt(kernel->deviations(values, count, mean, 1).squares);
  double factor = length > 1e-13 * fabs(mean) ? 1 / length : 0;
  for (size_t i = 0; i < count; i++) values[i] = (values[i] - mean) * factor;
}

typedef struct {
  matrix unit;
  /* The rows in order of their groups, and where each group starts among them. */
  const size_t *rows, *starts;
  size_t groups;
  bool of_sizes;
  column_shapes out;
  thread_room room;
} shape_job;

static void measure_piece(void *state, span cols, int thread) {
  const shape_job *job = state;
  size_t count = job->unit.rows;
  double *values = room_of(job->room, thread);
  for (size_t col = cols.first; col < cols.end; col++) {
    const double *column = matrix_column(job->unit, col);
    for (size_t i = 0; i < count; i++)
      values[i] = job->of_sizes ? fabs(column[job->rows[i]]) : column[job->rows[i]];
    if (job->of_sizes) make_unit(values, count);
    double cubes = 0, fourths = 0, share = 0;
    for (size_t group = 0; group < job->groups; group++) {
      span members = {job->starts[group], job->starts[group + 1]};
      double sum = 0;
      for (size_t i = members.first; i < members.end; i++) {
        double square = values[i] * values[i];
        sum += values[i];
        cubes += square * values[i];
        fourths += square * square;
      }
      share += sum * sum / (double)max_size(span_length(members), 1);
    }
    job->out.cubes[col] = cubes;
    job->out.fourths[col] = fourths;
    job->out.share[col] = share;
  }
}

void measure_columns(matrix unit, const int *group, size_t groups, bool of_sizes,
                     column_shapes out) {
  size_t *starts = zeroed_scratch(groups + 2, sizeof *starts);
  size_t *rows = scratch(unit.rows, sizeof *rows);
  for (size_t row = 0; row < unit.rows; row++) starts[group[row] + 2]++;
  for (size_t i = 2; i < groups + 2; i++) starts[i] += starts[i - 1];
  for (size_t row = 0; row < unit.rows; row++) rows[starts[group[row] + 1]++] = row;
  shape_job job = {unit, rows, starts, groups, of_sizes, out, new_thread_room(unit.rows)};
  run_parallel(&(parallel_loop){.count = unit.cols,
                                .piece_size = 4,
                                .work_per_item = (double)unit.rows * 4 * STREAM_WORK,
                                .run = measure_piece,
                                .state = &job});
}

typedef struct {
  matrix x;
  size_t place;
  double *low, *high;
  thread_room room;
} end_job;

/* Of the values times `sign`. `heap` holds the least so far, with the largest of them on top. */
static double value_at(const double *values, size_t count, double sign, size_t place,
                       double *heap) {
  for (size_t i = 0; i <= place; i++) heap[i] = INFINITY;
  for (size_t i = 0; i < count; i++) {
    double value = sign * values[i];
    if (value >= heap[0]) continue;
    size_t hole = 0;
    for (size_t child = 1; child <= place; child = 2 * hole + 1) {
      child += child < place && heap[child + 1] > heap[child];
      if (heap[child] <= value) break;
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = value;
  }
  return sign * heap[0];
}

static void end_piece(void *state, span cols, int thread) {
  const end_job *job = state;
  double *heap = room_of(job->room, thread);
  for (size_t col = cols.first; col < cols.end; col++) {
    job->low[col] = value_at(matrix_column(job->x, col), job->x.rows, 1, job->place, heap);
    job->high[col] = value_at(matrix_column(job->x, col), job->x.rows, -1, job->place, heap);
  }
}

void inner_ends(matrix x, size_t place, double *low, double *high) {
  end_job job = {x, place, low, high, new_thread_room(place + 1 + PANEL_WIDTH)};
  run_parallel(&(parallel_loop){.count = x.cols,
                                .piece_size = 4,
                                .work_per_item = (double)x.rows * 8 * STREAM_WORK,
                                .run = end_piece,
                                .state = &job});
}
