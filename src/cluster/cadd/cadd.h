#ifndef DIMCLUST_CADD_H
#define DIMCLUST_CADD_H

#include "pairs/table.h"

/* The steps along which clusters can grow. Points are numbered from the densest, and each step
 * leads to a denser point. The steps are in order of `from`. */
typedef struct {
  size_t count;
  int *from, *to;
  /* The least base radius at which both ends allow the step. */
  double *base_needed;
} cadd_steps;

/* Everything that does not depend on the base radius, in the units of the raw data. */
typedef struct {
  /* For each point by rank: its row, density, and the factor by which its radius is widened. */
  int *row;
  double *density, *widening;
  /* The distances from each point to its first and its last neighbour. */
  double *closest, *spacing;
  double mean_distance, densest_spacing;
} cadd_graph;

/* The steps can be many times the size of the table, so the caller gives them their last home. */
typedef struct {
  cadd_steps (*reserve)(void *owner, size_t count);
  void *owner;
} step_store;

/* `data` holds two or more distinct rows, each of which stands for `counts` equal ones. */
cadd_graph build_cadd_graph(const table *data, const double *counts, double bandwidth,
                            size_t neighbours, step_store store);

/* The points by rank, each of which stands for `counts` equal rows, and the steps between them. */
typedef struct {
  size_t count;
  const double *density, *counts;
  cadd_steps steps;
} cadd_network;

/* Writes each point's group, named by its densest point, and at that point the rows that it holds.
 */
void grow_cadd_groups(const cadd_network *network, double base, int *group, double *size);

/* What each of several base radii gives. Groups of at least `min_size` rows are clusters. If `k` is
 * not 0, each rung moves that size as little as it takes to come nearest to `k` clusters. */
typedef struct {
  size_t count, k;
  const double *bases;
  double min_size;
  /* For each rung: the clusters, the rows in those that hold more than one point, the rows in the
   * largest group, the size used, and the gap in size from the least cluster to the next group. */
  double *clusters, *clustered, *largest, *size_used, *gap;
  /* Also the steps of any length that lead from one cluster to another, counted as far as
   * `most_crossings`. */
  double most_crossings, *crossings;
} cadd_ladder;

void climb_cadd_ladder(const cadd_network *network, const cadd_ladder *ladder);

#endif
