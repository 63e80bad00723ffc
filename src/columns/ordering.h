#ifndef DIMCLUST_ORDERING_H
#define DIMCLUST_ORDERING_H

#include "kernel/kernel.h"
#include "runtime/threads.h"

enum { SORT_WORK = 64 * STREAM_WORK };

/* Scratch of `each` doubles for every thread. */
typedef struct {
  double *values;
  size_t each;
} thread_room;

thread_room new_thread_room(size_t count);

/* Enough for every thread to sort `count` values. */
thread_room sorting_room(size_t count);

static inline double *room_of(thread_room room, int thread) {
  return room.values + (size_t)thread * room.each;
}

/* Sorts the first `count` values of `room`, and returns where in it they then lie. */
double *sort_in(double *room, size_t count);
double *sort_copy(double *room, const double *values, size_t count);

#endif
