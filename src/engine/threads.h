#ifndef DIMCLUST_THREADS_H
#define DIMCLUST_THREADS_H

#include "span.h"

/* What it costs, in multiply-adds of the tile kernel, to stream one double through memory. */
enum { STREAM_WORK = 16 };

/* A loop over `count` items, cut into pieces that threads take in any order. */
typedef struct {
  size_t count, piece_size;
  double work_per_item;
  /* Must not call R. `thread` is below thread_count(). */
  void (*run)(void *state, span items, int thread);
  void *state;
  /* The name to report progress under, or NULL. */
  const char *step;
} parallel_loop;

/* Stays serial when the loop is small, and can be interrupted between waves of pieces. A piece may
 * run a loop of its own with no `step`, which stays on its thread if the others are busy. */
void run_parallel(const parallel_loop *loop);

void init_threads(void);
int thread_count(void);
void set_thread_count(int count);

#endif
