#ifndef DIMCLUST_BOUNDS_H
#define DIMCLUST_BOUNDS_H

#include "../engine/sketch.h"
#include "partition.h"

/* Finds the rows that might gain by changing cluster, without measuring the rest. Each row keeps
 * an upper bound on the distance to its own centre and a lower bound on the cost of joining any
 * other (Hamerly 2010). When centres move, the bounds loosen by as much.
 *
 * In many dimensions they loosen too fast to settle much. Once that has cost enough, rows in doubt
 * get new bounds from a sketch first, and only those still in doubt are measured exactly. */
typedef struct {
  double *upper, *lower;
  /* The centres, and their weights, when the bounds last held. */
  points centers, panels;
  double *join_weight;
  /* For each cluster: how far it has moved, and what leaving it saves for each unit of distance. */
  double *drift, *leave_weight, *inverse_size;

  /* The rows in doubt at the last review, and for each its label, its squared distance to its own
   * centre, and the cheapest other cluster. */
  size_t doubtful, *piece_counts;
  int *rows, *labels;
  double *own;
  neighbour *rivals;

  /* Pairs measured only to learn that the row stays: what a sketch would have made cheaper. */
  double wasted;
  sketcher sketch;
  points sketched_rows, sketched_centers;
  double *reach;
} bounds;

typedef enum {
  /* Lloyd's rule: a row belongs with the nearest centre. */
  BY_DISTANCE,
  /* Hartigan's rule also counts the shift of both centres: joining n rows costs n / (n + 1) of the
   * squared distance, and leaving them saves n / (n - 1) of it. */
  BY_SUM_OF_SQUARES
} move_rule;

bounds new_bounds(const partition *state);

/* Puts every row in doubt. */
void forget_bounds(bounds *known, const partition *state);

/* Brings the bounds up to date with `state`, and lists the rows that a move may suit. */
void review_bounds(bounds *known, const partition *state, move_rule rule);

#endif
