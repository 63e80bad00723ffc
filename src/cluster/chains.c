#include "chains.h"

#include "../engine/memory.h"
#include "../engine/progress.h"

#include <math.h>
#include <string.h>

/* One chain needs under three searches a merge. Extra chains may search only while merges keep
 * paying for them, which keeps the time quadratic when many clusters share one neighbour. */
static const double SEARCHES_PER_MERGE = 3.25;

typedef struct {
  neighbour nearest;
  /* Counts of merges: when `nearest` was found, and when the cluster last changed or vanished. */
  int found_at, changed_at;
  double height;
  bool asked;
} link;

typedef struct {
  const linkage *method;
  roster clusters;
  link *links;
  merge *merges;
  int merged;
  int batch[LARGEST_BATCH];
  size_t batch_size;
} chains;

static bool is_current(const chains *state, int cluster) {
  const link *own = &state->links[cluster];
  return own->nearest.index >= 0 && own->found_at >= state->links[own->nearest.index].changed_at;
}

static void remove_from_roster(roster *clusters, int cluster) {
  size_t low = 0, high = clusters->count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (clusters->active[middle] < cluster)
      low = middle + 1;
    else
      high = middle;
  }
  clusters->count--;
  memmove(clusters->active + low, clusters->active + low + 1,
          (clusters->count - low) * sizeof *clusters->active);
}

static void join(chains *state, int cluster, neighbour other) {
  merge pair = {cluster < other.index ? cluster : other.index,
                cluster < other.index ? other.index : cluster, other.cost};
  remove_from_roster(&state->clusters, pair.b);
  neighbour nearest = state->method->join(state->method->space, &state->clusters, pair);
  state->clusters.size[pair.a] += state->clusters.size[pair.b];

  /* Rounding must not put a merge below the merges that it contains. */
  pair.height = fmax(pair.height, fmax(state->links[pair.a].height, state->links[pair.b].height));
  state->merges[state->merged++] = pair;
  state->links[pair.a] = (link){nearest, state->merged, state->merged, pair.height, false};
  state->links[pair.b].changed_at = state->merged;
}

/* Goes down the chain from `cluster`. Merges its last two clusters and returns true, or asks for
 * the search that it needs to go further. */
static bool advance(chains *state, int cluster) {
  while (is_current(state, cluster)) {
    neighbour next = state->links[cluster].nearest;
    /* Comparing costs, not names, also ends a chain that ties would bend into a loop. */
    if (is_current(state, next.index) && state->links[next.index].nearest.cost >= next.cost) {
      join(state, cluster, next);
      return true;
    }
    cluster = next.index;
  }
  if (!state->links[cluster].asked) state->batch[state->batch_size++] = cluster;
  state->links[cluster].asked = true;
  return false;
}

static void answer_batch(chains *state) {
  neighbour found[LARGEST_BATCH];
  state->method->nearest(state->method->space, &state->clusters, state->batch, state->batch_size,
                         found);
  for (size_t i = 0; i < state->batch_size; i++) {
    link *own = &state->links[state->batch[i]];
    *own = (link){found[i], state->merged, own->changed_at, own->height, false};
  }
  state->batch_size = 0;
}

merge *follow_chains(const linkage *method, size_t rows) {
  chains state = {.method = method,
                  .clusters = {scratch(rows, sizeof(int)), rows, scratch(rows, sizeof(double))},
                  .links = scratch(rows, sizeof(link)),
                  .merges = scratch(rows - 1, sizeof(merge))};
  for (size_t row = 0; row < rows; row++) {
    state.clusters.active[row] = (int)row;
    state.clusters.size[row] = 1;
    state.links[row] = (link){.nearest = {-1, INFINITY}};
  }

  double credit = 4.0 * LARGEST_BATCH;
  while (true) {
    size_t wanted = (size_t)fmin(fmax(credit / 4, (double)method->smallest_batch),
                                 (double)method->largest_batch);
    for (size_t start = 0; start < min_size(state.clusters.count, 4 * wanted);) {
      if (advance(&state, state.clusters.active[start]))
        credit += SEARCHES_PER_MERGE;
      else
        start++;
      if (state.clusters.count == 1) return state.merges;
      if (state.batch_size == wanted) break;
    }
    credit = fmax(credit - (double)state.batch_size, 0);
    answer_batch(&state);
    report_progress("Merging clusters", 1 - pow((double)state.clusters.count / (double)rows, 2));
  }
}
