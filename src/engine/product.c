#include "product.h"

#include "memory.h"
#include "progress.h"
#include "walk.h"

#include <R_ext/Memory.h>
#include <string.h>

enum { SHORTEST_WINDOW = 256, VECTORS_PER_WINDOW = 4 * BLOCK_TARGETS };

typedef struct {
  double *out;
  size_t stride;
} product_job;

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
  const product_job *job = state;
  for (size_t j = pairs->queries.first; j < pairs->queries.end; j++)
    kernel->add(job->out + j * job->stride + pairs->targets.first,
                block_row(pairs, j, pairs->targets.first), span_length(pairs->targets));
}

static void add_products(walk plan, product_job job) {
  plan.term = PRODUCT;
  plan.reduce = add_block;
  plan.state = &job;
  run_walk(&plan);
}

void multiply_points(const points *a, const points *b, double *out) {
  memset(out, 0, a->count * b->count * sizeof *out);
  add_products(walk_between(b, a), (product_job){out, a->count});
}

static void mirror_lower_triangle(double *out, size_t order) {
  enum { SIDE = 32 };
  for (size_t band = 0; band < order; band += SIDE)
    for (size_t i = band; i < order; i++)
      for (size_t j = band; j < min_size(band + SIDE, i); j++)
        out[j + i * order] = out[i + j * order];
}

void multiply(vectors a, vectors b, double *out) {
  const void *mark = vmaxget();
  bool symmetric = a.source == b.source && a.transposed == b.transposed;
  span all_a = {0, vector_count(a)}, all_b = {0, vector_count(b)}, whole = {0, vector_length(a)};
  size_t width = symmetric
                     ? all_a.end
                     : min_size(all_a.end, max_size(VECTORS_PER_WINDOW, WINDOW_VALUES / whole.end));
  size_t depth = min_size(whole.end, max_size(SHORTEST_WINDOW, WINDOW_VALUES / width));
  points targets = new_points(width, depth, BY_PANEL);
  points queries = symmetric ? targets : new_points(all_b.end, depth, BY_PANEL);
  prefer_huge_pages(out, all_a.end * all_b.end * sizeof *out);
  memset(out, 0, all_a.end * all_b.end * sizeof *out);

  for (size_t slice = 0; slice < piece_count(whole.end, depth); slice++) {
    span part = piece(whole, depth, slice);
    if (!symmetric) pack_vectors(&queries, b, all_b, part);
    for (size_t window = 0; window < piece_count(all_a.end, width); window++) {
      span members = piece(all_a, width, window);
      pack_vectors(&targets, a, members, part);
      add_products(symmetric ? walk_within(&targets) : walk_between(&queries, &targets),
                   (product_job){out + members.first, all_a.end});
    }
    report_progress("Multiplying", (double)part.end / (double)whole.end);
  }
  if (symmetric) mirror_lower_triangle(out, all_a.end);
  vmaxset(mark);
}
