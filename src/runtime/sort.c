#include "sort.h"

#include "memory.h"
#include "progress.h"
#include "threads.h"

#include <R_ext/Memory.h>

/* A radix sort, which takes a tenth of qsort()'s time and can be interrupted. The leading half of
 * a key's bits settles nearly every comparison, so the rest is read only where that half ties. */
enum { HALF_BITS = 32, DIGIT_BITS = 8, DIGITS = HALF_BITS / DIGIT_BITS, BUCKETS = 1 << DIGIT_BITS };
/* Fewer items than this do not repay a pass over the buckets. */
enum { FEWEST_FOR_RADIX = 48 };

typedef struct {
  uint32_t bits;
  int number;
} sort_item;

int *natural_order(size_t count) {
  int *order = scratch(count, sizeof *order);
  for (size_t i = 0; i < count; i++) order[i] = (int)i;
  return order;
}

static size_t digit_of(sort_item item, int digit) {
  return item.bits >> digit * DIGIT_BITS & (BUCKETS - 1);
}

static void sort_by_insertion(sort_item *items, size_t count) {
  for (size_t i = 1; i < count; i++) {
    sort_item next = items[i];
    size_t place = i;
    for (; place > 0 && items[place - 1].bits > next.bits; place--) items[place] = items[place - 1];
    items[place] = next;
  }
}

static void sort_by_digits(sort_item *items, sort_item *room, size_t count) {
  sort_item *from = items, *to = room;
  uint32_t tallies[DIGITS][BUCKETS] = {{0}};
  for (size_t i = 0; i < count; i++)
    for (int digit = 0; digit < DIGITS; digit++) tallies[digit][digit_of(from[i], digit)]++;
  for (int digit = 0; digit < DIGITS; digit++) {
    if (tallies[digit][digit_of(from[0], digit)] == count) continue;
    sort_item *next[BUCKETS] = {to}, *spare = from;
    for (size_t b = 1; b < BUCKETS; b++) next[b] = next[b - 1] + tallies[digit][b - 1];
    for (size_t i = 0; i < count; i++) *next[digit_of(from[i], digit)]++ = from[i];
    from = to;
    to = spare;
    count_work((double)count * 8 * STREAM_WORK);
  }
  if (from != items) memcpy(items, from, count * sizeof *items);
}

static void sort_by_half(sort_item *items, sort_item *room, size_t count, const double *keys,
                         int shift) {
  for (size_t i = 0; i < count; i++)
    items[i].bits = (uint32_t)(ordered_bits(keys[items[i].number]) >> shift);
  if (count < FEWEST_FOR_RADIX)
    sort_by_insertion(items, count);
  else
    sort_by_digits(items, room, count);
}

void sort_by_keys(int *order, const double *keys, size_t count) {
  const void *mark = vmaxget();
  sort_item *items = scratch(count, sizeof *items), *room = scratch(count, sizeof *room);
  for (size_t i = 0; i < count; i++) items[i].number = order[i];
  sort_by_half(items, room, count, keys, HALF_BITS);
  for (size_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && items[end].bits == items[first].bits) end++;
    if (end - first > 1) sort_by_half(items + first, room, end - first, keys, 0);
  }
  for (size_t i = 0; i < count; i++) order[i] = items[i].number;
  vmaxset(mark);
}
