#include "index.h"

#include "pairs/triangle.h"
#include "runtime/groups.h"
#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <R_ext/Memory.h>
#include <math.h>

/* A tree seldom helps in many columns, so there it may waste only a small share of the time. */
enum { LEAST_SAVING = 2, MOST_SAVING = 24 };
/* The walk ranks this many targets in the time that a query takes to find its leaf. */
enum { FEWEST_TARGETS = 256 };
/* What the walk spends each time that a nearer point enters a list. */
enum { ENTRY_WORK = 48 * STREAM_WORK };
/* New rows are sorted by leaf this many values at a time. */
enum { SLAB_VALUES = 1 << 19 };

double walking_work(const points *set, double pairs) {
  return pairs * (double)(set->cols + REDUCTION_WORK);
}

/* Met in random order, about each * log(targets / each) points enter a list. */
static double listing_work(size_t queries, size_t targets, size_t each) {
  return (double)queries * (double)(each - 1) * log((double)targets / (double)each) * ENTRY_WORK;
}

neighbour_index build_index(const points *set, double pairs) {
  double saving = (double)min_size(max_size(set->cols, LEAST_SAVING), MOST_SAVING);
  bool promising =
      set->count >= FEWEST_TARGETS && walking_work(set, pairs) > saving * tree_building_work(set);
  return (neighbour_index){set, promising ? build_point_tree(set) : NULL};
}

neighbour_index build_own_index(const points *set) {
  return build_index(set, (double)pair_count(set->count));
}

bool find_neighbours_by_tree(const neighbour_index *index, const neighbour_lists *lists) {
  size_t count = index->set->count, each = lists->each;
  if (!index->tree) return false;
  tree_search search = {.queries = index->set,
                        .query_list = index->tree->nodes.rows,
                        .count = count,
                        .each = each,
                        .allowed = OTHER_KEYS,
                        .found = lists->nearest,
                        .step = "Finding neighbours"};
  double rival =
      walking_work(index->set, (double)pair_count(count)) + listing_work(count, count, each);
  if (!try_tree(index->tree, &search, rival)) return false;
  for (size_t i = 0; i < count; i++) lists->bound[i] = lists->nearest[(i + 1) * each - 1].cost;
  return true;
}

neighbour_lists find_neighbours(const neighbour_index *index, size_t each) {
  neighbour_lists lists = unfilled_lists(index->set->count, each);
  if (find_neighbours_by_tree(index, &lists)) return lists;
  clear_lists(&lists, index->set->count);
  walk_pairs(index->set, SQUARED_DIFFERENCE, offer_neighbours, &lists, "Finding neighbours");
  return lists;
}

void find_nearest_earlier(const points *set, const int *listed, size_t count, neighbour *found) {
  double pairs = (double)count * (double)set->count;
  neighbour_index index = build_index(set, pairs);
  tree_search search = {.queries = set,
                        .query_list = listed,
                        .count = count,
                        .each = 1,
                        .scattered = true,
                        .allowed = LOWER_KEYS,
                        .found = scratch(index.tree ? set->count : 0, sizeof(neighbour))};
  if (try_tree(index.tree, &search, walking_work(set, pairs)))
    for (size_t i = 0; i < count; i++) found[i] = search.found[listed[i]];
  else
    find_nearest(&(nearest_search){.queries = set,
                                   .targets = set,
                                   .count = count,
                                   .query_list = listed,
                                   .skipped = listed,
                                   .earlier_only = true},
                 found);
}

typedef struct {
  const point_tree *tree;
  const points *queries;
  int *leaves;
} locate_job;

static void locate_queries(void *state, span queries, int thread) {
  (void)thread;
  const locate_job *job = state;
  for (size_t i = queries.first; i < queries.end; i++)
    job->leaves[i] = (int)locate_point(job->tree, job->queries, i) + 1;
}

static bool try_slab(locate_job job, size_t each, neighbour *found) {
  const void *mark = vmaxget();
  const points *targets = job.tree->set;
  size_t count = job.queries->count;
  run_parallel(&(parallel_loop){.count = count,
                                .piece_size = 256,
                                .work_per_item = (double)job.tree->nodes.depth * 8 * STREAM_WORK,
                                .run = locate_queries,
                                .state = &job});
  labelling by_leaf = {job.leaves, count, leaf_count(&job.tree->nodes)};
  bool done = try_tree(job.tree,
                       &(tree_search){.queries = job.queries,
                                      .query_list = sort_into_groups(by_leaf, NULL).members,
                                      .count = count,
                                      .each = each,
                                      .found = found},
                       walking_work(targets, (double)count * (double)targets->count) +
                           listing_work(count, targets->count, each));
  vmaxset(mark);
  return done;
}

/* Returns how many of the rows it did before the tree stopped paying. */
static size_t search_slabs(const point_tree *tree, const table *rows, size_t each,
                           neighbour *found) {
  span all = {0, rows->raw.rows}, cols = {0, rows->raw.cols};
  /* With fewer queries than targets, those in one packet would lie far apart. */
  size_t size = min_size(all.end, max_size(SLAB_VALUES / cols.end, tree->set->count));
  points queries = new_points(size, cols.end, BY_POINT);
  locate_job job = {tree, &queries, scratch(size, sizeof(int))};
  for (size_t i = 0; i < piece_count(all.end, size); i++) {
    span slab = piece(all, size, i);
    pack_window(&queries, rows, slab, cols, false);
    if (!try_slab(job, each, found + slab.first * each)) return slab.first;
    report_progress("Finding nearest rows", (double)slab.end / (double)all.end);
  }
  return all.end;
}

void find_nearest_to_rows(const table *rows, const points *targets, size_t each, neighbour *found) {
  size_t count = rows->raw.rows;
  neighbour_index index = build_index(targets, (double)count * (double)targets->count);
  size_t done = index.tree ? search_slabs(index.tree, rows, each, found) : 0;
  if (done < count) walk_from_rows(rows, (span){done, count}, targets, each, found);
}
