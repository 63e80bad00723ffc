#include "tree.h"

#include "runtime/memory.h"
#include "runtime/scramble.h"
#include "runtime/sort.h"
#include "runtime/threads.h"

#include <R_ext/Memory.h>
#include <limits.h>
#include <math.h>

/* The most panels in a leaf. Small boxes rule little out in many columns, so there leaves grow. */
enum { SMALL_LEAF = 4, LARGE_LEAF = 16 };
enum { HALF_PANEL = PANEL_WIDTH / 2, FEW_MEMBERS = 12 };
/* For each point: at each level of the tree, and for each column. */
enum { LEVEL_WORK = 16 * STREAM_WORK, COLUMN_WORK = 16 * STREAM_WORK };
/* How many of a node's points choose its column. */
enum { FEWEST_SAMPLED = 12, MOST_SAMPLED = 256 };

static size_t depth_for(const points *set) {
  size_t depth = 0, leaf = min_size(max_size(set->cols / 2, SMALL_LEAF), LARGE_LEAF);
  while (leaf << depth < piece_count(set->count, PANEL_WIDTH)) depth++;
  return depth;
}

double tree_building_work(const points *set) {
  size_t depth = depth_for(set);
  return (double)set->count * (double)(depth * LEVEL_WORK + set->cols * COLUMN_WORK);
}

/* The leading bits of a row's value in the column in hand, and then the row. Equal values so go by
 * row, which lets a search among many equal points stop at the first few. */
typedef uint64_t member;

static size_t row_of(member item) {
  return item & UINT32_MAX;
}

static double value_of(const points *set, member item, size_t col) {
  return point_at(set, row_of(item))[col * set->step];
}

static size_t widest_column(const points *set, const member *members, size_t count) {
  size_t sampled = min_size(min_size(FEWEST_SAMPLED + count / 32, MOST_SAMPLED), count), widest = 0;
  const double *sample[MOST_SAMPLED];
  for (size_t i = 0; i < sampled; i++)
    sample[i] = point_at(set, row_of(members[i * (count - 1) / (sampled - 1)]));
  double largest = 0;
  for (size_t col = 0, at = 0; col < set->cols; col++, at += set->step) {
    power_sums sums = {0, 0};
    for (size_t i = 1; i < sampled; i++) {
      double gap = sample[i][at] - sample[0][at];
      sums = (power_sums){sums.sum + gap, sums.squares + gap * gap};
    }
    double spread = sums.squares - sums.sum * sums.sum / (double)sampled;
    widest = spread > largest ? col : widest;
    largest = greater(spread, largest);
  }
  return widest;
}

static void swap(member *a, member *b) {
  member held = *a;
  *a = *b;
  *b = held;
}

/* With no branch to mispredict, this is the quickest way for a few items, all different. */
static void sort_few(member *items, size_t count) {
  member held[FEW_MEMBERS];
  for (size_t i = 0; i < FEW_MEMBERS; i++) held[i] = i < count ? items[i] : UINT64_MAX;
  for (size_t i = 0; i < count; i++) {
    size_t rank = 0;
    UNROLL
    for (size_t j = 0; j < FEW_MEMBERS; j++) rank += held[j] < held[i];
    items[rank] = held[i];
  }
}

/* Puts the item of that rank in its place, with the lesser ones before it. */
static void select_rank(member *items, size_t count, size_t rank) {
  span open = {0, count};
  for (uint64_t draw = 0; span_length(open) > FEW_MEMBERS;) {
    member *three[3], *last = items + open.end - 1;
    for (size_t i = 0; i < 3; i++)
      three[i] = items + open.first + scrambled_below(draw++, span_length(open));
    bool rising = *three[0] < *three[1];
    swap(last, three[rising == (*three[1] < *three[2])   ? 1
                     : rising == (*three[0] < *three[2]) ? 2
                                                         : 0]);
    const member pivot = *last;
    member *edge = items + open.first;
    for (member *item = edge; item < last; item++) {
      bool below = *item < pivot;
      swap(item, edge);
      edge += below;
    }
    swap(last, edge);
    size_t place = (size_t)(edge - items);
    if (place <= rank) open.first = place + 1;
    if (place >= rank) open.end = max_size(place, open.first);
  }
  sort_few(items + open.first, span_length(open));
}

/* Puts first the `left` members that are lowest in their widest column. */
static tree_cut cut_members(const points *shared, member *members, size_t count, size_t left) {
  const points set = *shared;
  size_t col = widest_column(&set, members, count);
  /* Measured from a member, the leading bits tell the values apart wherever the node lies. */
  double origin = value_of(&set, members[count / 2], col);
  for (size_t i = 0; i < count; i++)
    members[i] =
        (ordered_bits(value_of(&set, members[i], col) - origin) >> 32 << 32) | row_of(members[i]);
  select_rank(members, count, left);
  return (tree_cut){col, value_of(&set, members[left], col)};
}

/* The queries that share a vector then lie close together, and need the same few leaves. */
static void order_leaf(const points *set, member *members, size_t count) {
  if (count <= HALF_PANEL) return;
  size_t unit = count > PANEL_WIDTH ? PANEL_WIDTH : HALF_PANEL;
  size_t left = piece_count(count, unit) / 2 * unit;
  cut_members(set, members, count, left);
  order_leaf(set, members, left);
  order_leaf(set, members + left, count - left);
}

typedef struct {
  const point_tree *tree;
  member *members;
  size_t first_node;
} level_job;

static void cut_nodes(void *state, span along, int thread) {
  (void)thread;
  const level_job *job = state;
  const point_tree *tree = job->tree;
  for (size_t node = job->first_node + along.first; node < job->first_node + along.end; node++) {
    span places = node_places(&tree->nodes, node);
    member *members = job->members + places.first;
    size_t count = min_size(places.end, tree->set->count) - places.first;
    if (node >= leaf_count(&tree->nodes))
      order_leaf(tree->set, members, count);
    else
      tree->cuts[node] =
          cut_members(tree->set, members, count, span_length(node_places(&tree->nodes, 2 * node)));
  }
}

static void order_rows(const point_tree *tree) {
  const void *mark = vmaxget();
  size_t count = tree->set->count;
  level_job job = {tree, scratch(count, sizeof(member)), 1};
  for (size_t row = 0; row < count; row++) job.members[row] = row;
  for (; job.first_node <= leaf_count(&tree->nodes); job.first_node *= 2)
    run_parallel(
        &(parallel_loop){.count = job.first_node,
                         .piece_size = 1,
                         .work_per_item = (double)(count / job.first_node * LEVEL_WORK +
                                                   FEWEST_SAMPLED * tree->set->cols * COLUMN_WORK),
                         .run = cut_nodes,
                         .state = &job});
  for (size_t place = 0; place < count; place++) {
    tree->nodes.rows[place] = (int)row_of(job.members[place]);
    tree->place_of[row_of(job.members[place])] = (int)place;
  }
  for (size_t place = count; place % PANEL_WIDTH != 0; place++) tree->nodes.rows[place] = -1;
  vmaxset(mark);
}

static double *values_at(const box_tree *nodes, size_t place) {
  return point_at(&(points){nodes->values, 0, nodes->cols, BY_PANEL}, place);
}

static void read_values(const point_tree *tree, size_t place) {
  int row = tree->nodes.rows[place];
  double *out = values_at(&tree->nodes, place);
  const double *values = row < 0 ? NULL : point_at(tree->set, (size_t)row);
  for (size_t col = 0; col < tree->nodes.cols; col++)
    out[col * PANEL_WIDTH] = values ? values[col * tree->set->step] : INFINITY;
}

static void read_labels(const point_tree *tree, size_t place) {
  int row = tree->nodes.rows[place];
  tree->nodes.keys[place] = tree->keys && row >= 0 ? tree->keys[row] : row;
  if (tree->terms) tree->nodes.terms[place] = row >= 0 ? tree->terms[row] : 0;
}

static int least_int(int a, int b) {
  return a < b ? a : b;
}

static node_summary joint_summary(node_summary a, node_summary b) {
  return (node_summary){least_int(a.first_row, b.first_row), least_int(a.least_key, b.least_key),
                        -least_int(-a.largest_key, -b.largest_key),
                        greater(a.largest_term, b.largest_term)};
}

static void fit_summary(const box_tree *nodes, size_t node) {
  node_summary about = {INT_MAX, INT_MAX, -1, 0};
  if (node < leaf_count(nodes)) {
    about = joint_summary(nodes->summaries[2 * node], nodes->summaries[2 * node + 1]);
  } else {
    span places = node_places(nodes, node);
    for (size_t i = places.first; i < places.end; i++)
      if (nodes->rows[i] >= 0)
        about = joint_summary(about, (node_summary){nodes->rows[i], nodes->keys[i], nodes->keys[i],
                                                    nodes->terms ? nodes->terms[i] : 0});
  }
  nodes->summaries[node] = about;
}

static void fit_box(const box_tree *nodes, size_t node) {
  size_t cols = nodes->cols;
  extent *box = nodes->boxes + node * cols;
  if (node < leaf_count(nodes)) {
    const extent *left = box + node * cols, *right = left + cols;
    for (size_t col = 0; col < cols; col++)
      box[col] =
          (extent){lesser(left[col].min, right[col].min), greater(left[col].max, right[col].max)};
    return;
  }
  for (size_t col = 0; col < cols; col++) box[col] = (extent){INFINITY, -INFINITY};
  span places = node_places(nodes, node);
  for (size_t place = places.first; place < places.end; place++) {
    const double *value = values_at(nodes, place);
    for (size_t col = 0; nodes->rows[place] >= 0 && col < cols; col++, value += PANEL_WIDTH)
      box[col] = (extent){lesser(box[col].min, *value), greater(box[col].max, *value)};
  }
}

static void fill_leaves(void *state, span leaves, int thread) {
  (void)thread;
  const point_tree *tree = state;
  span nodes = shifted(leaves, leaf_count(&tree->nodes));
  for (size_t node = nodes.first; node < nodes.end; node++) {
    span places = node_places(&tree->nodes, node);
    for (size_t place = places.first; place < places.end; place++) read_values(tree, place);
    fit_box(&tree->nodes, node);
  }
}

void label_points(point_tree *tree, const int *keys, const double *terms) {
  size_t places = tree->nodes.panels * PANEL_WIDTH;
  tree->keys = keys;
  tree->terms = terms;
  tree->nodes.terms = terms ? scratch(places, sizeof(double)) : NULL;
  for (size_t place = 0; place < places; place++) read_labels(tree, place);
  for (size_t node = 2 * leaf_count(&tree->nodes); --node > 0;) fit_summary(&tree->nodes, node);
}

point_tree *build_point_tree(const points *set) {
  size_t panels = piece_count(set->count, PANEL_WIDTH), places = panels * PANEL_WIDTH;
  size_t depth = depth_for(set), leaves = (size_t)1 << depth;
  point_tree *tree = scratch(1, sizeof *tree);
  *tree = (point_tree){.set = set,
                       .nodes = {.cols = set->cols,
                                 .panels = panels,
                                 .depth = depth,
                                 .values = scratch(places * set->cols, sizeof(double)),
                                 .rows = scratch(places, sizeof(int)),
                                 .keys = scratch(places, sizeof(int)),
                                 .boxes = scratch(2 * leaves * set->cols, sizeof(extent)),
                                 .summaries = scratch(2 * leaves, sizeof(node_summary))},
                       .cuts = scratch(leaves, sizeof(tree_cut)),
                       .place_of = scratch(set->count, sizeof(int))};
  order_rows(tree);
  run_parallel(
      &(parallel_loop){.count = leaves,
                       .piece_size = 16,
                       .work_per_item = (double)(places / leaves * set->cols * COLUMN_WORK),
                       .run = fill_leaves,
                       .state = tree});
  for (size_t node = leaves; --node > 0;) fit_box(&tree->nodes, node);
  label_points(tree, NULL, NULL);
  return tree;
}

static void refill_place(const point_tree *tree, size_t place, int row) {
  const box_tree *nodes = &tree->nodes;
  nodes->rows[place] = row;
  if (row >= 0) tree->place_of[row] = (int)place;
  read_values(tree, place);
  read_labels(tree, place);
  uint64_t panel_end = place / PANEL_WIDTH + 1;
  size_t leaf = (size_t)(((panel_end << nodes->depth) - 1) / nodes->panels);
  for (size_t node = leaf_count(nodes) + leaf; node > 0; node /= 2) {
    fit_box(nodes, node);
    fit_summary(nodes, node);
  }
}

void update_point(const point_tree *tree, int row) {
  refill_place(tree, (size_t)tree->place_of[row], row);
}

void remove_point(const point_tree *tree, int row, int last) {
  refill_place(tree, (size_t)tree->place_of[row], -1);
  if (last != row) refill_place(tree, (size_t)tree->place_of[last], row);
}

size_t locate_point(const point_tree *tree, const points *set, size_t index) {
  const double *values = point_at(set, index);
  size_t node = 1, leaves = leaf_count(&tree->nodes);
  while (node < leaves)
    node = 2 * node + (values[tree->cuts[node].col * set->step] >= tree->cuts[node].value);
  return node - leaves;
}
