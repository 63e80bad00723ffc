#ifndef DIMCLUST_THREADS_H
#define DIMCLUST_THREADS_H

#include "span.h"

#include <stdbool.h>

/* What it costs, in multiply-adds of the tile kernel, to stream one double through memory. */
enum { STREAM_WORK = 16 };

/* A loop over `count` items, cut into pieces that threads take in any order. */
typedef struct {
  size_t count, piece_size;
  double work_per_item;
  /* Must not call R itself. `thread` is below thread_count(). */
  void (*run)(void *state, span items, int thread);
  void *state;
  /* The name to report progress under, or NULL. */
  const char *step;
  /* Whether a piece spends its time in a loop of its own, with no `step`. That loop stays on the
   * piece's thread, unless the pieces go one at a time: then it has the threads, and can be
   * interrupted. */
  bool nests;
} parallel_loop;

/* Stays serial when the loop is small, or when threads have lately been kept waiting. It can be
 * interrupted between waves of pieces. */
void run_parallel(const parallel_loop *loop);

void init_threads(void);
int thread_count(void);
void set_thread_count(int count);

/* Lets tests reach the threads with small tables. Returns the setting before. */
bool set_always_sharing(bool always);

#endif
