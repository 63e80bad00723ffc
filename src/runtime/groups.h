#ifndef DIMCLUST_GROUPS_H
#define DIMCLUST_GROUPS_H

#include <stddef.h>

/* A label from 1 to `groups` for each row; anything below 1 means unassigned. */
typedef struct {
  const int *label;
  size_t rows, groups;
} labelling;

/* The assigned rows, sorted by label. Group g, from 0, runs from starts[g] up to starts[g + 1]. */
typedef struct {
  int *members;
  size_t *starts;
} grouping;

/* Lists each row's number or, if `values` is given, its value. */
grouping sort_into_groups(labelling rows, const int *values);

#endif
