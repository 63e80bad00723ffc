#ifndef DIMCLUST_CONTINGENCY_H
#define DIMCLUST_CONTINGENCY_H

#include "runtime/groups.h"

typedef struct {
  int cluster, count;
} cell;

/* The cells of a table of classes by clusters that are not zero, class by class. It is sparse so
 * that any number of classes fits. Both are numbered from 0. */
typedef struct {
  size_t classes, clusters, rows;
  cell *cells;
  size_t *starts;
  /* For each class, the rows that have no cluster. */
  int *unassigned;
} contingency;

/* Every row has a class. */
contingency cross_tabulate(labelling truth, labelling cluster);

/* The adjusted Rand index, from how many pairs of rows two partitions put together. */
double rand_index_of_pairs(double in_both, double in_one, double in_other, size_t rows);

/* In these two, each unassigned row is a cluster of its own. */
double adjusted_rand_index(const contingency *counts);
/* Normalised by the mean of the two entropies. */
double normalised_mutual_information(const contingency *counts);

/* The share of rows that agree under the best one-to-one matching of classes and clusters. */
double matched_accuracy(const contingency *counts);

#endif
