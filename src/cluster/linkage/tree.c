#include "tree.h"

#include "cluster/forest.h"
#include "runtime/memory.h"
#include "runtime/sort.h"

#include <stdbool.h>
#include <string.h>

/* `hclust` writes a row as its negated number and a cluster as the step that made it. Rows come
 * first, and within each kind the lower number. */
static bool goes_first(int a, int b) {
  return (a < b) != ((a < 0) & (b < 0));
}

/* From the top down, each step shares its stretch of the order between its branches. `sizes` holds
 * the rows under each step, and is used up. */
static void order_leaves(const hclust_parts *out, size_t steps, int *sizes) {
  int *starts = sizes;
  starts[steps - 1] = 0;
  for (size_t step = steps; step-- > 0;) {
    int start = starts[step];
    for (size_t side = 0; side < 2; side++) {
      int branch = out->merge[side * steps + step];
      if (branch < 0) {
        out->order[start++] = -branch;
      } else {
        int size = sizes[branch - 1];
        starts[branch - 1] = start;
        start += size;
      }
    }
  }
}

void build_tree(const merge *merges, size_t rows, const hclust_parts *out) {
  size_t steps = rows - 1;
  for (size_t i = 0; i < steps; i++) out->height[i] = merges[i].height;
  int *ranked = natural_order(steps);
  sort_by_keys(ranked, out->height, steps);
  /* In a loop of their own, these scattered reads overlap. */
  int *left = out->merge, *right = left + steps;
  for (size_t step = 0; step < steps; step++) {
    merge next = merges[ranked[step]];
    left[step] = next.a;
    right[step] = next.b;
    out->height[step] = next.height;
  }

  sized_forest clusters = new_sized_forest(rows);
  int *node = scratch(rows, sizeof *node), *sizes = scratch(steps, sizeof *sizes);
  for (int row = 0; row < (int)rows; row++) node[row] = -row - 1;
  for (size_t step = 0; step < steps; step++) {
    int a = find_root(clusters.parent, left[step]), b = find_root(clusters.parent, right[step]);
    bool in_order = goes_first(node[a], node[b]);
    left[step] = node[in_order ? a : b];
    right[step] = node[in_order ? b : a];
    int root = join_roots(&clusters, a, b);
    node[root] = (int)step + 1;
    sizes[step] = clusters.size[root];
  }
  order_leaves(out, steps, sizes);
}

void cut_tree(const int *merged, size_t rows, size_t k, int *cluster) {
  size_t steps = rows - 1;
  /* From the top down, each branch learns the highest step kept above it; 0 stands for none. */
  int *top = zeroed_scratch(rows, sizeof *top);
  memset(cluster, 0, rows * sizeof *cluster);
  for (size_t step = rows - k; step > 0; step--) {
    if (top[step] == 0) top[step] = (int)step;
    for (size_t side = 0; side < 2; side++) {
      int branch = merged[side * steps + step - 1];
      *(branch < 0 ? &cluster[-branch - 1] : &top[branch]) = top[step];
    }
  }
  int *number = zeroed_scratch(rows, sizeof *number), count = 0;
  for (size_t row = 0; row < rows; row++) {
    if (cluster[row] == 0 || number[cluster[row]] == 0) number[cluster[row]] = ++count;
    cluster[row] = number[cluster[row]];
  }
}
