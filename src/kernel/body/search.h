/* Searches of a tree of boxes. A distance is summed just as the tile sums it, and a box's gap by
 * the same steps, so rounding never puts a box farther off than a point within it. */

/* In columns measured: what a box and a point cost beyond their own columns, and what a place in a
 * list and an exponential cost. */
enum { BOX_WORK = 60, POINT_WORK = 6, SLOT_WORK = 6, EXP_WORK = 16 };
enum { SLOTS_PER_RUN = 20 };

/* These steps run at about this share of the tile's pace. */
static const double SEARCH_PACE = 0.7;

#ifndef pick
KERNEL_INLINE vec pick(vec_bits where, vec chosen, vec other) {
  return (vec)((where & (vec_bits)chosen) | (~where & (vec_bits)other));
}
#endif

/* One vector of a packet. */
typedef struct {
  const double *values;
  vec least_barred, largest_barred, terms;
  double *costs, *rows;
  /* No list holds more points than have been `inserted`. */
  size_t each, inserted;
} query_lanes;

/* The squared gaps to both children of a node. In one loop, neither sum waits on itself. */
KERNEL_INLINE void measure_children(const box_tree *tree, size_t node, const double *queries,
                                    vec *squared) {
  const extent *boxes = tree->boxes + 2 * node * tree->cols;
  squared[0] = squared[1] = splat(0);
  for (size_t col = 0; col < tree->cols; col++) {
    vec query = load(queries + col * PANEL_WIDTH);
    UNROLL
    for (size_t side = 0; side < 2; side++) {
      extent ends = boxes[side * tree->cols + col];
      vec gap = query - vec_max(vec_min(query, splat(ends.max)), splat(ends.min));
      squared[side] += gap * gap;
    }
  }
}

KERNEL_INLINE void measure_panel(const box_tree *tree, size_t first, const double *queries,
                                 vec *squared) {
  const double *targets = tree->values + first * tree->cols;
  tile_sum sums[PANEL_WIDTH];
  UNROLL
  for (size_t i = 0; i < PANEL_WIDTH; i++) sums[i].doubles = splat(0);
  for (size_t at = 0; at < tree->cols * PANEL_WIDTH; at += PANEL_WIDTH) {
    vec query = load(queries + at);
    UNROLL
    for (size_t i = 0; i < PANEL_WIDTH; i++)
      add_term(&sums[i], query, splat(targets[at + i]), SQUARED_DIFFERENCE);
  }
  UNROLL
  for (size_t i = 0; i < PANEL_WIDTH; i++) squared[i] = sums[i].doubles;
}

/* is_nearer(), against one place in each query's list. */
KERNEL_INLINE vec_bits goes_before(const query_lanes *own, size_t slot, vec cost, vec row) {
  vec listed = load(own->costs + slot * PANEL_WIDTH);
  return (vec_bits)((cost < listed) |
                    ((cost <= listed) & (row < load(own->rows + slot * PANEL_WIDTH))));
}

/* Which queries could use any of some points that cost at least `cost`. */
KERNEL_INLINE vec_bits could_use(const query_lanes *own, vec cost, node_summary about) {
  return goes_before(own, own->each - 1, cost, splat(about.first_row)) &
         (vec_bits)((splat(about.least_key) < own->least_barred) |
                    (splat(about.largest_key) > own->largest_barred));
}

/* Moves the later entries down, and returns how many places it went through. Rows change places by
 * exclusive or, which more of the processor's ports can do than a blend. */
KERNEL_INLINE size_t insert(query_lanes *own, vec_bits moving, vec cost, vec row) {
  double *costs = own->costs, *rows = own->rows;
  cost = pick(moving, cost, splat(INFINITY));
  size_t last = min_size(own->inserted++, own->each - 1), slot = last;
  vec cost_here = load(costs + slot * PANEL_WIDTH);
  vec_bits row_here = (vec_bits)load(rows + slot * PANEL_WIDTH);
  vec_bits change = moving & (row_here ^ (vec_bits)row);
  do {
    /* A branch at every place would be mispredicted more often than it saved. */
    for (size_t stop = slot > SLOTS_PER_RUN ? slot - SLOTS_PER_RUN : 0; slot > stop; slot--) {
      size_t here = slot * PANEL_WIDTH, before = here - PANEL_WIDTH;
      vec cost_before = load(costs + before);
      vec_bits row_before = (vec_bits)load(rows + before);
      moving = goes_before(own, slot - 1, cost, row);
      vec_bits next_change = moving & (row_before ^ (vec_bits)row);
      store(costs + here, vec_min(vec_max(cost_before, cost), cost_here));
      store(rows + here, (vec)(row_here ^ change ^ next_change));
      cost_here = cost_before;
      row_here = row_before;
      change = next_change;
    }
  } while (slot > 0 && any_lane(moving));
  store(costs + slot * PANEL_WIDTH, vec_min(cost, cost_here));
  store(rows + slot * PANEL_WIDTH, (vec)(row_here ^ change));
  return last + 1 - slot;
}

KERNEL_INLINE size_t offer_panel(const box_tree *tree, size_t first, query_lanes *own) {
  vec costs[PANEL_WIDTH], bound = load(own->costs + (own->each - 1) * PANEL_WIDTH);
  measure_panel(tree, first, own->values, costs);
  unsigned close = 0;
  UNROLL
  for (size_t i = 0; i < PANEL_WIDTH; i++) {
    if (tree->terms) costs[i] /= own->terms + tree->terms[first + i];
    close |= (unsigned)(lanes_at_most(costs[i], bound) != 0) << i;
  }
  size_t work = PANEL_WIDTH * (tree->cols + POINT_WORK);
  for (; close; close &= close - 1) {
    size_t i = (size_t)__builtin_ctz(close);
    int row = tree->rows[first + i], key = tree->keys[first + i];
    vec_bits users = could_use(own, costs[i], (node_summary){row, key, key, 0});
    /* A short list takes less time to go through than a mispredicted branch. */
    if (own->each <= PANEL_WIDTH || any_lane(users))
      work += SLOT_WORK * insert(own, users, costs[i], splat(row));
  }
  return work;
}

KERNEL_INLINE vec least_cost(const box_tree *tree, size_t node, const query_lanes *own, vec gap) {
  return tree->terms ? gap / (own->terms + tree->summaries[node].largest_term) : gap;
}

KERNEL_INLINE size_t descend(const box_tree *tree, query_lanes *own) {
  size_t nodes[DEEPEST_TREE + 1], waiting = 1, work = 0;
  vec costs[DEEPEST_TREE + 1];
  nodes[0] = 1;
  costs[0] = splat(0);
  while (waiting > 0) {
    size_t node = nodes[--waiting];
    vec_bits users = could_use(own, costs[waiting], tree->summaries[node]);
    if (!any_lane(users)) continue;
    if (node >= leaf_count(tree)) {
      span places = node_places(tree, node);
      for (size_t first = places.first; first < places.end; first += PANEL_WIDTH)
        work += offer_panel(tree, first, own);
      continue;
    }
    vec gaps[2];
    measure_children(tree, node, own->values, gaps);
    vec left = least_cost(tree, 2 * node, own, gaps[0]);
    vec right = least_cost(tree, 2 * node + 1, own, gaps[1]);
    /* The child that is nearer to the queries still at work goes on top. */
    size_t left_on_top = !(lane_sum(pick(users, left - right, splat(0))) > 0);
    nodes[waiting + left_on_top] = 2 * node;
    costs[waiting + left_on_top] = left;
    nodes[waiting + !left_on_top] = 2 * node + 1;
    costs[waiting + !left_on_top] = right;
    waiting += 2;
    work += 2 * (3 * tree->cols + BOX_WORK);
  }
  return work;
}

KERNEL_FUNCTION double find_nearest(const box_tree *shared, const packet *queries) {
  const box_tree tree = *shared;
  size_t work = 0;
  for (size_t lane = 0; lane < queries->count; lane += LANES)
    work += descend(&tree, &(query_lanes){.values = queries->values + lane,
                                          .least_barred = load(queries->least_barred + lane),
                                          .largest_barred = load(queries->largest_barred + lane),
                                          .terms = load(queries->terms + lane),
                                          .costs = queries->costs + lane,
                                          .rows = queries->rows + lane,
                                          .each = queries->each});
  return (double)work * LANES / SEARCH_PACE;
}

KERNEL_INLINE vec sum_panel(const box_tree *tree, size_t first, const double *queries,
                            double rate) {
  vec squared[PANEL_WIDTH], sum = splat(0);
  measure_panel(tree, first, queries, squared);
  UNROLL
  for (size_t i = 0; i < PANEL_WIDTH; i++)
    sum += tree->terms[first + i] * vec_exp(squared[i] * -rate);
  return sum;
}

KERNEL_FUNCTION double sum_within(const box_tree *shared, const packet *queries, double reach,
                                  double rate, double *sums) {
  const box_tree tree = *shared;
  size_t work = 0;
  for (size_t lane = 0; lane < queries->count; lane += LANES) {
    size_t nodes[DEEPEST_TREE + 1] = {1}, waiting = 1;
    vec sum = splat(0);
    while (waiting > 0) {
      size_t node = nodes[--waiting];
      if (node < leaf_count(&tree)) {
        vec gaps[2];
        measure_children(&tree, node, queries->values + lane, gaps);
        for (size_t side = 0; side < 2; side++)
          if (lanes_at_most(gaps[side], splat(reach))) nodes[waiting++] = 2 * node + side;
        work += 6 * tree.cols + BOX_WORK;
        continue;
      }
      span places = node_places(&tree, node);
      for (size_t first = places.first; first < places.end; first += PANEL_WIDTH)
        sum += sum_panel(&tree, first, queries->values + lane, rate);
      work += span_length(places) * (tree.cols + EXP_WORK);
    }
    store(sums + lane, sum);
  }
  return (double)work * LANES / SEARCH_PACE;
}
