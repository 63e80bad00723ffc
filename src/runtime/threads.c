#include "threads.h"

#include "progress.h"

#include <math.h>
#include <unistd.h>

#if defined(_OPENMP) && defined(__APPLE__)
/* R for the Mac ships OpenMP's library, but its header may be missing. */
int omp_get_max_threads(void), omp_get_thread_limit(void);
int omp_get_thread_num(void), omp_get_level(void);
double omp_get_wtime(void);
#elif defined(_OPENMP)
#include <omp.h>
#else
#define omp_get_max_threads() 1
#define omp_get_thread_limit() 1
#define omp_get_thread_num() 0
#define omp_get_level() 0
#define omp_get_wtime() 0.0
#endif

/* About 0.2 ms of the tile. Less gains too little to risk waiting for a thread that has no core. */
static const double LEAST_SHARED_WORK = 4e6;
/* A linkage is thousands of smaller loops in a row. Threads stay awake between those, so once such
 * a streak has run for some milliseconds, with no pause of this many seconds, it is shared too. */
static const double LEAST_WORK_IN_STREAK = 3e5, LEAST_STREAK_WORK = 1e8, LONGEST_PAUSE = 1e-3;
/* On a busy machine a wait for a thread can take several milliseconds. So once threads have lost
 * this many seconds more than they have lately saved, loops stay serial for a multiple of the loss.
 */
static const double BEARABLE_LOSS = 2e-3, MOST_CREDIT = 2e-2, REST_PER_LOSS = 16, LONGEST_REST = 1;
/* Short, because R looks at its time limits only on every fifth check for an interrupt. */
static const double WORK_PER_WAVE = 3e8;

static int chosen_threads = 1;
static pid_t loading_process;
static bool always_sharing;
static double seconds_saved, end_of_rest, streak_work, end_of_streak;

void init_threads(void) {
  loading_process = getpid();
  set_thread_count(omp_get_max_threads());
}

int thread_count(void) {
  /* A forked child inherits OpenMP's pool without its threads, and would wait for them forever. */
  return getpid() == loading_process ? chosen_threads : 1;
}

void set_thread_count(int count) {
  int limit = omp_get_thread_limit();
  chosen_threads = count < limit ? count : limit;
}

bool set_always_sharing(bool always) {
  bool before = always_sharing;
  always_sharing = always;
  return before;
}

static void run_alone(const parallel_loop *loop, span pieces) {
  for (size_t i = pieces.first; i < pieces.end; i++)
    loop->run(loop->state, piece((span){0, loop->count}, loop->piece_size, i),
              omp_get_thread_num());
}

static void note_saving(double seconds) {
  seconds_saved = fmin(seconds_saved + seconds, MOST_CREDIT);
  if (seconds_saved > -BEARABLE_LOSS) return;
  end_of_rest = omp_get_wtime() + fmin(-seconds_saved * REST_PER_LOSS, LONGEST_REST);
  seconds_saved = 0;
}

static void run_shared(const parallel_loop *loop, span pieces, int threads) {
  /* Small pieces go out several at a time, or the threads would queue for them. */
  size_t size = 1 + span_length(pieces) / 32 / (size_t)threads;
  size_t shares = piece_count(span_length(pieces), size);
  double start = omp_get_wtime(), working = 0;
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads) schedule(dynamic) reduction(+ : working)
#endif
  for (size_t i = 0; i < shares; i++) {
    double began = omp_get_wtime();
    run_alone(loop, piece(pieces, size, i));
    working += omp_get_wtime() - began;
  }
  note_saving(working - (omp_get_wtime() - start));
}

static bool repays_threads(double work) {
  /* A long loop repays any wait. */
  if (always_sharing || work >= WORK_PER_WAVE) return true;
  if (work < LEAST_WORK_IN_STREAK) return false;
  double now = omp_get_wtime();
  streak_work = work + (now < end_of_streak ? streak_work : 0);
  end_of_streak = now + LONGEST_PAUSE;
  return now >= end_of_rest && (work >= LEAST_SHARED_WORK || streak_work >= LEAST_STREAK_WORK);
}

void run_parallel(const parallel_loop *loop) {
  span pieces = {0, piece_count(loop->count, loop->piece_size)};
  if (pieces.end == 0 || omp_get_level() > 0) {
    run_alone(loop, pieces);
    return;
  }
  double work = fmax((double)loop->count * loop->work_per_item, 1);
  double piece_work = work / (double)pieces.end;
  bool too_long = loop->nests && piece_work > 2 * WORK_PER_WAVE;
  /* All threads or one: GCC's OpenMP ends and respawns threads when the team's size changes. */
  int threads = pieces.end > 1 && !too_long && repays_threads(work) ? thread_count() : 1;
  double pieces_per_thread = fmin(ceil(WORK_PER_WAVE / piece_work), (double)pieces.end);
  size_t wave_size = (size_t)threads * (size_t)pieces_per_thread;

  for (size_t i = 0; i < piece_count(pieces.end, wave_size); i++) {
    span wave = piece(pieces, wave_size, i);
    if (threads == 1)
      run_alone(loop, wave);
    else
      run_shared(loop, wave, threads);
    count_work(piece_work * (double)span_length(wave));
    report_progress(loop->step, (double)wave.end / (double)pieces.end);
  }
}
