#ifndef DIMCLUST_CONTRASTS_H
#define DIMCLUST_CONTRASTS_H

#include "linalg/sparse.h"

/* Order statistics of each column within groups of rows. Results are matrices with a row for each
 * group. Missing cells are passed over, and zeros are counted and never sorted. */

/* Groups are numbered from 0, and a row whose number is `groups` is passed over. */
typedef struct {
  any_matrix x;
  const int *group;
  size_t groups;
} grouped_table;

/* The median of each group, and of all the others together. It is NA where there are no values. */
void contrast_medians(grouped_table data, double *inside, double *outside);

/* A value's rank is the number of values below it in its column, less the number above. */
typedef struct {
  double *counts, *sums, *squares;
  /* For each column, how often its commonest value occurs. */
  double *commonest;
} rank_sums;

void sum_ranks(grouped_table data, rank_sums out);

#endif
