#ifndef DIMCLUST_BOUNDS_H
#define DIMCLUST_BOUNDS_H

#include "../engine/sketch.h"
#include "partition.h"

/* The rows of one piece that are still in doubt. For each: its label, its squared distance to its
 * own centre, the cheapest other cluster, and the cost of the next cheapest. */
typedef struct {
  size_t count;
  int *rows, *labels;
  double *own, *runner_up;
  neighbour *rivals;
} doubts;

/* Finds the rows that might gain by changing cluster, without measuring the rest. Each row keeps
 * an upper bound on the distance to its own centre and a lower bound on the cost of joining any
 * other (Hamerly 2010). When centres move, the bounds loosen by as much.
 *
 * In many dimensions they loosen too fast to settle much. There, rows in doubt are measured on a
 * sketch first, and only those still in doubt are measured exactly. */
typedef struct {
  double *upper, *lower;
  /* The centres, and their weights, when the bounds last held. */
  points centers, panels;
  double *join_weight;
  /* For each cluster: how far it has moved, and what leaving it saves for each unit of distance. */
  double *drift, *leave_weight, *inverse_size;

  /* Empty if there is no sketch of the rows. */
  sketch sketched;
  points sketched_panels, one_sketch;

  /* Each thread has its own doubts. Each piece leaves its moves where its rows start. */
  doubts *thread_doubts;
  size_t piece_size, *piece_moves;
  move *moves;
} bounds;

typedef enum {
  /* Lloyd's rule: a row belongs with the nearest centre. */
  BY_DISTANCE,
  /* Hartigan's rule also counts the shift of both centres: joining n rows costs n / (n + 1) of the
   * squared distance, and leaving them saves n / (n - 1) of it. */
  BY_SUM_OF_SQUARES
} move_rule;

bounds new_bounds(const partition *state, sketch sketched);

/* Puts every row in doubt. */
void forget_bounds(bounds *known, const partition *state);

/* Brings the bounds up to date with `state`, and returns how many `moves` it has listed. By
 * distance they are certain, and the bounds are for after them. Otherwise they only promise. */
size_t find_moves(bounds *known, const partition *state, move_rule rule);

#endif
