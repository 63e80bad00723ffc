#include "fragments.h"

#include "cluster/forest.h"
#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/sort.h"
#include "runtime/threads.h"

#include <math.h>

/* A round of searches must cost less than this share of the pairs between fragments, since more
 * rounds follow it. */
static const double SHARE_PER_ROUND = 0.125;
/* One row in this many searches first, so that the rest have a short edge to beat. */
enum { ROWS_PER_SCOUT = 64 };
enum { ROWS_PER_PIECE = 1024, ROWS_AHEAD = 16 };

static const merge NO_EDGE = {-1, -1, INFINITY};

typedef struct {
  neighbour_lists lists;
  size_t rows, count;
  /* Each round numbers the fragments afresh from 0, so that their arrays shrink into the cache. */
  int *fragment, *new_number;
  sized_forest sets;
  /* For each row: how much of its list it has read, and its nearest row in another fragment. If it
   * is `enclosed`, that row is unknown, and `outward` is nearer than it. */
  unsigned char *read;
  bool *enclosed;
  neighbour *outward;
  /* For each fragment: the shortest known edge out of it, and one that is shorter than any
   * unknown. */
  merge *shortest, *unknown;
  /* NULL once searching it no longer pays. The rest is room for its searches. */
  point_tree *tree;
  bool *asks;
  int *asking, *scouts;
  double *limits;
  /* The fragment that does not search in this round. */
  int resting;
} fragments;

static void pass_over_rows(fragments *state, void (*run)(void *, span, int)) {
  run_parallel(&(parallel_loop){.count = state->rows,
                                .piece_size = ROWS_PER_PIECE,
                                .work_per_item = 8 * STREAM_WORK,
                                .run = run,
                                .state = state});
}

static void look_outward(void *shared, span rows, int thread) {
  (void)thread;
  const fragments state = *(const fragments *)shared;
  /* Whose neighbour has joined it cannot be predicted, so those are listed without a branch. */
  size_t stale[ROWS_PER_PIECE], count = 0, each = state.lists.each;
  for (size_t row = rows.first; row < rows.end; row++) {
    stale[count] = row;
    bool joined = state.fragment[state.outward[row].index] == state.fragment[row];
    bool open = !state.enclosed[row];
    count += joined & open;
  }
  for (size_t i = 0; i < count; i++) {
    size_t row = stale[i], read = state.read[row],
           later = stale[min_size(i + ROWS_AHEAD, count - 1)];
    read_soon(state.lists.nearest + later * each + state.read[later]);
    read_soon(state.lists.nearest + later * each + each - 1);
    bool inside = true;
    while (inside && read < each) {
      state.outward[row] = state.lists.nearest[row * each + read++];
      inside = state.fragment[state.outward[row].index] == state.fragment[row];
    }
    state.read[row] = (unsigned char)read;
    state.enclosed[row] = inside;
  }
}

static void note_edge(merge *best, int row, neighbour other) {
  if (other.cost > best->height) return;
  merge edge = edge_between(row, other.index, other.cost);
  if (is_shorter(edge, *best)) *best = edge;
}

/* Each fragment's shortest `outward` edge, among the rows that are enclosed or those that are not.
 */
static void find_shortest(const fragments *state, bool enclosed, merge *best) {
  for (size_t i = 0; i < state->count; i++) best[i] = NO_EDGE;
  for (size_t i = 0; i < piece_count(state->rows, ROWS_PER_PIECE); i++) {
    span rows = piece((span){0, state->rows}, ROWS_PER_PIECE, i);
    int listed[ROWS_PER_PIECE], count = 0;
    for (size_t row = rows.first; row < rows.end; row++) {
      listed[count] = (int)row;
      count += state->enclosed[row] == enclosed;
    }
    for (int j = 0; j < count; j++)
      note_edge(best + state->fragment[listed[j]], listed[j], state->outward[listed[j]]);
  }
}

/* Whether a row may have an edge shorter than its fragment's best. */
static bool must_ask(const fragments *state, size_t row) {
  int fragment = state->fragment[row];
  return state->enclosed[row] & (fragment != state->resting) &
         (state->outward[row].cost <= state->shortest[fragment].height);
}

static void mark_asking(void *shared, span rows, int thread) {
  (void)thread;
  const fragments state = *(const fragments *)shared;
  for (size_t row = rows.first; row < rows.end; row++) state.asks[row] = must_ask(&state, row);
}

/* In the tree's order. They are marked in their own order, which reads memory straight through. */
static size_t list_asking(fragments *state) {
  pass_over_rows(state, mark_asking);
  size_t count = 0;
  for (size_t place = 0; place < state->rows; place++) {
    int row = state->asking[count] = state->tree->nodes.rows[place];
    count += state->asks[row];
  }
  return count;
}

static size_t keep_asking(const fragments *state, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    int row = state->asking[kept] = state->asking[i];
    kept += must_ask(state, (size_t)row);
  }
  return kept;
}

/* A fragment that knows of no edge gets a scout, however few of its rows ask. */
static size_t list_scouts(const fragments *state, size_t asking) {
  size_t count = 0;
  int last = -1;
  for (size_t i = 0; i < asking; i++) {
    int row = state->asking[i], fragment = state->fragment[row];
    bool blind = state->shortest[fragment].a < 0;
    if (i % ROWS_PER_SCOUT == 0 || (blind && fragment != last)) state->scouts[count++] = row;
    if (blind) last = fragment;
  }
  return count;
}

static bool search_outward(const fragments *state, const int *rows, size_t count, double budget) {
  for (size_t i = 0; i < count; i++)
    state->limits[rows[i]] = state->shortest[state->fragment[rows[i]]].height;
  tree_search search = {.queries = state->tree->set,
                        .query_list = rows,
                        .count = count,
                        .each = 1,
                        .allowed = OTHER_KEYS,
                        .limits = state->limits,
                        .found = state->outward};
  if (!try_tree(state->tree, &search, budget)) return false;
  for (size_t i = 0; i < count; i++) {
    int row = rows[i];
    state->enclosed[row] = state->outward[row].index < 0;
    if (state->enclosed[row])
      state->outward[row] = (neighbour){row, state->limits[row]};
    else
      note_edge(state->shortest + state->fragment[row], row, state->outward[row]);
  }
  return true;
}

/* Proves the shortest edge of every fragment but the largest, which would take longest and which
 * the others come to anyway. Returns false if that would cost too much. */
static bool settle_by_tree(fragments *state) {
  const int *size = state->sets.size;
  int largest = 0;
  double pairs = 0;
  for (int i = 0; i < (int)state->count; i++) {
    pairs += size[i] * ((double)state->rows - size[i]) / 2;
    if (size[i] > size[largest]) largest = i;
  }
  double budget = SHARE_PER_ROUND * walking_work(state->tree->set, pairs);
  state->resting = largest;
  size_t asking = list_asking(state);
  if (asking > 0) label_points(state->tree, state->fragment, NULL);
  if (!search_outward(state, state->scouts, list_scouts(state, asking), budget) ||
      !search_outward(state, state->asking, keep_asking(state, asking), budget))
    return false;
  state->shortest[largest] = NO_EDGE;
  return true;
}

static void forget_unproved(const fragments *state) {
  find_shortest(state, true, state->unknown);
  for (size_t i = 0; i < state->count; i++)
    if (!is_shorter(state->shortest[i], state->unknown[i])) state->shortest[i] = NO_EDGE;
}

static void renumber(fragments *state) {
  sized_forest sets = state->sets;
  int count = 0;
  for (int i = 0; i < (int)state->count; i++) {
    state->new_number[i] = count;
    sets.size[count] = sets.size[i];
    count += sets.parent[i] == i;
  }
  for (int i = 0; i < (int)state->count; i++)
    state->new_number[i] = state->new_number[find_root(sets.parent, i)];
  for (int i = 0; i < count; i++) state->sets.parent[i] = i;
  for (size_t row = 0; row < state->rows; row++)
    state->fragment[row] = state->new_number[state->fragment[row]];
  state->count = (size_t)count;
}

/* A round of Boruvka's algorithm: each fragment takes its shortest edge, where it is proved which
 * that is. Returns whether any did. */
static bool join_fragments(fragments *state, spanning_tree *found) {
  pass_over_rows(state, look_outward);
  find_shortest(state, false, state->shortest);
  /* In the first round no row is enclosed. */
  if (found->count > 0 && !(state->tree && settle_by_tree(state))) {
    state->tree = NULL;
    forget_unproved(state);
  }

  size_t before = found->count;
  for (size_t i = 0; i < state->count; i++) {
    merge edge = state->shortest[i];
    if (edge.a < 0) continue;
    int a = find_root(state->sets.parent, state->fragment[edge.a]);
    int b = find_root(state->sets.parent, state->fragment[edge.b]);
    if (a == b) continue;
    join_roots(&state->sets, a, b);
    found->edges[found->count++] = edge;
  }
  renumber(state);
  count_work((double)state->rows * 16 * STREAM_WORK);
  return found->count > before;
}

labelling grow_fragments(neighbour_lists lists, size_t rows, point_tree *tree,
                         spanning_tree *found) {
  size_t room = tree ? rows : 0;
  fragments state = {.lists = lists,
                     .rows = rows,
                     .count = rows,
                     .fragment = natural_order(rows),
                     .new_number = scratch(rows, sizeof(int)),
                     .sets = new_sized_forest(rows),
                     .read = zeroed_scratch(rows, 1),
                     .enclosed = zeroed_scratch(rows, sizeof(bool)),
                     .outward = scratch(rows, sizeof(neighbour)),
                     .shortest = scratch(rows, sizeof(merge)),
                     .unknown = scratch(rows, sizeof(merge)),
                     .tree = tree,
                     .asks = scratch(room, sizeof(bool)),
                     .asking = scratch(room, sizeof(int)),
                     .scouts = scratch(room, sizeof(int)),
                     .limits = scratch(room, sizeof(double))};
  for (size_t row = 0; row < rows; row++) state.outward[row] = (neighbour){(int)row, 0};
  for (bool growing = true; growing && state.count > 1;) growing = join_fragments(&state, found);
  for (size_t row = 0; row < rows; row++) state.fragment[row]++;
  return (labelling){state.fragment, rows, state.count};
}
