#include "neighbours.h"

#include "memory.h"

#include <math.h>

neighbour_lists new_neighbour_lists(size_t count, size_t each) {
  neighbour_lists lists = {each, scratch(count * each, sizeof(neighbour)),
                           scratch(count, sizeof(double))};
  for (size_t i = 0; i < count * each; i++) lists.nearest[i] = (neighbour){-1, INFINITY};
  for (size_t i = 0; i < count; i++) lists.bound[i] = INFINITY;
  return lists;
}

static void offer(const neighbour_lists *lists, size_t point, neighbour other) {
  if (other.cost > lists->bound[point]) return;
  neighbour *list = lists->nearest + point * lists->each;
  size_t place = lists->each - 1;
  if (!is_nearer(other, list[place])) return;
  for (; place > 0 && is_nearer(other, list[place - 1]); place--) list[place] = list[place - 1];
  list[place] = other;
  lists->bound[point] = list[lists->each - 1].cost;
}

void offer_neighbours(void *state, const block *pairs) {
  const neighbour_lists *lists = state;
  for (size_t i = pairs->queries.first; i < pairs->queries.end; i++) {
    span later = later_targets(pairs, i);
    for (size_t j = later.first; j < later.end; j++) {
      j += kernel->find_within(block_row(pairs, i, j), later.end - j, lists->bound[i],
                               lists->bound + j);
      if (j == later.end) break;
      double cost = *block_row(pairs, i, j);
      offer(lists, i, (neighbour){(int)j, cost});
      offer(lists, j, (neighbour){(int)i, cost});
    }
  }
}

neighbour_lists find_neighbours(const points *set, size_t each) {
  neighbour_lists lists = new_neighbour_lists(set->count, each);
  walk plan = walk_within(set, SHARE_PAIRS, offer_neighbours, &lists);
  plan.step = "Finding neighbours";
  run_walk(&plan);
  return lists;
}
