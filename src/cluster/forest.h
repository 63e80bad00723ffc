#ifndef DIMCLUST_FOREST_H
#define DIMCLUST_FOREST_H

/* Disjoint sets as a forest in which a root is its own parent. Shortens the path as it goes. */
static inline int find_root(int *parent, int member) {
  while (parent[member] != member) {
    parent[member] = parent[parent[member]];
    member = parent[member];
  }
  return member;
}

#endif
