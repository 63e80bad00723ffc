#include "nearest.h"

#include "memory.h"
#include "progress.h"
#include "threads.h"
#include "walk.h"

#include <R_ext/Memory.h>
#include <math.h>

typedef struct {
  const nearest_search *search;
  /* When threads share the targets, each has its own answers, this far apart. */
  neighbour *found;
  size_t thread_stride;
} nearest_job;

static void nearest_in_block(void *state, const block *pairs) {
  const nearest_job *job = state;
  const nearest_search *search = job->search;
  neighbour *found = job->found + (size_t)pairs->thread * job->thread_stride;
  size_t first = pairs->targets.first, count = span_length(pairs->targets);

  /* Two loops, so that the single stores have landed before the vector loads need them. */
  for (size_t query = pairs->queries.first; query < pairs->queries.end; query++) {
    double *costs = block_row(pairs, query, first);
    size_t open = search->earlier_only
                      ? min_size(max_size((size_t)search->skipped[query], first) - first, count)
                      : count;
    for (size_t closed = open; closed < pairs->stride; closed++) costs[closed] = INFINITY;
    size_t skipped = search->skipped ? (size_t)search->skipped[query] - first : count;
    if (skipped >= count) continue;
    if (search->skipped_squared) search->skipped_squared[query] = costs[skipped];
    costs[skipped] = INFINITY;
  }
  for (size_t query = pairs->queries.first; query < pairs->queries.end; query++) {
    double *costs = block_row(pairs, query, first);
    if (search->target_terms)
      kernel->divide(costs, count, search->query_terms ? search->query_terms[query] : 1,
                     search->target_terms + first);
    double least = kernel->minimum(costs, pairs->stride);
    if (!(least <= found[query].cost && least < INFINITY)) continue;
    neighbour best = {(int)(first + kernel->position_of(costs, pairs->stride, least)), least};
    if (is_nearer(best, found[query])) found[query] = best;
  }
}

void find_nearest(const nearest_search *search, neighbour *found) {
  const void *mark = vmaxget();
  nearest_job job = {search, found, 0};
  walk plan = walk_between(search->queries, search->targets, nearest_in_block, &job);
  plan.query_range.end = search->count;
  plan.query_list = search->query_list;
  plan.share = busier_sharing(search->count, search->targets->count);
  plan.term = search->sketched ? SKETCHED_DIFFERENCE : SQUARED_DIFFERENCE;

  size_t copies = plan.share == SHARE_TARGETS ? (size_t)thread_count() : 1;
  if (copies > 1)
    job = (nearest_job){search, scratch(copies * search->count, sizeof *found), search->count};
  for (size_t i = 0; i < copies * search->count; i++) job.found[i] = (neighbour){-1, INFINITY};
  run_walk(&plan);

  for (size_t query = 0; copies > 1 && query < search->count; query++) {
    found[query] = job.found[query];
    for (size_t copy = 1; copy < copies; copy++) {
      neighbour other = job.found[copy * search->count + query];
      if (is_nearer(other, found[query])) found[query] = other;
    }
  }
  vmaxset(mark);
}

void find_nearest_to_rows(const table *rows, const points *targets, neighbour *found) {
  span all = {0, rows->raw.rows}, cols = {0, rows->raw.cols};
  size_t size = min_size(all.end, max_size(WINDOW_VALUES / cols.end, 8 * BLOCK_QUERIES));
  points window = new_points(size, cols.end, BY_PANEL);
  for (size_t i = 0; i < piece_count(all.end, size); i++) {
    span part = piece(all, size, i);
    pack_window(&window, rows, part, cols, false);
    find_nearest(&(nearest_search){.queries = &window, .targets = targets, .count = window.count},
                 found + part.first);
    report_progress("Finding nearest rows", (double)part.end / (double)all.end);
  }
}
