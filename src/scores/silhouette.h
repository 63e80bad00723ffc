#ifndef DIMCLUST_SILHOUETTE_H
#define DIMCLUST_SILHOUETTE_H

#include "pairs/measure.h"
#include "runtime/groups.h"

/* The mean silhouette width of the assigned rows, or NaN with fewer than two clusters. A row alone
 * in its cluster has width 0. */
double mean_silhouette(const table *data, metric kind, labelling cluster);

#endif
