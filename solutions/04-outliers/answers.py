"""Other right answers, and wrong ones with their diagnoses. This file is never released."""

# %% right fewest
fewest = 3**2 + 2.0

# %% wrong fewest
# With that many, the largest possible z-score is exactly 3, and the rule asks for more than 3.
fewest = 10

# %% wrong fewest
# The limit is the square root of n - 1, not of n, and it has to exceed 3.
fewest = 9

# %% wrong fewest
# The limit is the square root of n - 1. With five repeats no z-score can pass 2.
fewest = 5


# %% wrong fewest
# The limit is the square root of n - 1, and four repeats leave it below 2. Undo the root by
# squaring.
fewest = 4


# %% right iqr_outliers
def iqr_outliers(x):
    low, high = np.quantile(x, 0.25), np.quantile(x, 0.75)
    return [not low - 1.5 * (high - low) <= value <= high + 1.5 * (high - low) for value in x]


# %% wrong iqr_outliers
# Only high values are flagged. There is a fence on the low side too.
def iqr_outliers(x):
    q1, q3 = np.percentile(x, [25, 75])
    return x > q3 + 1.5 * (q3 - q1)


# %% wrong iqr_outliers
# Values exactly on a fence are flagged. Only those beyond it should be: check the comparisons,
# and that each fence is 1.5 IQR from its own quartile.
def iqr_outliers(x):
    q1, q3 = np.percentile(x, [25, 75])
    return (x <= q1 - 1.5 * (q3 - q1)) | (x >= q3 + 1.5 * (q3 - q1))


# %% wrong iqr_outliers
# Nothing is flagged. Did you join the two masks with `&`? No value is beyond both fences at once.
def iqr_outliers(x):
    q1, q3 = np.percentile(x, [25, 75])
    return (x < q1 - 1.5 * (q3 - q1)) & (x > q3 + 1.5 * (q3 - q1))


# %% wrong iqr_outliers
# This marks the values to keep. The mask should be True for the outliers.
def iqr_outliers(x):
    q1, q3 = np.percentile(x, [25, 75])
    return (x >= q1 - 1.5 * (q3 - q1)) & (x <= q3 + 1.5 * (q3 - q1))


# %% wrong iqr_outliers
# These are the outlying values. Return the mask, with one True or False for every value.
def iqr_outliers(x):
    q1, q3 = np.percentile(x, [25, 75])
    return x[(x < q1 - 1.5 * (q3 - q1)) | (x > q3 + 1.5 * (q3 - q1))]


# %% wrong iqr_outliers
# Both fences stand next to the smallest value. `np.percentile` counts from 0 to 100, not from 0 to
# 1.
def iqr_outliers(x):
    a, b = np.percentile(x, [0.25, 0.75])
    return (x < a - 1.5 * (b - a)) | (x > b + 1.5 * (b - a))


# %% wrong iqr_outliers
# A whole array is being asked for one True or False, as `or` and `if` do. Join masks with the
# operator that works value by value.
def iqr_outliers(x):
    a, b = np.percentile(x, [25, 75])
    return x < a - 1.5 * (b - a) or x > b + 1.5 * (b - a)


# %% wrong iqr_outliers
# `|` is being applied to numbers, because it is worked out before `<` and `>`. Put brackets round
# each comparison.
def iqr_outliers(x):
    a, b = np.percentile(x, [25, 75])
    return x < a - 1.5 * (b - a) | x > b + 1.5 * (b - a)


# %% wrong iqr_outliers
# This mask fits the sorted values. It must follow the order of `x`, and `np.percentile` needs no
# sorting.
def iqr_outliers(x):
    x = np.sort(x)
    a, b = np.percentile(x, [25, 75])
    return (x < a - 1.5 * (b - a)) | (x > b + 1.5 * (b - a))


# %% wrong iqr_outliers
# A value on the upper fence is flagged. Check that comparison, and that the fence is measured from
# the upper quartile.
def iqr_outliers(x):
    a, b = np.percentile(x, [25, 75])
    return (x < a - 1.5 * (b - a)) | (x > a + 1.5 * (b - a))


# %% wrong iqr_outliers
# Everything is flagged. Check which way each comparison points, and that the IQR comes out
# positive.
def iqr_outliers(x):
    a, b = np.percentile(x, [25, 75])
    return (x < a - 1.5 * (a - b)) | (x > b + 1.5 * (a - b))


# %% right mad_outliers
def mad_outliers(x):
    centre = np.percentile(x, 50)
    unit = 1.4826 * np.percentile(abs(x - centre), 50)
    return x != centre if unit == 0 else abs((x - centre) / unit) > 3


# %% wrong mad_outliers
# The limit is too tight. Is the factor 1.4826 there, as well as the 3?
def mad_outliers(x):
    gaps = np.abs(x - np.median(x))
    return gaps > 3 * np.median(gaps)


# %% wrong mad_outliers
# The limit is too wide. Has a mean crept in? The centre and the MAD are both medians.
def mad_outliers(x):
    gaps = np.abs(x - np.median(x))
    return gaps > 3 * 1.4826 * np.mean(gaps)


# %% wrong mad_outliers
# The MAD comes out as 0, because gaps below the median cancel those above. Drop their signs
# before you take their median.
def mad_outliers(x):
    gaps = x - np.median(x)
    return np.abs(gaps) > 3 * 1.4826 * np.median(gaps)


# %% wrong mad_outliers
# Values far below the median are missed. Compare the size of each gap, without its sign.
def mad_outliers(x):
    gaps = x - np.median(x)
    return gaps > 3 * 1.4826 * np.median(np.abs(gaps))


# %% wrong mad_outliers
# When the MAD is 0, this flags the median itself. A gap has to exceed the limit, not equal it.
def mad_outliers(x):
    gaps = np.abs(x - np.median(x))
    return gaps >= 3 * 1.4826 * np.median(gaps)


# %% wrong mad_outliers
# Every value above the median is flagged, and none below. The gaps have kept their signs, which
# makes the MAD 0.
def mad_outliers(x):
    d = x - np.median(x)
    return d > 3 * 1.4826 * np.median(d)


# %% wrong mad_outliers
# An array has no such method. Unlike `mean`, the median and the absolute value are only functions
# of `np`.
def mad_outliers(x):
    d = abs(x - x.median())
    return d > 3 * 1.4826 * d.median()


# %% wrong mad_outliers
# This compares the values themselves with the limit. The rule is about their distances from the
# median.
def mad_outliers(x):
    d = abs(x - np.median(x))
    return x > 3 * 1.4826 * np.median(d)


# %% right pairwise_distances
def pairwise_distances(A, B):
    return [[np.linalg.norm(a - b) for b in B] for a in A]


# %% wrong pairwise_distances
# These are squared distances. The root is still to take.
def pairwise_distances(A, B):
    return ((A[:, None] - B[None]) ** 2).sum(axis=2)


# %% wrong pairwise_distances
# The rows of `B` run down the result and those of `A` run across. Swap where the new axes go.
def pairwise_distances(A, B):
    return np.sqrt(((A[None] - B[:, None]) ** 2).sum(axis=2))


# %% wrong pairwise_distances
# This adds up over the rows of `B`. The gaps have three axes, and the features are on the last.
def pairwise_distances(A, B):
    return np.sqrt(((A[:, None] - B[None]) ** 2).sum(axis=1))


# %% wrong pairwise_distances
# The shapes do not broadcast. Each table needs a new axis of length 1, in a different place, so
# that every row of `A` meets every row of `B`.
def pairwise_distances(A, B):
    return np.sqrt(((A - B) ** 2).sum(axis=1))


# %% wrong pairwise_distances
# This adds up the sizes of the gaps. Add their squares first, and take one root at the end.
def pairwise_distances(A, B):
    return np.sqrt((A[:, None] - B[None]) ** 2).sum(axis=2)


# %% wrong pairwise_distances
# This adds up the squared gaps of all the pairs together. Give the sum an axis, so that each pair
# keeps its own.
def pairwise_distances(A, B):
    return np.sqrt(((A[:, None] - B) ** 2).sum())


# %% wrong pairwise_distances
# The gaps are added up before they are squared, so opposite signs cancel. Square each gap first.
def pairwise_distances(A, B):
    return np.sqrt((A[:, None] - B).sum(2) ** 2)


# %% wrong pairwise_distances
# An operator for masks is being used on floats. In Python a power is written `**`, not `^`.
def pairwise_distances(A, B):
    return np.sqrt(np.sum((A[:, None] - B) ^ 2, axis=2))


# %% wrong pairwise_distances
# This uses just two features. A row may have any number of them.
def pairwise_distances(A, B):
    g = A[:, None] - B
    return np.sqrt(g[:, :, 0] ** 2 + g[:, :, 1] ** 2)


# %% right nearest_neighbours
def nearest_neighbours(distances, k):
    rows = []
    for i, row in enumerate(distances):
        others = [j for j in reversed(range(len(row))) if j != i]
        rows.append(sorted(others, key=lambda j: row[j])[:k])
    return rows


# %% wrong nearest_neighbours
# Each point is listed as its own nearest neighbour, because its distance to itself is 0.
def nearest_neighbours(distances, k):
    return np.argsort(distances, axis=1, kind="stable")[:, :k]


# %% wrong nearest_neighbours
# Dropping the first place fails for identical points: the twin may come first, which leaves the
# point as its own neighbour. Rule out the diagonal before you sort.
def nearest_neighbours(distances, k):
    return np.argsort(distances, axis=1, kind="stable")[:, 1 : k + 1]


# %% wrong nearest_neighbours
# These are the distances to the neighbours. The exercise asks which points they are.
def nearest_neighbours(distances, k):
    return np.sort(distances, axis=1)[:, 1 : k + 1]


# %% wrong nearest_neighbours
# These are the farthest points. `np.argsort` puts the smallest distance first.
def nearest_neighbours(distances, k):
    return np.argsort(distances, axis=1, kind="stable")[:, -k:]


# %% wrong nearest_neighbours
# This changes the caller's table of distances. Overwrite the diagonal of a copy.
def nearest_neighbours(distances, k):
    np.fill_diagonal(distances, np.inf)
    return np.argsort(distances, axis=1)[:, :k]


# %% wrong nearest_neighbours
# The nearest neighbour is skipped. Once a point's own distance sorts last, there is no first place
# to drop.
def nearest_neighbours(distances, k):
    d = distances.copy()
    np.fill_diagonal(d, np.inf)
    return np.argsort(d, axis=1)[:, 1 : k + 1]


# %% wrong nearest_neighbours
# The array has no such axis. `np.fill_diagonal` returns None: have you used its result in place of
# the table?
def nearest_neighbours(distances, k):
    d = np.fill_diagonal(distances.copy(), np.inf)
    return np.argsort(d, axis=1)[:, :k]


# %% wrong nearest_neighbours
# This rules out every distance of 0, so it loses a point's twin as well. Rule out the diagonal
# only.
def nearest_neighbours(distances, k):
    return np.argsort(np.where(distances == 0, np.inf, distances), kind="stable")[:, :k]


# %% wrong nearest_neighbours
# This keeps the first k rows. Every point keeps its row, and it is the columns that are cut.
def nearest_neighbours(distances, k):
    d = distances.copy()
    np.fill_diagonal(d, np.inf)
    return np.argsort(d, axis=1)[:k]


# %% right reach_distances
def reach_distances(distances, neighbours):
    n, k = neighbours.shape
    radius = np.sort(distances, axis=1)[:, k]
    return [[max(distances[i, j], radius[j]) for j in neighbours[i]] for i in range(n)]


# %% wrong reach_distances
# This uses the k-distance of the point being scored. The circle belongs to the neighbour.
def reach_distances(distances, neighbours):
    plain = np.take_along_axis(distances, neighbours, axis=1)
    return np.maximum(plain, plain[:, -1:])


# %% wrong reach_distances
# These are the plain distances: none has been raised. Compare each with the neighbour's
# k-distance, which is the distance to the last of its neighbours.
def reach_distances(distances, neighbours):
    return np.take_along_axis(distances, neighbours, axis=1)


# %% wrong reach_distances
# This takes the smaller of the two numbers. A reach is never shorter than the plain distance.
def reach_distances(distances, neighbours):
    plain = np.take_along_axis(distances, neighbours, axis=1)
    return np.minimum(plain, plain[:, -1][neighbours])


# %% wrong reach_distances
# These are the neighbours' k-distances alone. From outside the circle, the plain distance counts.
def reach_distances(distances, neighbours):
    return np.take_along_axis(distances, neighbours, axis=1)[:, -1][neighbours]


# %% wrong reach_distances
# The shapes do not broadcast. There is one k-distance for each point, and you need one for each
# entry of `neighbours`.
def reach_distances(distances, neighbours):
    p = np.take_along_axis(distances, neighbours, axis=1)
    return np.maximum(p, p[:, -1])


# %% wrong reach_distances
# An array is being used where one whole number is needed. If you wrote `np.max(a, b)`, it took `b`
# for an axis: see hint 3.
def reach_distances(distances, neighbours):
    p = np.take_along_axis(distances, neighbours, axis=1)
    return np.max(p, p[:, -1][neighbours])


# %% wrong reach_distances
# The last column of `distances` holds the distances to the last point. A k-distance is the
# distance to a point's own last neighbour.
def reach_distances(distances, neighbours):
    p = np.take_along_axis(distances, neighbours, axis=1)
    return np.maximum(p, distances[:, -1][neighbours])


# %% wrong reach_distances
# The last column of `neighbours` holds indices, and they are being used as k-distances. Look up
# the distances to those points.
def reach_distances(distances, neighbours):
    p = np.take_along_axis(distances, neighbours, axis=1)
    return np.maximum(p, neighbours[:, -1][neighbours])


# %% wrong reach_distances
# The fractions are cut off. An array made like `neighbours` holds integers, and distances need
# floats.
def reach_distances(distances, neighbours):
    o = np.zeros_like(neighbours)
    for i, r in enumerate(neighbours):
        for c, j in enumerate(r):
            o[i, c] = max(distances[i, j], distances[j, neighbours[j][-1]])
    return o


# %% wrong reach_distances
# There is only one neighbour here, so there is no column 1. The k-distance is in the last column,
# whatever k is.
def reach_distances(distances, neighbours):
    p = np.take_along_axis(distances, neighbours, axis=1)
    return np.maximum(p, p[:, 1][neighbours])


# %% right local_density
def local_density(reach):
    return [len(row) / row.sum() for row in reach]


# %% wrong local_density
# This is the mean reach, which is large where points are sparse. Density goes the other way.
def local_density(reach):
    return reach.mean(axis=1)


# %% wrong local_density
# This divides 1 by each reach and then averages. Average the reaches first.
def local_density(reach):
    return (1 / reach).mean(axis=1)


# %% wrong local_density
# This divides 1 by the sum of the reaches. The formula uses their mean.
def local_density(reach):
    return 1 / reach.sum(axis=1)


# %% wrong local_density
# This averages down the columns, over different points. Each point's reaches are in one row.
def local_density(reach):
    return 1 / reach.mean(axis=0)


# %% wrong local_density
# This averages with n, the number of points. Each point has k reaches, one in each column.
def local_density(reach):
    return len(reach) / reach.sum(axis=1)


# %% right lof
def lof(X, k):
    from scipy.spatial.distance import cdist

    D = cdist(X, X)
    near = np.argsort(D)[:, 1 : k + 1]
    mean_reach = [
        np.mean([max(D[i, j], D[j, near[j, -1]]) for j in near[i]]) for i in range(len(X))
    ]
    return [np.mean([mean_reach[i] / mean_reach[j] for j in near[i]]) for i in range(len(X))]


# %% wrong lof
# The ratio is upside down, so outliers score below 1. The neighbours' density goes on top.
def lof(X, k):
    distances = pairwise_distances(X, X)
    neighbours = nearest_neighbours(distances, k)
    density = local_density(reach_distances(distances, neighbours))
    return density / density[neighbours].mean(axis=1)


# %% wrong lof
# The neighbours' densities are added up, which makes every factor k times too large.
def lof(X, k):
    distances = pairwise_distances(X, X)
    neighbours = nearest_neighbours(distances, k)
    density = local_density(reach_distances(distances, neighbours))
    return density[neighbours].sum(axis=1) / density


# %% wrong lof
# Every point is compared with one overall mean density. Each needs the mean of its own neighbours.
def lof(X, k):
    distances = pairwise_distances(X, X)
    neighbours = nearest_neighbours(distances, k)
    density = local_density(reach_distances(distances, neighbours))
    return density[neighbours].mean() / density


# %% wrong lof
# Every point is compared with the mean density of the whole table. Only its neighbours count.
def lof(X, k):
    distances = pairwise_distances(X, X)
    density = local_density(reach_distances(distances, nearest_neighbours(distances, k)))
    return density.mean() / density


# %% wrong lof
# The densities come from plain distances. They should come from reach distances.
def lof(X, k):
    distances = pairwise_distances(X, X)
    neighbours = nearest_neighbours(distances, k)
    density = local_density(np.take_along_axis(distances, neighbours, axis=1))
    return density[neighbours].mean(axis=1) / density


# %% wrong lof
# Each point is counted among its own neighbours.
def lof(X, k):
    distances = pairwise_distances(X, X)
    neighbours = np.argsort(distances, axis=1)[:, :k]
    density = local_density(reach_distances(distances, neighbours))
    return density[neighbours].mean(axis=1) / density


# %% wrong lof
# An array has no such axis. The densities are 1-D, so they need the simpler of the two look-ups.
def lof(X, k):
    D = pairwise_distances(X, X)
    N = nearest_neighbours(D, k)
    d = local_density(reach_distances(D, N))
    return np.take_along_axis(d, N, axis=1).mean(1) / d


# %% wrong lof
# A variable is used before it has a value. Has it been given the same name as one of your
# functions?
def lof(X, k):
    D = pairwise_distances(X, X)
    N = nearest_neighbours(D, k)
    local_density = local_density(reach_distances(D, N))  # noqa: F823
    return local_density[N].mean(1) / local_density


# %% right intruders
intruders = np.array([[x - 30, y + 30] for x in range(5) for y in range(4)])

# %% wrong intruders
# A lone point has all its neighbours in the cloud, where the density is far higher than its own.
intruders = [[20, 20]]

# %% wrong intruders
# These are copies of one point, whose reach distances would be 0. Spread them out a little.
intruders = [[20, 20]] * 13


# %% right clean
def clean(X, y, k):
    dropped = np.flatnonzero(LocalOutlierFactor(k).fit_predict(X) < 0)
    return np.delete(X, dropped, axis=0), np.delete(y, dropped)


# %% wrong clean
# The rows of `X` are right, but `y` is unfiltered, so its entries no longer line up with them.
def clean(X, y, k):
    return X[LocalOutlierFactor(n_neighbors=k).fit_predict(X) == 1], y


# %% wrong clean
# The verdicts are still used as positions, so this returns copies of row 1 and of the last row.
def clean(X, y, k):
    keep = LocalOutlierFactor(n_neighbors=k).fit_predict(X)
    return X[keep], y[keep]


# %% wrong clean
# Nothing is dropped. The verdicts are -1 and +1, never 0, and as booleans both are True.
def clean(X, y, k):
    keep = LocalOutlierFactor(n_neighbors=k).fit_predict(X).astype(bool)
    return X[keep], y[keep]


# %% wrong clean
# This keeps the outliers and drops the rest. A verdict of -1 marks an outlier.
def clean(X, y, k):
    keep = LocalOutlierFactor(n_neighbors=k).fit_predict(X) == -1
    return X[keep], y[keep]


# %% wrong clean
# `y` has the right length, but it has lost its last entry and not the outlier's. Drop the same
# rows from both.
def clean(X, y, k):
    keep = LocalOutlierFactor(n_neighbors=k).fit_predict(X) == 1
    return X[keep], y[: keep.sum()]


# %% wrong clean
# The rows of `X` are right, but `y` is still indexed with the verdicts, as positions.
def clean(X, y, k):
    keep = LocalOutlierFactor(n_neighbors=k).fit_predict(X)
    return X[keep == 1], y[keep]
