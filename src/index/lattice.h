#ifndef DIMCLUST_LATTICE_H
#define DIMCLUST_LATTICE_H

#include "kernel/search.h"
#include "pairs/points.h"

/* Sums of Gaussians in a few columns, in time that does not depend on how many points are in reach.
 *
 * A Gaussian of the gap between two points is the integral of the product of two narrower ones, one
 * about each point, and a sum over a lattice gives that integral very closely. So each point
 * spreads its weight on the cells near it, and reads its sum from them. A term is off by at most
 * 6e-5 of itself, plus 1e-6 of its weight. */

typedef struct {
  /* The box of the points that will read it. */
  const extent *box;
  size_t cols, sides[LATTICE_COLS];
  double cells_per_unit;
  /* From a window's last cell back, each weight over the one before, for a point on a cell. */
  double ratios[WINDOW_LENGTH];
  double *cells;
} lattice;

/* The terms are exp(-rate * squared distance). */
double lattice_cells(const extent *box, size_t cols, double rate);
lattice new_lattice(const extent *box, size_t cols, double rate);

/* A point too far from the box to matter is passed over. */
void spread_point(const lattice *grid, const points *set, size_t index, double weight);

double read_lattice(const lattice *grid, const points *set, size_t index);

#endif
