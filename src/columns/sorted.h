#ifndef DIMCLUST_SORTED_H
#define DIMCLUST_SORTED_H

#include "pairs/table.h"

void sort_columns(matrix x, double *out);

/* The next two take columns that are sorted, and give a value for each. */

/* The spread that rounding hides: that of each tied value moved evenly across the gap to its
 * nearest other value. It matters for columns of few values, and vanishes for continuous ones. */
void rounding_spreads(matrix sorted, double *out);

/* The depth, in standard errors, of the deepest valley between two peaks of a histogram. A column
 * of only a few values has none. `gaps` is room to sort `count` values. */
double valley_depth(const double *values, size_t count, double *gaps);

/* The same for the two tails of columns in any order, which are mapped so that their bulk lies from
 * -1/2 to 1/2. It finds a few rows that lie apart, however many the others are. */
void tail_depths(const table *data, double *out);

#endif
