#ifndef DIMCLUST_KERNEL_SEARCH_H
#define DIMCLUST_KERNEL_SEARCH_H

#include "kernel.h"

/* What a search needs to know of the points under a node, besides their box. */
typedef struct {
  int first_row, least_key, largest_key;
  double largest_term;
} node_summary;

/* A perfect binary tree of boxes. Node 1 is the root, and node i has the children 2i and 2i + 1. */
typedef struct {
  size_t cols, panels, depth;
  /* The points, in panels, in the order of the leaves. An empty place lies at infinity. */
  double *values;
  /* For each place: the row, a key by which queries can bar it, and an optional term. */
  int *rows, *keys;
  double *terms;
  /* For each node: an extent for each column, and the summary. */
  extent *boxes;
  node_summary *summaries;
} box_tree;

enum { DEEPEST_TREE = 32 };

static inline size_t leaf_count(const box_tree *tree) {
  return (size_t)1 << tree->depth;
}

/* The leaves share the panels out evenly. */
static inline span node_places(const box_tree *tree, size_t node) {
  int level = 63 - __builtin_clzll(node);
  unsigned long long along = node - ((size_t)1 << level);
  return (span){(size_t)(along * tree->panels >> level) * PANEL_WIDTH,
                (size_t)((along + 1) * tree->panels >> level) * PANEL_WIDTH};
}

/* A panel of queries that go down the tree together, one in each lane. Whole numbers are held as
 * doubles, so that one mask serves for all. */
typedef struct {
  const double *values;
  size_t count;
  /* A query passes over the points whose keys lie in its range. */
  double least_barred[PANEL_WIDTH], largest_barred[PANEL_WIDTH];
  double terms[PANEL_WIDTH];
  /* Each query's `each` nearest points so far, as that many panels of costs and of rows. */
  size_t each;
  double *costs, *rows;
} packet;

enum { LATTICE_COLS = 3, WINDOW_LENGTH = 2 * PANEL_WIDTH };

/* The cells of a lattice about one point. Its weight on a cell is the product of one for each
 * column. In the first column the cells lie side by side, and there are WINDOW_LENGTH. */
typedef struct {
  double *corner;
  size_t widths[LATTICE_COLS], strides[LATTICE_COLS];
  double weights[LATTICE_COLS][WINDOW_LENGTH];
} window;

/* Each search returns the work that it did. */
typedef struct {
  /* The cost is the squared distance, over the sum of the two terms if the tree has terms. */
  double (*find_nearest)(const box_tree *tree, const packet *queries);
  /* For each query, the sum of term * exp(-rate * squared distance) over every leaf that has a
   * squared gap of at most `reach` from one of them. */
  double (*sum_within)(const box_tree *tree, const packet *queries, double reach, double rate,
                       double *sums);
  /* cells += weight * their weights, and the sum of cells * their weights */
  void (*add_to_window)(const window *about, double weight);
  double (*sum_window)(const window *about);
} search_table;

extern const search_table *search_kernel;

#endif
