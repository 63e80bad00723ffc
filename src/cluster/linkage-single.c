#include "linkage.h"

#include "../engine/memory.h"
#include "../engine/nearest.h"
#include "../engine/progress.h"
#include "../engine/threads.h"
#include "../engine/triangle.h"
#include "fragments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The merges of single linkage are the edges of a minimum spanning tree.
 *
 * Prim's algorithm finds one, but measures a single row at a time, which leaves the kernel's tile
 * nearly empty. So one pass over the pairs first lists each row's nearest neighbours, and those
 * settle most edges. Prim's algorithm then takes whole fragments of the tree at once. */

/* The rows that are not yet in the tree, in order, and each one's shortest edge to it. */
typedef struct {
  size_t count, rows;
  int *row, *from;
  double *least;
} waiting_rows;

static waiting_rows all_waiting(size_t rows) {
  waiting_rows waiting = {rows, rows, scratch(rows, sizeof(int)), zeroed_scratch(rows, sizeof(int)),
                          scratch(rows, sizeof(double))};
  for (size_t i = 0; i < rows; i++) {
    waiting.row[i] = (int)i;
    waiting.least[i] = INFINITY;
  }
  return waiting;
}

static void stop_waiting(waiting_rows *waiting, size_t place) {
  size_t later = --waiting->count - place;
  memmove(waiting->row + place, waiting->row + place + 1, later * sizeof *waiting->row);
  memmove(waiting->from + place, waiting->from + place + 1, later * sizeof *waiting->from);
  memmove(waiting->least + place, waiting->least + place + 1, later * sizeof *waiting->least);
}

static void stop_fragment_waiting(waiting_rows *waiting, const int *labels, int label) {
  size_t kept = 0;
  for (size_t i = 0; i < waiting->count; i++) {
    if (labels[waiting->row[i]] == label) continue;
    waiting->row[kept] = waiting->row[i];
    waiting->from[kept] = waiting->from[i];
    waiting->least[kept++] = waiting->least[i];
  }
  waiting->count = kept;
}

static inline void offer_edge(const waiting_rows *waiting, size_t place, int from, double cost) {
  if (cost > waiting->least[place] ||
      (cost == waiting->least[place] && from > waiting->from[place]))
    return;
  waiting->least[place] = cost;
  waiting->from[place] = from;
}

/* Adds the shortest edge out of the tree, and returns the place of the row that it leads to. */
static size_t extend_tree(const waiting_rows *waiting, spanning_tree *found) {
  double cost = kernel->minimum(waiting->least, waiting->count);
  merge shortest = {-1, -1, INFINITY};
  size_t place = 0;
  for (size_t i = 0;
       (i += kernel->find_at_most(waiting->least + i, waiting->count - i, cost)) < waiting->count;
       i++) {
    merge edge = edge_between(waiting->from[i], waiting->row[i], cost);
    if (!is_shorter(edge, shortest)) continue;
    shortest = edge;
    place = i;
  }
  found->edges[found->count++] = shortest;
  count_work((double)waiting->count * 8 * STREAM_WORK);
  report_progress("Merging clusters", 1 - pow((double)waiting->count / (double)waiting->rows, 2));
  return place;
}

static int compare_rows(const void *left, const void *right) {
  return has_lower_rows(*(const merge *)left, *(const merge *)right) ? -1 : 1;
}

/* Merges of equal height keep this order in the tree. */
static merge *by_rows(spanning_tree found) {
  qsort(found.edges, found.count, sizeof *found.edges, compare_rows);
  return found.edges;
}

enum { PLACES_PER_PIECE = 512 };

typedef struct {
  const double *distances;
  waiting_rows waiting;
  size_t taken;
} triangle_job;

/* Distances to earlier rows lie one to a cache line. The barest loop waits for many at once. */
static void offer_distances(void *state, span places, int thread) {
  (void)thread;
  const triangle_job job = *(const triangle_job *)state;
  double costs[PLACES_PER_PIECE];
  for (size_t i = places.first; i < places.end; i++) {
    size_t other = (size_t)job.waiting.row[i];
    costs[i - places.first] = job.distances[pair_index(job.waiting.rows, min_size(job.taken, other),
                                                       max_size(job.taken, other))];
  }
  for (size_t i = places.first; i < places.end; i++)
    offer_edge(&job.waiting, i, (int)job.taken, costs[i - places.first]);
}

merge *single_of_distances(const double *distances, size_t rows) {
  spanning_tree found = {scratch(rows - 1, sizeof(merge)), 0};
  triangle_job job = {distances, all_waiting(rows), 0};
  for (size_t place = 0; job.waiting.count > 1; place = extend_tree(&job.waiting, &found)) {
    job.taken = (size_t)job.waiting.row[place];
    stop_waiting(&job.waiting, place);
    run_parallel(&(parallel_loop){.count = job.waiting.count,
                                  .piece_size = PLACES_PER_PIECE,
                                  .work_per_item = 16 * STREAM_WORK,
                                  .run = offer_distances,
                                  .state = &job});
  }
  return by_rows(found);
}

merge *single_of_points(const points *set) {
  size_t rows = set->count;
  spanning_tree found = {scratch(rows - 1, sizeof(merge)), 0};
  labelling fragment = grow_fragments(set, &found);
  grouping sorted = sort_into_groups(fragment, NULL);
  waiting_rows waiting = all_waiting(rows);
  points taken = new_points(rows, set->cols, BY_PANEL);
  neighbour *nearest = scratch(rows, sizeof *nearest);

  for (size_t place = 0; found.count + 1 < rows; place = extend_tree(&waiting, &found)) {
    int label = fragment.label[waiting.row[place]];
    const int *members = sorted.members + sorted.starts[label - 1];
    taken.count = sorted.starts[label] - sorted.starts[label - 1];
    gather_points(&taken, set, members);
    stop_fragment_waiting(&waiting, fragment.label, label);
    find_nearest(
        &(nearest_search){
            .queries = set, .targets = &taken, .count = waiting.count, .query_list = waiting.row},
        nearest);
    for (size_t i = 0; i < waiting.count; i++)
      offer_edge(&waiting, i, members[nearest[i].index], nearest[i].cost);
  }
  return by_rows(found);
}
