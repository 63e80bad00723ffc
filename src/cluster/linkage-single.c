#include "linkage.h"

#include "../engine/memory.h"
#include "../engine/progress.h"
#include "../engine/threads.h"
#include "../engine/triangle.h"
#include "../engine/walk.h"

#include <math.h>
#include <string.h>

/* Prim's algorithm. The order in which it takes the rows, with the cost of each, is the tree
 * (Muellner 2011). Each step needs the taken row's costs to all that wait.
 *
 * One query would leave the kernel's tile nearly empty, so the rows likely to be taken next are
 * measured along with it, and kept in one of a few banks until their turn comes. */
enum { BANK_ROWS = PANEL_WIDTH, BANKS = 6, SLOTS = BANKS * BANK_ROWS, NO_SLOT = -1, NO_PLACE = -1 };

typedef struct {
  /* One of these is the source. `set` holds just the waiting rows, in their places. */
  points *set;
  const double *distances;
  size_t rows;

  /* The rows not yet taken, in places with no gaps, and each one's least cost to the tree. */
  size_t waiting;
  int *row_at;
  double *least;

  /* For each slot, the costs from one waiting row to every place. */
  double *costs;
  int *slot_at, place_of[SLOTS];
  size_t bank;
  points asked;
} prim;

static double *slot_costs(const prim *state, size_t slot) {
  return state->costs + slot * state->rows;
}

static void store_in_bank(void *data, const block *pairs) {
  const prim *state = data;
  for (size_t i = pairs->queries.first; i < pairs->queries.end; i++)
    memcpy(slot_costs(state, state->bank * BANK_ROWS + i) + pairs->targets.first,
           block_row(pairs, i, pairs->targets.first), span_length(pairs->targets) * sizeof(double));
}

/* `place`, then the cheapest other places that have no slot. Returns their count. */
static size_t choose_likely(const prim *state, size_t place, size_t *chosen) {
  size_t count = 1;
  chosen[0] = place;
  for (size_t i = 0; i < state->waiting; i++) {
    if (count == BANK_ROWS)
      i += kernel->find_at_most(state->least + i, state->waiting - i,
                                nextafter(state->least[chosen[count - 1]], -1));
    if (i == state->waiting || i == place || state->slot_at[i] != NO_SLOT) continue;
    size_t rank = count < BANK_ROWS ? count++ : count - 1;
    for (; rank > 1 && state->least[chosen[rank - 1]] > state->least[i]; rank--)
      chosen[rank] = chosen[rank - 1];
    chosen[rank] = i;
  }
  return count;
}

static void fill_next_bank(prim *state, size_t place) {
  state->bank = (state->bank + 1) % BANKS;
  size_t first_slot = state->bank * BANK_ROWS, chosen[BANK_ROWS];
  for (size_t slot = first_slot; slot < first_slot + BANK_ROWS; slot++) {
    if (state->place_of[slot] != NO_PLACE) state->slot_at[state->place_of[slot]] = NO_SLOT;
    state->place_of[slot] = NO_PLACE;
  }
  state->asked.count = choose_likely(state, place, chosen);
  for (size_t i = 0; i < state->asked.count; i++) {
    copy_point(&state->asked, i, state->set, chosen[i]);
    state->slot_at[chosen[i]] = (int)(first_slot + i);
    state->place_of[first_slot + i] = (int)chosen[i];
  }
  walk plan = walk_between(&state->asked, state->set, store_in_bank, state);
  run_walk(&plan);
}

static const double *costs_from(prim *state, size_t place) {
  if (state->set) {
    if (state->slot_at[place] == NO_SLOT) fill_next_bank(state, place);
    return slot_costs(state, (size_t)state->slot_at[place]);
  }
  size_t row = (size_t)state->row_at[place];
  for (size_t i = 0; i < state->waiting; i++) {
    size_t other = (size_t)state->row_at[i];
    if (other != row)
      state->costs[i] =
          state->distances[pair_index(state->rows, min_size(row, other), max_size(row, other))];
  }
  return state->costs;
}

/* The last waiting row moves into the gap. */
static void vacate(prim *state, size_t place) {
  size_t last = --state->waiting;
  state->row_at[place] = state->row_at[last];
  state->least[place] = state->least[last];
  if (!state->set) return;

  copy_point(state->set, place, state->set, last);
  state->set->count = last;
  for (size_t slot = 0; slot < SLOTS; slot++) {
    if (state->place_of[slot] == (int)place) state->place_of[slot] = NO_PLACE;
    if (state->place_of[slot] == NO_PLACE) continue;
    if (state->place_of[slot] == (int)last) state->place_of[slot] = (int)place;
    slot_costs(state, slot)[place] = slot_costs(state, slot)[last];
  }
  state->slot_at[place] = state->slot_at[last];
}

static merge *take_all(prim *state) {
  size_t rows = state->waiting = state->rows;
  state->row_at = scratch(rows, sizeof *state->row_at);
  state->least = scratch(rows, sizeof *state->least);
  for (size_t row = 0; row < rows; row++) {
    state->row_at[row] = (int)row;
    state->least[row] = INFINITY;
  }

  merge *merges = scratch(rows - 1, sizeof *merges);
  size_t place = 0;
  for (size_t step = 0; step + 1 < rows; step++) {
    int taken = state->row_at[place];
    kernel->lower(state->least, costs_from(state, place), state->waiting);
    vacate(state, place);
    double cost = kernel->minimum(state->least, state->waiting);
    place = kernel->find_at_most(state->least, state->waiting, cost);
    merges[step] = (merge){taken, state->row_at[place], cost};
    count_work((double)state->waiting * 4 * STREAM_WORK);
    report_progress("Merging clusters", 1 - pow((double)state->waiting / (double)rows, 2));
  }
  return merges;
}

merge *single_of_distances(const double *distances, size_t rows) {
  return take_all(
      &(prim){.distances = distances, .rows = rows, .costs = zeroed_scratch(rows, sizeof(double))});
}

merge *single_of_points(points *set) {
  prim state = {.set = set,
                .rows = set->count,
                .costs = scratch(SLOTS * set->count, sizeof(double)),
                .slot_at = scratch(set->count, sizeof(int)),
                .asked = new_points(BANK_ROWS, set->cols, BY_PANEL)};
  for (size_t place = 0; place < set->count; place++) state.slot_at[place] = NO_SLOT;
  for (size_t slot = 0; slot < SLOTS; slot++) state.place_of[slot] = NO_PLACE;
  return take_all(&state);
}
