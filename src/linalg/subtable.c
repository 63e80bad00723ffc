#include "subtable.h"

#include "runtime/memory.h"
#include "runtime/threads.h"

#include <limits.h>

subtable new_subtable(sparse_matrix x, const int *rows, size_t row_count, const int *cols,
                      size_t col_count) {
  subtable part = {x, cols, col_count, {(size_t)rows[0], (size_t)rows[row_count - 1] + 1}, NULL};
  if (span_length(part.stretch) == row_count) return part;
  int *place = scratch(span_length(part.stretch), sizeof *place);
  for (size_t i = 0; i < span_length(part.stretch); i++) place[i] = -1;
  for (size_t i = 0; i < row_count; i++) place[rows[i] - rows[0]] = (int)i;
  part.place = place;
  return part;
}

static span entries_in_stretch(const subtable *part, size_t listed) {
  return entries_in_rows(part->x, (size_t)part->cols[listed], part->stretch);
}

/* The rows of a matrix that has been altered may be anywhere. */
static inline int new_row(const subtable *part, size_t entry) {
  size_t offset = (size_t)part->x.row[entry] - part->stretch.first;
  if (!part->place) return (int)offset;
  return offset < span_length(part->stretch) ? part->place[offset] : -1;
}

typedef struct {
  subtable part;
  int *counts;
  const int *starts;
  int *row;
  double *values;
} copy_job;

static void count_piece(void *state, span listed, int thread) {
  (void)thread;
  const copy_job *job = state;
  for (size_t i = listed.first; i < listed.end; i++) {
    span entries = entries_in_stretch(&job->part, i);
    size_t count = span_length(entries);
    if (job->part.place)
      for (size_t entry = entries.first; entry < entries.end; entry++)
        count -= new_row(&job->part, entry) < 0;
    job->counts[i] = (int)count;
  }
}

static void copy_piece(void *state, span listed, int thread) {
  (void)thread;
  const copy_job *job = state;
  subtable part = job->part;
  for (size_t i = listed.first; i < listed.end; i++) {
    size_t entry = entries_in_stretch(&part, i).first;
    int first = job->starts[i], end = job->starts[i + 1];
    /* Listing the entries first, with no branch, lets the reads of their values overlap. */
    for (int to = first; to < end; entry++) {
      job->row[to] = (int)entry;
      to += !part.place || new_row(&part, entry) >= 0;
    }
    for (int to = first; to < end; to++) {
      job->values[to] = part.x.values[job->row[to]];
      job->row[to] = new_row(&part, (size_t)job->row[to]);
    }
  }
}

static void for_columns(copy_job job, void (*run)(void *, span, int)) {
  sparse_matrix x = job.part.x;
  double share = (double)span_length(job.part.stretch) / (double)x.rows / (double)x.cols;
  run_parallel(&(parallel_loop){.count = job.part.col_count,
                                .piece_size = 32,
                                .work_per_item = (8 + share * x.starts[x.cols]) * 2 * STREAM_WORK,
                                .run = run,
                                .state = &job});
}

bool count_entries(const subtable *part, int *starts) {
  for_columns((copy_job){.part = *part, .counts = starts + 1}, count_piece);
  starts[0] = 0;
  for (size_t i = 0; i < part->col_count; i++) {
    if (starts[i + 1] > INT_MAX - starts[i]) return false;
    starts[i + 1] += starts[i];
  }
  return true;
}

void copy_entries(const subtable *part, const int *starts, int *row, double *values) {
  for_columns((copy_job){.part = *part, .starts = starts, .row = row, .values = values},
              copy_piece);
}
