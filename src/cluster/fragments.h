#ifndef DIMCLUST_FRAGMENTS_H
#define DIMCLUST_FRAGMENTS_H

#include "../engine/points.h"
#include "../stats/groups.h"
#include "tree.h"

/* The edges found so far, with room for all. */
typedef struct {
  merge *edges;
  size_t count;
} spanning_tree;

/* Adds the edges of a minimum spanning tree that each point's nearest neighbours can prove, after
 * one pass over the pairs. Returns the fragment of the tree that each point is then in. */
labelling grow_fragments(const points *set, spanning_tree *found);

#endif
