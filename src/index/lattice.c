#include "lattice.h"

#include "runtime/memory.h"

#include <math.h>

/* In bandwidths. The lattice's error in each column is 2 exp(-pi^2 / (2 SPACING^2)). */
static const double SPACING = 0.65;
static const double ROOT_OF_TWO_OVER_PI = 0.79788456080286536;

/* In cells: the window about a point, in the columns after the first; how far outside the box a
 * point still counts; and the border that then holds its window. */
enum { WINDOW_WIDTH = 12, REACH = 9, BORDER = REACH + WINDOW_LENGTH / 2 };

static double cells_per_unit(double rate) {
  return sqrt(2) * sqrt(rate) / SPACING;
}

static double side_length(const extent *box, size_t cols, size_t col, double rate) {
  if (col >= cols) return 1;
  return ceil((box[col].max - box[col].min) * cells_per_unit(rate)) + 2 * BORDER + 2;
}

double lattice_cells(const extent *box, size_t cols, double rate) {
  double cells = 1;
  for (size_t col = 0; col < LATTICE_COLS; col++) cells *= side_length(box, cols, col, rate);
  return cells;
}

lattice new_lattice(const extent *box, size_t cols, double rate) {
  lattice grid = {.box = box,
                  .cols = cols,
                  .cells_per_unit = cells_per_unit(rate),
                  .cells = zeroed_scratch((size_t)lattice_cells(box, cols, rate), sizeof(double))};
  for (size_t col = 0; col < LATTICE_COLS; col++)
    grid.sides[col] = (size_t)side_length(box, cols, col, rate);
  for (int i = 0; i < WINDOW_LENGTH; i++)
    grid.ratios[i] = exp(SPACING * SPACING * (WINDOW_LENGTH - 1 - 2 * i));
  return grid;
}

/* From cell to cell a Gaussian changes by a fixed ratio times one that depends on the point, so a
 * column's weights need two exponentials: that `shift`, and the weight of the `last` cell. */
static void fill_weights(const lattice *grid, double *weights, size_t width, double last,
                         double shift) {
  const double *ratios = grid->ratios + (WINDOW_LENGTH - width) / 2;
  for (size_t i = 0; i < width; i++) {
    weights[width - 1 - i] = last;
    last *= shift * ratios[i];
  }
}

static bool find_window(const lattice *grid, const points *set, size_t index, window *out) {
  const double *values = point_at(set, index);
  double powers[PANEL_WIDTH] = {0};
  out->corner = grid->cells;
  for (size_t col = 0, stride = 1; col < LATTICE_COLS; stride *= grid->sides[col++]) {
    out->strides[col] = stride;
    out->widths[col] = 1;
    out->weights[col][0] = 1;
    if (col >= grid->cols) continue;
    double place = (values[col * set->step] - grid->box[col].min) * grid->cells_per_unit + BORDER;
    if (!(place >= BORDER - REACH && place < (double)(grid->sides[col] - (BORDER - REACH))))
      return false;
    int width = col == 0 ? WINDOW_LENGTH : WINDOW_WIDTH, cell = (int)place;
    double to_last = cell + width / 2 - place;
    powers[2 * col] = to_last * to_last;
    powers[2 * col + 1] = 2 * (place - cell);
    out->widths[col] = (size_t)width;
    out->corner += (size_t)(cell + 1 - width / 2) * stride;
  }
  kernel->decay(powers, powers, PANEL_WIDTH, SPACING * SPACING);
  for (size_t col = 0; col < grid->cols; col++)
    fill_weights(grid, out->weights[col], out->widths[col], powers[2 * col], powers[2 * col + 1]);
  return true;
}

void spread_point(const lattice *grid, const points *set, size_t index, double weight) {
  window about;
  if (find_window(grid, set, index, &about)) search_kernel->add_to_window(&about, weight);
}

double read_lattice(const lattice *grid, const points *set, size_t index) {
  window about;
  if (!find_window(grid, set, index, &about)) return 0;
  double sum = search_kernel->sum_window(&about);
  for (size_t col = 0; col < grid->cols; col++) sum *= SPACING * ROOT_OF_TWO_OVER_PI;
  return sum;
}
