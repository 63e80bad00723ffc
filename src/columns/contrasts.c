#include "contrasts.h"

#include "ordering.h"
#include "runtime/memory.h"

#include <R_ext/Arith.h>
#include <math.h>
#include <string.h>

/* Some values in increasing order, and some zeros that belong among them. */
typedef struct {
  double *values;
  size_t stored, zeros;
} run;

typedef struct {
  grouped_table data;
  size_t *sizes;
  /* For each thread, a run for each group and one for the rows in none. */
  run *runs;
  thread_room members, sorting;
  double *inside, *outside;
  rank_sums ranks;
} contrast_job;

static size_t run_length(run of) {
  return of.stored + of.zeros;
}

/* How many values are below `value` or, if `or_equal`, not above it. */
static inline size_t count_below(run of, double value, bool or_equal) {
  size_t first = 0;
  for (size_t left = of.stored; left > 0;) {
    size_t half = left / 2;
    bool below = or_equal ? of.values[first + half] <= value : of.values[first + half] < value;
    first += below * (left - half);
    left = half;
  }
  return first + (value > 0 || (or_equal && value == 0) ? of.zeros : 0);
}

static double value_at(run of, size_t place) {
  if (place < of.stored && of.values[place] < 0) return of.values[place];
  return place >= of.zeros && of.values[place - of.zeros] > 0 ? of.values[place - of.zeros] : 0;
}

/* Fills the groups' `runs`, and returns the run of them all. */
static run split_column(const contrast_job *job, size_t col, run *runs, int thread) {
  const grouped_table *data = &job->data;
  stored_column column = column_of(data->x, col);
  double *next = room_of(job->members, thread), *room = room_of(job->sorting, thread);
  for (size_t group = 0; group <= data->groups; next += job->sizes[group++])
    runs[group] = (run){next, 0, job->sizes[group]};
  for (size_t i = 0; i < column.count; i++) {
    double value = column.values[i];
    run *own = runs + data->group[column.row ? (size_t)column.row[i] : i];
    own->zeros -= value != 0;
    own->values[own->stored] = value;
    own->stored += value != 0 && !isnan(value);
  }
  run all = {0};
  for (size_t group = 0; group < data->groups; group++) {
    run own = runs[group];
    memcpy(own.values, sort_copy(room, own.values, own.stored), own.stored * sizeof *room);
  }
  for (size_t group = 0; group < data->groups; group++) {
    memcpy(room + all.stored, runs[group].values, runs[group].stored * sizeof *room);
    all.stored += runs[group].stored;
    all.zeros += runs[group].zeros;
  }
  all.values = sort_in(room, all.stored);
  return all;
}

/* The value at `place` among `all`, once those of `without` are taken out. */
static double value_without(run all, run without, size_t place) {
  size_t low = place, high = place + run_length(without);
  while (low < high) {
    size_t middle = (low + high) / 2;
    double value = value_at(all, middle);
    if (count_below(all, value, true) - count_below(without, value, true) > place)
      high = middle;
    else
      low = middle + 1;
  }
  return value_at(all, low);
}

static double median_without(run all, run without) {
  size_t count = run_length(all) - run_length(without);
  if (count == 0) return NA_REAL;
  return value_without(all, without, (count - 1) / 2) / 2 +
         value_without(all, without, count / 2) / 2;
}

static void median_piece(void *state, span cols, int thread) {
  const contrast_job *job = state;
  size_t groups = job->data.groups;
  run *runs = job->runs + (size_t)thread * (groups + PANEL_WIDTH);
  for (size_t col = cols.first; col < cols.end; col++) {
    run all = split_column(job, col, runs, thread);
    for (size_t group = 0; group < groups; group++) {
      job->inside[group + col * groups] = median_without(runs[group], (run){0});
      job->outside[group + col * groups] = median_without(all, runs[group]);
    }
  }
}

static void add_ranks(run all, double value, size_t copies, power_sums *sums) {
  size_t below = count_below(all, value, false), through = below + 1;
  /* Most values have no ties, and so need no second search. */
  if (copies > 1 || through >= run_length(all) || value == 0 || value_at(all, through) == value)
    through = count_below(all, value, true);
  double rank = (double)(below + through) - (double)run_length(all);
  sums->sum += (double)copies * rank;
  sums->squares += (double)copies * rank * rank;
}

static size_t copies_at(run of, size_t first) {
  size_t end = first + 1;
  while (end < of.stored && of.values[end] == of.values[first]) end++;
  return end - first;
}

static void rank_piece(void *state, span cols, int thread) {
  const contrast_job *job = state;
  size_t groups = job->data.groups;
  run *runs = job->runs + (size_t)thread * (groups + PANEL_WIDTH);
  for (size_t col = cols.first; col < cols.end; col++) {
    run all = split_column(job, col, runs, thread);
    size_t commonest = all.zeros;
    for (size_t i = 0, copies; i < all.stored; i += copies) {
      copies = copies_at(all, i);
      commonest = max_size(commonest, copies);
    }
    job->ranks.commonest[col] = (double)commonest;
    for (size_t group = 0; group < groups; group++) {
      run own = runs[group];
      power_sums sums = {0, 0};
      add_ranks(all, 0, own.zeros, &sums);
      for (size_t i = 0, copies; i < own.stored; i += copies) {
        copies = copies_at(own, i);
        add_ranks(all, own.values[i], copies, &sums);
      }
      job->ranks.counts[group + col * groups] = (double)run_length(own);
      job->ranks.sums[group + col * groups] = sums.sum;
      job->ranks.squares[group + col * groups] = sums.squares;
    }
  }
}

static void for_columns(contrast_job job, void (*run_piece)(void *, span, int)) {
  any_matrix x = job.data.x;
  job.sizes = zeroed_scratch(job.data.groups + 1, sizeof *job.sizes);
  for (size_t row = 0; row < x.rows; row++) job.sizes[job.data.group[row]]++;
  job.runs = scratch((size_t)thread_count() * (job.data.groups + PANEL_WIDTH), sizeof(run));
  job.members = new_thread_room(x.rows);
  job.sorting = sorting_room(x.rows);
  run_parallel(&(parallel_loop){.count = x.cols,
                                .piece_size = 2,
                                .work_per_item = stored_per_column(x) * 2 * SORT_WORK,
                                .run = run_piece,
                                .state = &job});
}

void contrast_medians(grouped_table data, double *inside, double *outside) {
  for_columns((contrast_job){.data = data, .inside = inside, .outside = outside}, median_piece);
}

void sum_ranks(grouped_table data, rank_sums out) {
  for_columns((contrast_job){.data = data, .ranks = out}, rank_piece);
}
