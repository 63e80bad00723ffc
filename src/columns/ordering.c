#include "ordering.h"

#include "runtime/memory.h"

#include <math.h>
#include <string.h>

/* Merges two sorted runs of equal length from both ends at once, with no branch on the values. */
static void merge_halves(const double *left, size_t half, double *out) {
  const double *right = left + half, *left_end = right, *right_end = right + half;
  for (double *out_end = out + 2 * half; out < out_end;) {
    bool low_left = *left <= *right, high_left = left_end[-1] > right_end[-1];
    *out++ = lesser(*right, *left);
    *--out_end = greater(left_end[-1], right_end[-1]);
    left += low_left;
    right += !low_left;
    left_end -= high_left;
    right_end -= !high_left;
  }
}

static size_t padded_count(size_t count) {
  size_t padded = 1;
  while (padded < count) padded *= 2;
  return padded;
}

thread_room new_thread_room(size_t count) {
  return (thread_room){scratch((size_t)thread_count() * count, sizeof(double)), count};
}

thread_room sorting_room(size_t count) {
  return new_thread_room(2 * padded_count(count));
}

/* qsort() takes five times as long, most of it in branches that cannot be predicted. */
double *sort_in(double *room, size_t count) {
  size_t padded = padded_count(count);
  double *from = room, *to = room + padded;
  for (size_t i = count; i < padded; i++) from[i] = to[i] = INFINITY;
  for (size_t half = 1; half < padded; half *= 2) {
    for (size_t first = 0; first < count; first += 2 * half)
      merge_halves(from + first, half, to + first);
    double *merged = to;
    to = from;
    from = merged;
  }
  return from;
}

double *sort_copy(double *room, const double *values, size_t count) {
  return sort_in(memcpy(room, values, count * sizeof *values), count);
}
