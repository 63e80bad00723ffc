"""Times Python's tools for speed.R, which sends one request a line on standard input.

A request is `load NAME ROWS COLS FILE` or `run PEER FILE`. Files hold doubles by column.
"""

import math
import os
import sys
import time
import timeit
from collections.abc import Callable

import faiss
import fastcluster
import numpy as np
import sklearn
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csc_matrix, csr_matrix
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN, KMeans, SpectralCoclustering
from sklearn.decomposition import PCA
from sklearn.manifold import MDS
from sklearn.metrics import adjusted_rand_score, pairwise_distances, silhouette_score
from threadpoolctl import threadpool_info

Matrix = NDArray[np.float64]
NEIGHBOURS, CHECKED_ROWS = 15, 1000
data: dict[str, Matrix] = {}


def number(name: str) -> int:
    return int(data[name].item())


def labels(name: str) -> NDArray[np.intp]:
    return data.get(name, np.empty(0)).ravel().astype(np.intp)


def blocked_scan() -> ArrayLike:
    """The mean and the largest distance on each prefix, in blocks that stay in cache."""
    x, side = data["x"], 128
    rows, cols = x.shape
    columns = np.ascontiguousarray(x.T)
    total, largest = np.zeros(cols), np.zeros(cols)
    for start in range(0, rows, side):
        stop = min(start + side, rows)
        squared = np.zeros((stop - start, rows - start))
        work = np.empty_like(squared)
        for col, values in enumerate(columns):
            np.subtract(values[start:stop, None], values[None, start:], out=work)
            squared += np.square(work, out=work)
            np.sqrt(squared, out=work)
            total[col] += work.sum() - work[:, : stop - start].sum() / 2
            largest[col] = max(largest[col], work.max())
    return total / (rows * (rows - 1) / 2)


def lloyd() -> ArrayLike:
    centers = data["centers"]
    model = KMeans(len(centers), init=centers, n_init=1, tol=0, max_iter=10000)
    return model.fit(data["x"]).labels_ + 1


def multiple_correlations() -> ArrayLike:
    return np.sqrt(1 - 1 / np.diag(np.linalg.inv(np.corrcoef(data["x"], rowvar=False))))


def principal_sdev() -> ArrayLike:
    model = PCA(number("dims"))
    model.fit_transform(data["x"])
    return np.sqrt(model.explained_variance_)


def accuracy(truth: NDArray[np.intp], cluster: NDArray[np.intp]) -> ArrayLike:
    side = max(truth.max(), cluster.max()) + 1
    counts = np.bincount(truth * side + cluster, minlength=side * side).reshape(side, side)
    return counts[linear_sum_assignment(counts, maximize=True)].sum() / len(truth)


def blas_distances() -> Matrix:
    return squareform(pairwise_distances(data["x"]), checks=False)


def checked_distances(distances: Matrix) -> ArrayLike:
    """By column, and without each row's distance to itself."""
    return distances[:CHECKED_ROWS, 1:].T


def tree_neighbours(x: Matrix) -> ArrayLike:
    workers = int(os.environ["OMP_NUM_THREADS"])
    return checked_distances(KDTree(x).query(x, NEIGHBOURS + 1, workers=workers)[0])


def descent_neighbours(x: Matrix) -> ArrayLike:
    # Importing it takes seconds, which only its own rows should wait for.
    from pynndescent import NNDescent

    index = NNDescent(x, n_neighbors=2 * NEIGHBOURS, random_state=1)
    return checked_distances(index.neighbor_graph[1][:, : NEIGHBOURS + 1])


def cell_neighbours(x: Matrix) -> ArrayLike:
    rows = x.astype(np.float32)
    cells = int(math.sqrt(len(rows)))
    index = faiss.index_factory(rows.shape[1], f"IVF{cells},Flat")
    index.train(rows)
    index.add(rows)
    index.nprobe = cells // 20
    return checked_distances(np.sqrt(index.search(rows, NEIGHBOURS + 1)[0]))


def sparse_counts() -> csr_matrix:
    """As scanpy's readers give them: by row, in single precision."""
    slots = data["entries"].ravel().astype(np.float32), labels("rows"), labels("starts")
    return csc_matrix(slots, shape=(len(data["cluster"]), len(data["starts"]) - 1)).tocsr()


def leiden_clusters(counts: csr_matrix) -> ArrayLike:
    """The steps of scanpy's clustering tutorial. They overwrite `counts`."""
    import scanpy as sc

    sc.settings.n_jobs = int(os.environ["OMP_NUM_THREADS"])
    cells = sc.AnnData(counts)
    sc.pp.normalize_total(cells)
    sc.pp.log1p(cells)
    sc.pp.highly_variable_genes(cells, n_top_genes=2000)
    sc.pp.pca(cells)
    sc.pp.neighbors(cells)
    sc.tl.leiden(cells, flavor="igraph", n_iterations=2)
    return cells.obs["leiden"].cat.codes


def prepare(peer: str) -> Callable[[], ArrayLike]:
    """The call to time. Conversions of the input happen here, outside the timing."""
    name, _, method = peer.partition(":")
    x = data.get("x", np.empty(0))
    truth, cluster = labels("truth"), labels("cluster")
    if name == "nndescent":
        descent_neighbours(x[:5000])  # Compiles it.
    if name == "scanpy":
        counts = sparse_counts()
        # Compiles it. With fewer rows scanpy would search for neighbours in another way.
        leiden_clusters(counts[:10000].copy())
        return lambda: adjusted_rand_score(cluster, leiden_clusters(counts))
    calls: dict[str, Callable[[], ArrayLike]] = {
        "scan": blocked_scan,
        "pairwise": lambda: pairwise_distances(x)[0, 1:],
        "pdist": lambda: pdist(x)[: len(x) - 1],
        "kdtree": lambda: tree_neighbours(x),
        "nndescent": lambda: descent_neighbours(x),
        "ivf": lambda: cell_neighbours(x),
        "lloyd": lloyd,
        "kmeans": lambda: KMeans(number("k"), n_init=10, random_state=1).fit(x).inertia_,
        "blas_linkage": lambda: fastcluster.linkage(blas_distances(), method, False)[:, 2],
        "vector_linkage": lambda: fastcluster.linkage_vector(x, method)[:, 2],
        "linkage": lambda: fastcluster.linkage(x, method)[:, 2],
        "dbscan": lambda: DBSCAN(data["eps"].item(), n_jobs=-1).fit(x).labels_,
        "silhouette": lambda: silhouette_score(x, cluster),
        "mcr": multiple_correlations,
        "pca": principal_sdev,
        "accuracy": lambda: accuracy(truth, cluster),
        "mds": lambda: MDS(2, n_init=1, init="classical_mds").fit(x).stress_,
        "cocluster": lambda: SpectralCoclustering(number("k"), random_state=1).fit(x).row_labels_,
    }
    return calls[name]


def memory(field: str) -> float:
    with open("/proc/self/status", encoding="ascii") as status:
        return next(1024 * float(line.split()[1]) for line in status if line.startswith(field))


def run(peer: str, answer_file: str) -> str:
    call = prepare(peer)
    with open("/proc/self/clear_refs", "w", encoding="ascii") as peak:
        peak.write("5")
    before, start = memory("VmRSS"), time.perf_counter()
    answer = call()
    seconds = time.perf_counter() - start
    extra = memory("VmHWM") - before
    # A quick call is repeated, as it is in R.
    if seconds < 0.01:
        repeats = math.ceil(0.02 / seconds)
        seconds = timeit.timeit(call, number=repeats) / repeats
    np.asarray(answer, dtype=np.float64).tofile(answer_file)
    return f"{seconds} {extra}"


def main() -> None:
    blas = next(pool for pool in threadpool_info() if pool["user_api"] == "blas")
    print(
        f"scikit-learn {sklearn.__version__}, fastcluster {fastcluster.__version__},",
        f"{blas['internal_api']} {blas['version']} ({blas.get('architecture')})",
        flush=True,
    )
    for line in sys.stdin:
        verb, *words = line.split()
        if verb == "load":
            name, rows, cols, file = words
            data[name] = np.fromfile(file).reshape(int(cols), int(rows)).T.copy()
        print(run(*words) if verb == "run" else "loaded", flush=True)


if __name__ == "__main__":
    main()
