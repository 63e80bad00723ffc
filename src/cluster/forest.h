#ifndef DIMCLUST_FOREST_H
#define DIMCLUST_FOREST_H

#include "runtime/memory.h"
#include "runtime/sort.h"

/* Disjoint sets as a forest in which a root is its own parent. Shortens the path as it goes. */
static inline int find_root(int *parent, int member) {
  while (parent[member] != member) {
    parent[member] = parent[parent[member]];
    member = parent[member];
  }
  return member;
}

/* A forest whose roots know the size of their sets. */
typedef struct {
  int *parent, *size;
} sized_forest;

static inline sized_forest new_sized_forest(size_t count) {
  sized_forest sets = {natural_order(count), scratch(count, sizeof(int))};
  for (size_t i = 0; i < count; i++) sets.size[i] = 1;
  return sets;
}

/* Returns the root that is kept: that of the larger set, so that paths stay short. */
static inline int join_roots(const sized_forest *sets, int a, int b) {
  int kept = sets->size[a] > sets->size[b] ? a : b, joined = a + (b - kept);
  sets->parent[joined] = kept;
  sets->size[kept] += sets->size[joined];
  return kept;
}

#endif
