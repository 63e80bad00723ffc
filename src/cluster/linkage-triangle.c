#include "linkage.h"

#include "../engine/memory.h"
#include "../engine/threads.h"
#include "../engine/triangle.h"
#include "chains.h"

#include <math.h>

/* A cluster's costs to earlier clusters lie one to a cache line, so memory sets the pace: the
 * loops below ask for each line well before they read it. */
enum { LOOK_AHEAD = 24, CLUSTERS_PER_PIECE = 512, SCATTERED_WORK = 8 * STREAM_WORK };

typedef struct {
  double *costs;
  size_t rows;
  linkage_kind kind;
  /* What each piece of the roster found. */
  neighbour *found;

  /* The search or the merge in hand. */
  const roster *clusters;
  merge pair;
} triangle_space;

static double *cost_at(const triangle_space *space, int a, int b) {
  size_t low = (size_t)(a < b ? a : b), high = (size_t)(a < b ? b : a);
  return space->costs + pair_index(space->rows, low, high);
}

static void look_ahead(const triangle_space *space, size_t position, int cluster) {
  int other = space->clusters->active[min_size(position + LOOK_AHEAD, space->clusters->count - 1)];
  if (other < cluster) __builtin_prefetch(cost_at(space, other, cluster));
}

static void search_piece(void *state, span positions, int thread) {
  (void)thread;
  const triangle_space space = *(const triangle_space *)state;
  neighbour best = {-1, INFINITY};
  for (size_t position = positions.first; position < positions.end; position++) {
    int other = space.clusters->active[position];
    look_ahead(&space, position, space.pair.a);
    if (other == space.pair.a) continue;
    double cost = *cost_at(&space, other, space.pair.a);
    if (cost < best.cost) best = (neighbour){other, cost};
  }
  space.found[positions.first / CLUSTERS_PER_PIECE] = best;
}

/* The cost from the union of the pair to `other`, given the costs from its two parts. */
static double joined_cost(const triangle_space *space, int other, double from_a, double from_b) {
  const double *size = space->clusters->size;
  double a = size[space->pair.a], b = size[space->pair.b], c = size[other];
  switch (space->kind) {
  case WARD:
    return ((a + c) * from_a + (b + c) * from_b - c * space->pair.height) / (a + b + c);
  case AVERAGE:
    return from_a + b / (a + b) * (from_b - from_a);
  case MCQUITTY:
    return (from_a + from_b) / 2;
  default:
    return from_a > from_b ? from_a : from_b;
  }
}

static void join_piece(void *state, span positions, int thread) {
  (void)thread;
  const triangle_space space = *(const triangle_space *)state;
  neighbour best = {-1, INFINITY};
  for (size_t position = positions.first; position < positions.end; position++) {
    int other = space.clusters->active[position];
    look_ahead(&space, position, space.pair.a);
    look_ahead(&space, position, space.pair.b);
    if (other == space.pair.a) continue;
    double *cost = cost_at(&space, other, space.pair.a);
    *cost = joined_cost(&space, other, *cost, *cost_at(&space, other, space.pair.b));
    if (*cost < best.cost) best = (neighbour){other, *cost};
  }
  space.found[positions.first / CLUSTERS_PER_PIECE] = best;
}

static neighbour sweep(triangle_space *space, const roster *clusters, merge pair,
                       void (*run)(void *, span, int)) {
  space->clusters = clusters;
  space->pair = pair;
  run_parallel(&(parallel_loop){.count = clusters->count,
                                .piece_size = CLUSTERS_PER_PIECE,
                                .work_per_item = SCATTERED_WORK,
                                .run = run,
                                .state = space});
  neighbour best = {-1, INFINITY};
  for (size_t i = 0; i < piece_count(clusters->count, CLUSTERS_PER_PIECE); i++)
    if (is_nearer(space->found[i], best)) best = space->found[i];
  return best;
}

static void nearest_in_triangle(void *space, const roster *clusters, const int *asked, size_t count,
                                neighbour *found) {
  for (size_t i = 0; i < count; i++)
    found[i] = sweep(space, clusters, (merge){.a = asked[i]}, search_piece);
}

static neighbour join_in_triangle(void *space, const roster *clusters, merge pair) {
  return sweep(space, clusters, pair, join_piece);
}

merge *link_triangle(double *costs, size_t rows, linkage_kind kind) {
  triangle_space space = {.costs = costs,
                          .rows = rows,
                          .kind = kind,
                          .found =
                              scratch(piece_count(rows, CLUSTERS_PER_PIECE), sizeof(neighbour))};
  return follow_chains(&(linkage){&space, 1, 1, nearest_in_triangle, join_in_triangle}, rows);
}
