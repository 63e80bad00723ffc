#include "linkage.h"

#include "fragments.h"
#include "pairs/nearest.h"
#include "pairs/triangle.h"
#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <R_ext/Memory.h>
#include <math.h>

/* The merges of single linkage are the edges of a minimum spanning tree.
 *
 * Prim's algorithm finds one, but takes a single row at a time, which leaves the kernel's tile
 * nearly empty and reads a triangle across its lines. So each row's nearest neighbours are listed
 * first, and those settle most edges. In few columns the index finds the rest. Otherwise Prim's
 * algorithm takes whole fragments of the tree at once. */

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

static void stop_waiting(waiting_rows *waiting, const int *labels, int label) {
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

/* A counting sort by each edge's lower row, or else its upper one. Ties keep their order. */
static void sort_by_end(const merge *edges, size_t count, bool lower, merge *sorted) {
  int *next = zeroed_scratch(count + 2, sizeof *next);
  for (size_t i = 0; i < count; i++) next[(lower ? edges[i].a : edges[i].b) + 1]++;
  for (size_t row = 0; row < count; row++) next[row + 1] += next[row];
  for (size_t i = 0; i < count; i++) sorted[next[lower ? edges[i].a : edges[i].b]++] = edges[i];
}

/* Merges of equal height keep this order in the tree. */
static merge *by_rows(spanning_tree found) {
  merge *by_upper = scratch(found.count, sizeof *by_upper);
  sort_by_end(found.edges, found.count, false, by_upper);
  sort_by_end(by_upper, found.count, true, found.edges);
  return found.edges;
}

/* Finds, for each waiting row, the nearest of the `taken` rows, by its place among them. */
typedef void nearest_taken(const void *source, const waiting_rows *waiting, row_list taken,
                           neighbour *found);

static merge *span_rows(neighbour_lists lists, size_t rows, point_tree *tree, nearest_taken *search,
                        const void *source) {
  spanning_tree found = {scratch(rows - 1, sizeof(merge)), 0};
  labelling fragment = grow_fragments(lists, rows, tree, &found);
  if (found.count + 1 == rows) return by_rows(found);
  grouping sorted = sort_into_groups(fragment, NULL);
  waiting_rows waiting = all_waiting(rows);
  neighbour *nearest = scratch(rows, sizeof *nearest);

  for (size_t place = 0; found.count + 1 < rows; place = extend_tree(&waiting, &found)) {
    int label = fragment.label[waiting.row[place]];
    const int *members = sorted.members + sorted.starts[label - 1];
    stop_waiting(&waiting, fragment.label, label);
    search(source, &waiting, (row_list){members, sorted.starts[label] - sorted.starts[label - 1]},
           nearest);
    for (size_t i = 0; i < waiting.count; i++)
      offer_edge(&waiting, i, members[nearest[i].index], nearest[i].cost);
  }
  return by_rows(found);
}

/* With one fewer than a panel, every fragment fills a panel. Longer lists cost more to keep but
 * leave less to measure again, which pays on longer rows. */
static size_t list_length(size_t rows, size_t cols) {
  return min_size((cols < 32 ? 1 : 2) * PANEL_WIDTH, rows) - 1;
}

static void search_points(const void *source, const waiting_rows *waiting, row_list taken,
                          neighbour *found) {
  const void *mark = vmaxget();
  const points *set = source;
  points targets = new_points(taken.count, set->cols, BY_PANEL);
  gather_points(&targets, set, taken.rows);
  find_nearest(
      &(nearest_search){
          .queries = set, .targets = &targets, .count = waiting->count, .query_list = waiting->row},
      found);
  vmaxset(mark);
}

merge *single_of_points(const points *set) {
  neighbour_index index = build_own_index(set);
  return span_rows(find_neighbours(&index, list_length(set->count, set->cols)), set->count,
                   index.tree, search_points, set);
}

static void search_triangle(const void *source, const waiting_rows *waiting, row_list taken,
                            neighbour *found) {
  nearest_listed(source, (row_list){waiting->row, waiting->count}, taken, found);
}

merge *single_of_distances(const double *distances, size_t rows) {
  return span_rows(neighbours_in_triangle(distances, rows, list_length(rows, 1)), rows, NULL,
                   search_triangle, &(triangle){distances, rows});
}
