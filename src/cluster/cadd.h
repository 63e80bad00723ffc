#ifndef DIMCLUST_CADD_H
#define DIMCLUST_CADD_H

#include "../engine/table.h"

/* The steps along which clusters can grow. Points are numbered from the densest, and each step
 * leads to a denser point. The steps are in order of `from`. */
typedef struct {
  size_t count;
  const int *from, *to;
  /* The least base radius at which both ends allow the step. */
  const double *base_needed;
} cadd_steps;

/* Everything that does not depend on the base radius, in the units of the raw data. */
typedef struct {
  /* For each point by rank: its row, density, and the factor by which its radius is widened. */
  int *row;
  double *density, *widening;
  /* The distances from each point to its first and its last neighbour. */
  double *closest, *spacing;
  double mean_distance, densest_spacing;
  cadd_steps steps;
} cadd_graph;

/* `data` holds two or more distinct rows, each of which stands for `counts` equal ones. */
cadd_graph build_cadd_graph(const table *data, const double *counts, double bandwidth,
                            size_t neighbours);

/* Writes each point's group, named by its densest point. */
void grow_cadd_groups(const cadd_steps *steps, const double *density, size_t count, double base,
                      int *group);

#endif
