#include "product.h"

#include "pairs/walk.h"
#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <R_ext/Memory.h>
#include <string.h>

enum {
  SHORTEST_SLICE = 256,
  /* A square this small has too few blocks to share out, so threads take slices instead. */
  LARGEST_SLICED_ORDER = 320,
  SLICES_AT_ONCE = 8
};

/* Where the products go: query j's with target i at `values[j * stride + i]`. */
typedef struct {
  double *values;
  size_t stride;
  bool later_only;
} product_sums;

size_t vector_count(vectors set) {
  return set.transposed ? set.source->raw.cols : set.source->raw.rows;
}

size_t vector_length(vectors set) {
  return set.transposed ? set.source->raw.rows : set.source->raw.cols;
}

static void pack_vectors(points *into, vectors set, span members, span part) {
  pack_window(into, set.source, set.transposed ? part : members, set.transposed ? members : part,
              set.transposed);
}

static void add_block(void *state, const block *pairs) {
  const product_sums *sums = state;
  for (size_t j = pairs->queries.first; j < pairs->queries.end; j++) {
    size_t first = max_size(pairs->targets.first, sums->later_only ? j : 0);
    if (first >= pairs->targets.end) return;
    kernel->add(sums->values + j * sums->stride + first, block_row(pairs, j, first),
                pairs->targets.end - first);
  }
}

static void add_products(const points *a, const points *b, product_sums sums) {
  walk plan = sums.later_only ? walk_within(a, SHARE_QUERIES, add_block, &sums)
                              : walk_between(b, a, add_block, &sums);
  plan.term = PRODUCT;
  run_walk(&plan);
}

void multiply_points(const points *a, const points *b, double *out) {
  memset(out, 0, a->count * b->count * sizeof *out);
  add_products(a, b, (product_sums){out, a->count, false});
}

/* The larger set streams by, a window to each thread, past a slice of the other. */
typedef struct {
  vectors streamed;
  bool streams_a;
  points held, *windows;
  span part;
  product_sums sums;
} stream_job;

static void multiply_window(void *state, span members, int thread) {
  const stream_job *job = state;
  points window = job->windows[thread];
  pack_vectors(&window, job->streamed, members, job->part);
  product_sums sums = job->sums;
  sums.values += members.first * (job->streams_a ? 1 : sums.stride);
  add_products(job->streams_a ? &window : &job->held, job->streams_a ? &job->held : &window, sums);
}

static void multiply_streamed(vectors a, vectors b, double *out) {
  bool streams_a = vector_count(a) >= vector_count(b);
  vectors streamed = streams_a ? a : b, held = streams_a ? b : a;
  span whole = {0, vector_length(a)}, all_held = {0, vector_count(held)};
  size_t count = vector_count(streamed);
  size_t width = queries_per_piece(
      count, (double)((all_held.end + STREAM_WORK) * min_size(whole.end, SHORTEST_SLICE)),
      max_size(BLOCK_TARGETS, WINDOW_VALUES / whole.end));
  size_t depth = min_size(whole.end, max_size(SHORTEST_SLICE, WINDOW_VALUES / width));
  stream_job job = {.streamed = streamed,
                    .streams_a = streams_a,
                    .held = new_points(all_held.end, depth, BY_PANEL),
                    .windows = new_windows((size_t)thread_count(), width, depth),
                    .sums = {out, vector_count(a), false}};
  for (size_t slice = 0; slice < piece_count(whole.end, depth); slice++) {
    job.part = piece(whole, depth, slice);
    pack_vectors(&job.held, held, all_held, job.part);
    run_parallel(&(parallel_loop){.count = count,
                                  .piece_size = width,
                                  .work_per_item = (double)(depth * (all_held.end + STREAM_WORK)),
                                  .run = multiply_window,
                                  .state = &job,
                                  .nests = true});
    report_progress("Multiplying", (double)job.part.end / (double)whole.end);
  }
}

/* Some slices of the length at once, each with a square of sums of its own. */
typedef struct {
  vectors set;
  span stretch;
  size_t depth;
  points *windows;
  double *sums[SLICES_AT_ONCE];
} square_job;

static void square_slice(void *state, span slices, int thread) {
  const square_job *job = state;
  points window = job->windows[thread];
  span all = {0, vector_count(job->set)};
  pack_vectors(&window, job->set, all, piece(job->stretch, job->depth, slices.first));
  add_products(&window, &window, (product_sums){job->sums[slices.first], all.end, true});
}

static void mirror_lower_triangle(double *out, size_t order) {
  enum { SIDE = 32 };
  for (size_t band = 0; band < order; band += SIDE)
    for (size_t i = band; i < order; i++)
      for (size_t j = band; j < min_size(band + SIDE, i); j++)
        out[j + i * order] = out[i + j * order];
}

static void multiply_by_itself(vectors set, double *out) {
  size_t order = vector_count(set), length = vector_length(set);
  bool sliced = order <= LARGEST_SLICED_ORDER;
  /* A large square is out of cache, so it pays to add to it less often. */
  size_t depth = min_size(length, sliced ? max_size(SHORTEST_SLICE, WINDOW_VALUES / order)
                                         : 4 * SHORTEST_SLICE);
  size_t at_once = sliced ? min_size(SLICES_AT_ONCE, piece_count(length, 2 * depth)) : 1;
  square_job job = {.set = set,
                    .depth = depth,
                    .windows = new_windows(at_once > 1 ? (size_t)thread_count() : 1, order, depth),
                    .sums = {out}};
  for (size_t i = 1; i < at_once; i++) job.sums[i] = zeroed_scratch(order * order, sizeof *out);

  for (size_t i = 0; i < piece_count(length, at_once * depth); i++) {
    job.stretch = piece((span){0, length}, at_once * depth, i);
    run_parallel(
        &(parallel_loop){.count = piece_count(span_length(job.stretch), depth),
                         .piece_size = 1,
                         .work_per_item = (double)(depth * order * (order / 2 + STREAM_WORK)),
                         .run = square_slice,
                         .state = &job,
                         .nests = true});
    report_progress("Multiplying", (double)job.stretch.end / (double)length);
  }
  for (size_t i = 1; i < at_once; i++) kernel->add(out, job.sums[i], order * order);
  mirror_lower_triangle(out, order);
}

void multiply(vectors a, vectors b, double *out) {
  const void *mark = vmaxget();
  memset(out, 0, vector_count(a) * vector_count(b) * sizeof *out);
  if (a.source == b.source && a.transposed == b.transposed)
    multiply_by_itself(a, out);
  else
    multiply_streamed(a, b, out);
  vmaxset(mark);
}

/* A slice of u meets the same rows of S, in the columns from the slice's own onwards. */
enum { FORM_SLICE = 96, FORM_WINDOW = 192 };

typedef struct {
  table x;
  points *slices, *windows;
  double *out;
} form_job;

typedef struct {
  const form_job *job;
  span cols, part;
} form_step;

static double dot_with_block(const form_step *step, const block *pairs, size_t query,
                             span targets) {
  if (targets.first >= targets.end) return 0;
  const double *u = matrix_column(step->job->x.raw, step->cols.first + query) + step->part.first;
  double dots[THIN_BAND];
  kernel->band_dots(dots, block_row(pairs, query, targets.first), span_length(targets),
                    u + targets.first, 0);
  return dots[0];
}

static void add_forms(void *state, const block *pairs) {
  const form_step *step = state;
  size_t own = span_length(step->part);
  span once = {pairs->targets.first, min_size(own, pairs->targets.end)};
  span twice = {max_size(own, pairs->targets.first), pairs->targets.end};
  for (size_t j = pairs->queries.first; j < pairs->queries.end; j++)
    step->job->out[step->cols.first + j] +=
        dot_with_block(step, pairs, j, once) + 2 * dot_with_block(step, pairs, j, twice);
}

static void form_window(void *state, span cols, int thread) {
  const form_job *job = state;
  span whole = {0, job->x.raw.rows};
  for (size_t slice = 0; slice < piece_count(whole.end, FORM_SLICE); slice++) {
    form_step step = {job, cols, piece(whole, FORM_SLICE, slice)};
    points window = job->windows[thread];
    pack_window(&window, &job->x, step.part, cols, true);
    walk plan = walk_between(&window, &job->slices[slice], add_forms, &step);
    plan.term = PRODUCT;
    plan.share = SHARE_QUERIES;
    run_walk(&plan);
  }
}

void quadratic_forms(matrix x, matrix symmetric, double *out) {
  size_t slices = piece_count(x.rows, FORM_SLICE);
  table square = unmapped_table(symmetric);
  form_job job = {unmapped_table(x), scratch(slices, sizeof(points)),
                  new_windows((size_t)thread_count(), FORM_WINDOW, FORM_SLICE), out};
  for (size_t slice = 0; slice < slices; slice++) {
    span part = piece((span){0, x.rows}, FORM_SLICE, slice);
    job.slices[slice] = new_points(x.rows - part.first, span_length(part), BY_PANEL);
    pack_window(&job.slices[slice], &square, part, (span){part.first, x.rows}, true);
  }
  memset(out, 0, x.cols * sizeof *out);
  run_parallel(&(parallel_loop){.count = x.cols,
                                .piece_size = FORM_WINDOW,
                                .work_per_item = (double)x.rows * (double)(x.rows + FORM_SLICE) / 2,
                                .run = form_window,
                                .state = &job,
                                .nests = true});
}
