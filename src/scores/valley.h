#ifndef DIMCLUST_VALLEY_H
#define DIMCLUST_VALLEY_H

#include "linalg/terms.h"

/* Rows by point, in groups. A group's rows are linked in a list that ends at -1. */
typedef struct {
  const double *values, *weights;
  size_t cols;
  int *first, *last, *next;
  /* For each group: how many rows it lists, and the weighted sums of their terms. */
  size_t *listed;
  double *sums;
} row_groups;

/* Room for `count` groups of the rows, which `values` gives by point. */
row_groups new_row_groups(const double *values, const double *weights, size_t rows, size_t cols,
                          size_t count);
void empty_groups(const row_groups *groups, size_t count);
void add_to_group(const row_groups *groups, size_t group, size_t row, const double *terms);
void join_groups(const row_groups *groups, size_t into, size_t from);
void write_mean(const row_groups *groups, size_t group, double *mean);

static inline double *group_sums_of(const row_groups *groups, size_t group) {
  return groups->sums + group * term_count(groups->cols);
}

typedef struct {
  /* In standard errors. */
  double evidence;
  /* One less the density in the valley over that at the lower peak: 1 is a clear gap. */
  double depth;
} valley;

/* The valley between two groups, along the line that best tells them apart. */
valley valley_between(const row_groups *groups, size_t a, size_t b);

#endif
