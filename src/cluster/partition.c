#include "partition.h"

#include "../engine/memory.h"
#include "../engine/threads.h"

#include <R_ext/Memory.h>
#include <string.h>

/* The moves are summed in parts that depend on their number alone, and the parts added in order. */
enum { MOST_PARTS = 16 };

typedef struct {
  const partition *state;
  /* NULL stands for every row joining its cluster. */
  const move *moves;
  size_t part_size;
} offset_job;

static size_t part_count(size_t moves, size_t k) {
  return min_size(MOST_PARTS, 1 + moves / (16 * k));
}

partition new_partition(const points *rows, size_t k) {
  return (partition){rows, new_points(k, rows->cols, BY_POINT), scratch(rows->count, sizeof(int)),
                     scratch(k, sizeof(size_t)),
                     new_points(part_count(rows->count, k) * k, rows->cols, BY_POINT)};
}

static void add_offset(const partition *state, size_t part, int row, int cluster, double sign) {
  kernel->add_gap(point_at(&state->offsets, part * state->centers.count + (size_t)cluster),
                  point_at(state->rows, (size_t)row), point_at(&state->centers, (size_t)cluster),
                  state->rows->cols, sign);
}

static void sum_offsets(void *data, span moves, int thread) {
  (void)thread;
  const offset_job *job = data;
  const partition *state = job->state;
  size_t part = moves.first / job->part_size, k = state->centers.count;
  memset(point_at(&state->offsets, part * k), 0, k * state->rows->cols * sizeof(double));
  for (size_t i = moves.first; i < moves.end; i++) {
    move change = job->moves ? job->moves[i] : (move){(int)i, -1, state->label[i]};
    add_offset(state, part, change.row, change.to, 1);
    if (change.from >= 0) add_offset(state, part, change.row, change.from, -1);
  }
}

void recenter_after(partition *state, const move *moves, size_t count) {
  size_t cols = state->rows->cols, k = state->centers.count;
  size_t part_size = piece_count(count, part_count(count, k));
  run_parallel(&(parallel_loop){.count = count,
                                .piece_size = part_size,
                                .work_per_item = (double)(cols + 8) * STREAM_WORK,
                                .run = sum_offsets,
                                .state = &(offset_job){state, moves, part_size}});
  for (size_t part = 1; part < piece_count(count, part_size); part++)
    kernel->add(state->offsets.values, point_at(&state->offsets, part * k), k * cols);
  for (size_t cluster = 0; cluster < k; cluster++) {
    double *center = point_at(&state->centers, cluster);
    const double *offset = point_at(&state->offsets, cluster);
    for (size_t col = 0; col < cols; col++)
      center[col] += offset[col] / (double)state->size[cluster];
  }
}

void recenter(partition *state) {
  const void *mark = vmaxget();
  size_t k = state->centers.count;
  /* Offsets from a member lose no digits to wherever the centre was before. */
  bool *placed = zeroed_scratch(k, sizeof *placed);
  for (size_t row = 0, left = k; left > 0; row++) {
    size_t cluster = (size_t)state->label[row];
    if (placed[cluster]) continue;
    copy_point(&state->centers, cluster, state->rows, row);
    placed[cluster] = true;
    left--;
  }
  recenter_after(state, NULL, state->rows->count);
  vmaxset(mark);
}

typedef struct {
  const partition *state;
  double *squared;
} own_job;

static void measure_own(void *data, span rows, int thread) {
  (void)thread;
  const own_job *job = data;
  const partition *state = job->state;
  for (size_t row = rows.first; row < rows.end; row++)
    job->squared[row] = kernel->squared_gap(point_at(state->rows, row),
                                            point_at(&state->centers, (size_t)state->label[row]),
                                            state->rows->cols);
}

void own_distances(const partition *state, double *squared) {
  run_parallel(&(parallel_loop){.count = state->rows->count,
                                .piece_size = 256,
                                .work_per_item = (double)(state->rows->cols + 8) * STREAM_WORK,
                                .run = measure_own,
                                .state = &(own_job){state, squared}});
}
