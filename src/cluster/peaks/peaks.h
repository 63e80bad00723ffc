#ifndef DIMCLUST_PEAKS_H
#define DIMCLUST_PEAKS_H

#include "scores/valley.h"

/* Rows in many small cells, none of them empty. */
typedef struct {
  matrix x;
  const double *weights;
  /* For each row: its own cell, and the nearest other. */
  const int *cell, *runner_up;
  size_t count;
} cell_cover;

typedef struct {
  valley least;
  size_t fewest_rows;
} peak_options;

/* Merges cells, those with the most border for their sizes first, until a valley lies between every
 * two groups. Gives each cell the number of one cell of its group. */
void merge_to_peaks(const cell_cover *cells, peak_options options, int *group);

#endif
