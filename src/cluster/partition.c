#include "partition.h"

#include "../engine/memory.h"
#include "../engine/threads.h"

#include <R_ext/Memory.h>
#include <string.h>

/* Threads share the clusters, so each sum runs over its rows in order. */
typedef struct {
  const partition *state;
  /* NULL stands for every row joining its cluster. */
  const move *moves;
  size_t count;
  points *offsets;
} offset_job;

partition new_partition(const points *rows, size_t k) {
  return (partition){rows, new_points(k, rows->cols, BY_POINT), scratch(rows->count, sizeof(int)),
                     scratch(k, sizeof(size_t))};
}

static void add_offset(const offset_job *job, int row, int cluster, double sign, span clusters) {
  if ((size_t)cluster - clusters.first >= span_length(clusters)) return;
  kernel->add_gap(point_at(job->offsets, (size_t)cluster), point_at(job->state->rows, (size_t)row),
                  point_at(&job->state->centers, (size_t)cluster), job->offsets->cols, sign);
}

static void sum_offsets(void *state, span clusters, int thread) {
  (void)thread;
  const offset_job *job = state;
  for (size_t i = 0; i < job->count; i++) {
    move change = job->moves ? job->moves[i] : (move){(int)i, -1, job->state->label[i]};
    add_offset(job, change.row, change.to, 1, clusters);
    add_offset(job, change.row, change.from, -1, clusters);
  }
}

void recenter_after(partition *state, const move *moves, size_t count, points *room) {
  size_t cols = room->cols, k = room->count;
  memset(room->values, 0, k * cols * sizeof(double));
  /* Every share reads all the moves, which only long rows repay. */
  size_t shares = min_size((size_t)thread_count(), 1 + cols / 32);
  run_parallel(&(parallel_loop){.count = k,
                                .piece_size = piece_count(k, shares),
                                .work_per_item = (double)(count * cols / k) * STREAM_WORK,
                                .run = sum_offsets,
                                .state = &(offset_job){state, moves, count, room}});
  for (size_t cluster = 0; cluster < room->count; cluster++) {
    double *center = point_at(&state->centers, cluster);
    const double *offset = point_at(room, cluster);
    for (size_t col = 0; col < cols; col++)
      center[col] += offset[col] / (double)state->size[cluster];
  }
}

void recenter(partition *state) {
  const void *mark = vmaxget();
  size_t k = state->centers.count;
  /* Offsets from a member lose no digits to wherever the centre was before. */
  bool *placed = zeroed_scratch(k, sizeof *placed);
  for (size_t row = 0; row < state->rows->count; row++) {
    size_t cluster = (size_t)state->label[row];
    if (!placed[cluster]) copy_point(&state->centers, cluster, state->rows, row);
    placed[cluster] = true;
  }
  points room = new_points(k, state->rows->cols, BY_POINT);
  recenter_after(state, NULL, state->rows->count, &room);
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
