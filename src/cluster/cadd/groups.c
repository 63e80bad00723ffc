#include "cadd.h"

#include "cluster/forest.h"
#include "runtime/memory.h"
#include "runtime/threads.h"

#include <math.h>

/* A step lies in a valley if its density, with some room for noise, is below this share of the
 * lower of the two peaks that it would join. */
static const double VALLEY_SHARE = 0.4, VALLEY_NOISE = 1.5;

enum { STEPS_PER_RUN = 1024 };

/* Returns the group that the point is then in. */
static int take_step(const double *density, int *group, int own, int reached, int point) {
  int a = find_root(group, own), b = find_root(group, reached);
  int higher = a < b ? a : b, lower = a < b ? b : a;
  if (density[point] + VALLEY_NOISE < VALLEY_SHARE * density[lower]) return a;
  return group[lower] = higher;
}

void grow_cadd_groups(const cadd_network *network, double base, int *group, double *size) {
  const cadd_steps steps = network->steps;
  for (int i = 0; i < (int)network->count; i++) group[i] = i;
  int last = -1, own = -1;
  for (size_t run = 0; run < piece_count(steps.count, STEPS_PER_RUN); run++) {
    /* Which steps are short enough cannot be predicted, so they are listed without a branch. */
    span part = piece((span){0, steps.count}, STEPS_PER_RUN, run);
    size_t allowed[STEPS_PER_RUN], count = 0;
    for (size_t step = part.first; step < part.end; step++) {
      allowed[count] = step;
      count += steps.base_needed[step] <= base;
    }
    for (size_t i = 0; i < count; i++) {
      int from = steps.from[allowed[i]], to = steps.to[allowed[i]];
      /* A point that is still alone is its own peak, so its first step lies in no valley. The mask
       * takes it without a branch. */
      int reached = group[group[to]];
      own ^= (own ^ reached) & -(from != last);
      group[last = from] = own;
      if (own != reached) own = take_step(network->density, group, own, reached, from);
    }
  }
  /* A group's densest point comes before its other points. */
  for (int i = 0; i < (int)network->count; i++) {
    group[i] = group[group[i]];
    size[i] = 0;
    size[group[i]] += network->counts[i];
  }
}

typedef struct {
  const cadd_network *network;
  const cadd_ladder *ladder;
  /* Room for each thread. */
  int *groups;
  double *sizes;
} ladder_job;

/* The size of the group that is `rank` from the largest, or 0 if there are too few. */
static double size_at_rank(const double *sizes, size_t count, double largest, size_t rank) {
  double low = 0, high = largest;
  while (low < high) {
    double middle = ceil((low + high) / 2);
    size_t as_large = 0;
    for (size_t i = 0; i < count; i++) as_large += sizes[i] >= middle;
    if (as_large >= rank)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

/* Large enough to shut out the group after the first `k`, but not so large as to shut out those. */
static double size_for_k(const cadd_ladder *ladder, const double *sizes, size_t count,
                         double largest) {
  double last = size_at_rank(sizes, count, largest, ladder->k);
  double next = size_at_rank(sizes, count, largest, ladder->k + 1);
  return lesser(greater(ladder->min_size, next + 1), greater(last, lesser(2, ladder->min_size)));
}

/* A point outside the clusters counts as in the cluster of its nearest denser point, which its
 * first step leads to. That overwrites its `group`. */
static double count_crossings(const cadd_steps *steps, int *group, const double *size, double least,
                              double most) {
  size_t count = 0;
  for (size_t step = 0; step < steps->count && (double)count < most; step++) {
    int from = steps->from[step], reached = group[steps->to[step]];
    if (group[from] == reached) continue;
    if (size[group[from]] < least)
      group[from] = reached;
    else
      count += size[reached] >= least;
  }
  return (double)count;
}

static void rate_rung(void *state, span rungs, int thread) {
  const ladder_job *job = state;
  const cadd_ladder *ladder = job->ladder;
  size_t count = job->network->count, rung = rungs.first;
  double *size = job->sizes + (size_t)thread * count;
  int *group = job->groups + (size_t)thread * count;
  grow_cadd_groups(job->network, ladder->bases[rung], group, size);
  double largest = kernel->extent_of(size, count).max;
  double least = ladder->k ? size_for_k(ladder, size, count, largest) : ladder->min_size;
  double clusters = 0, clustered = 0, least_in = largest, largest_out = 0;
  for (size_t i = 0; i < count; i++) {
    if (size[i] < least) {
      largest_out = greater(largest_out, size[i]);
      continue;
    }
    clusters++;
    least_in = lesser(least_in, size[i]);
    if (size[i] > job->network->counts[i]) clustered += size[i];
  }
  ladder->clusters[rung] = clusters;
  ladder->clustered[rung] = clustered;
  ladder->largest[rung] = largest;
  ladder->size_used[rung] = least;
  ladder->gap[rung] = least_in - largest_out;
  ladder->crossings[rung] = clusters > 1 ? count_crossings(&job->network->steps, group, size, least,
                                                           ladder->most_crossings)
                                         : 0;
}

void climb_cadd_ladder(const cadd_network *network, const cadd_ladder *ladder) {
  size_t room = (size_t)thread_count() * network->count;
  ladder_job job = {network, ladder, scratch(room, sizeof(int)), scratch(room, sizeof(double))};
  run_parallel(&(parallel_loop){.count = ladder->count,
                                .piece_size = 1,
                                .work_per_item = (double)(network->steps.count + network->count) *
                                                 8 * STREAM_WORK,
                                .run = rate_rung,
                                .state = &job});
}
