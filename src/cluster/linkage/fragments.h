#ifndef DIMCLUST_FRAGMENTS_H
#define DIMCLUST_FRAGMENTS_H

#include "index/index.h"
#include "runtime/groups.h"
#include "tree.h"

/* With the lower row first. */
static inline merge edge_between(int a, int b, double cost) {
  return a < b ? (merge){a, b, cost} : (merge){b, a, cost};
}

/* No two edges tie in this order, so every way of finding the tree finds the same one. */
static inline bool is_shorter(merge edge, merge other) {
  if (edge.height != other.height) return edge.height < other.height;
  return edge.a != other.a ? edge.a < other.a : edge.b < other.b;
}

/* The edges found so far, with room for all. */
typedef struct {
  merge *edges;
  size_t count;
} spanning_tree;

/* Adds the edges of the minimum spanning tree that the rows' nearest neighbours can prove, and
 * searches of `tree`, if there is one, while they pay. Returns the fragment that each row is then
 * in, which holds some row's whole list. A list has at most 255 places. */
labelling grow_fragments(neighbour_lists lists, size_t rows, point_tree *tree,
                         spanning_tree *found);

#endif
