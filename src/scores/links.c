#include "partitions.h"

#include "runtime/memory.h"
#include "runtime/threads.h"

#include <math.h>

typedef struct {
  double rows, leaving, close_leaving, spacing, border;
} cluster_links;

typedef struct {
  partitions set;
  link_graph graph;
  /* Logs: of the mean length of each row's links, and of the widest spacing along each link. */
  double *spacing, *widest;
  /* For each thread, one for each cluster. */
  cluster_links *clusters;
  double *out;
} link_job;

static void follow_links(const link_job *job, const int *label, cluster_links *clusters) {
  for (size_t c = 0; c < job->set.most; c++) clusters[c] = (cluster_links){.border = INFINITY};
  for (size_t row = 0, link = 0; row < job->set.rows; row++) {
    cluster_links *own = clusters + label[row];
    own->rows++;
    own->spacing += job->spacing[row];
    for (size_t rank = 0; rank < job->graph.each; rank++, link++) {
      cluster_links *other = clusters + label[job->graph.neighbours[link]];
      if (other == own) continue;
      own->leaving++;
      own->close_leaving += rank < job->graph.close;
      own->border = lesser(own->border, job->widest[link]);
      other->border = lesser(other->border, job->widest[link]);
    }
  }
}

static void measure_partition(void *state, span items, int thread) {
  const link_job *job = state;
  partitions set = job->set;
  cluster_links *clusters = job->clusters + (size_t)thread * set.most;
  follow_links(job, labels_of(set, items.first), clusters);
  double measures[LINK_MEASURES] = {[LEAST_THINNING] = 1};
  double each = (double)job->graph.each, leaving = 0, close_leaving = 0, by_chance = 0;
  for (size_t c = 0; c < set.most; c++) {
    cluster_links own = clusters[c];
    if (own.rows == 0) continue;
    double share = own.rows / (double)set.rows, expected = own.rows * (1 - share);
    double thinning = greater(-1, lesser(1, own.border - own.spacing / own.rows));
    leaving += own.leaving;
    close_leaving += own.close_leaving;
    by_chance += expected;
    if (expected > 0)
      measures[WORST_LEAK] = greater(measures[WORST_LEAK], own.leaving / (each * expected));
    measures[MEAN_THINNING] += share * thinning;
    measures[LEAST_THINNING] = lesser(measures[LEAST_THINNING], thinning);
  }
  if (by_chance > 0) {
    measures[MEAN_LEAK] = leaving / (each * by_chance);
    measures[CLOSE_LEAK] = close_leaving / ((double)job->graph.close * by_chance);
  }
  for (size_t i = 0; i < LINK_MEASURES; i++) job->out[items.first + i * set.count] = measures[i];
}

void measure_links(partitions set, link_graph graph, double *out) {
  size_t links = set.rows * graph.each;
  link_job job = {set,
                  graph,
                  scratch(set.rows, sizeof(double)),
                  scratch(links, sizeof(double)),
                  scratch((size_t)thread_count() * set.most, sizeof(cluster_links)),
                  out};
  /* Equal rows have links of no length. */
  const double least = 1e-6;
  for (size_t row = 0; row < set.rows; row++)
    job.spacing[row] =
        log(sum_of(graph.lengths + row * graph.each, graph.each) / (double)graph.each + least);
  for (size_t link = 0; link < links; link++)
    job.widest[link] =
        greater(log(graph.lengths[link] + least),
                greater(job.spacing[link / graph.each], job.spacing[graph.neighbours[link]]));
  run_parallel(&(parallel_loop){.count = set.count,
                                .piece_size = 1,
                                .work_per_item = (double)links * STREAM_WORK,
                                .run = measure_partition,
                                .state = &job});
}
