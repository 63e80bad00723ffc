#ifndef DIMCLUST_PARTITIONS_H
#define DIMCLUST_PARTITIONS_H

#include "pairs/table.h"

/* Several partitions of the same rows, one after another. Labels count from 0 and are below
 * `most`; a cluster may be empty. */
typedef struct {
  const int *labels;
  size_t rows, count, most;
} partitions;

static inline const int *labels_of(partitions set, size_t number) {
  return set.labels + number * set.rows;
}

/* Each writes a matrix with a row for each partition. */

/* The adjusted Rand index with each partition. */
void compare_partitions(partitions set, double *out);

/* The links from each row to its `each` nearest, one row after another. A row's first few links are
 * `close`. */
typedef struct {
  const int *neighbours;
  const double *lengths;
  size_t each, close;
} link_graph;

/* A cluster's leak is the share of its links that leave it, over the share that would by chance.
 * Its thinning is the log of how much more widely rows are spaced at its densest border than inside
 * it, from -1 to 1. */
enum { MEAN_LEAK, CLOSE_LEAK, WORST_LEAK, MEAN_THINNING, LEAST_THINNING, LINK_MEASURES };
void measure_links(partitions set, link_graph graph, double *out);

/* The log likelihood of a row under its cluster's Gaussian, less a constant; the variance within
 * clusters; and, `with_valleys`, the shallowest valley between a cluster and its nearest. */
enum { LIKELIHOOD, WITHIN, LEAST_DEPTH, LEAST_EVIDENCE, SHAPE_MEASURES };
void measure_shapes(partitions set, matrix x, bool with_valleys, double *out);

#endif
