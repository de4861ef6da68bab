"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right distance
def distance(a, b):
    total = 0
    for left, right in zip(a, b):
        total += (left - right) ** 2
    return float(total**0.5)


# %% wrong distance
# This is the squared distance. One step of the formula is still to do.
def distance(a, b):
    return np.sum((a - b) ** 2)


# %% wrong distance
# This adds up the sizes of the gaps, as if walking round a city block. The root should be
# taken once, after the squares have been added.
def distance(a, b):
    return np.sum(np.sqrt((a - b) ** 2))


# %% wrong distance
# The gaps are added before they are squared, so a positive gap cancels a negative one.
def distance(a, b):
    return np.sqrt(np.sum(a - b) ** 2)


# %% wrong distance
# Only the first two features are used. A row can have any number of them.
def distance(a, b):
    return np.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


# %% wrong distance
# In Python `^` is not a power, and does not work on floats. A power is written `**`.
def distance(a, b):
    return np.sqrt(np.sum((a - b) ^ 2))


# %% wrong distance
# This is half the squared distance. `** 1 / 2` raises to the power 1 and then halves.
def distance(a, b):
    return np.sum((a - b) ** 2) ** 1 / 2


# %% wrong distance
# This subtracts the squares. Subtract first, and then square each gap.
def distance(a, b):
    return np.sqrt(np.sum(a**2 - b**2))


# %% right predicted
predicted = np.array([0, 6, 15, 30]) / 30

# %% wrong predicted
# These are the temperatures divided by the largest. The coldest has to be moved to 0 first.
predicted = [-0.5, -0.2, 0.25, 1]

# %% wrong predicted
# These run from -1 to 1. Negative data does not change where the new ruler starts.
predicted = [-1, -0.6, 0, 1]

# %% wrong predicted
# This divides by the maximum. The range runs from the minimum, which is below zero.
predicted = [0, 0.3, 0.75, 1.5]


# %% wrong predicted
# This takes the range to be 10. How many degrees is it from -10 up to 20?
predicted = [0, 0.6, 1.5, 3]


# %% wrong predicted
# The range is right, but the coldest has to be moved to 0 before you divide.
predicted = [-0.33, -0.13, 0.17, 0.67]


# %% right min_max
def min_max(X):
    scaled = np.zeros(X.shape)
    for j in range(X.shape[1]):
        column = X[:, j]
        if max(column) > min(column):
            scaled[:, j] = (column - min(column)) / (max(column) - min(column))
    return scaled.tolist()


# %% wrong min_max
# This scales each row, and features are columns. Check which axis you reduce.
def min_max(X):
    low = X.min(axis=1, keepdims=True)
    span = X.max(axis=1, keepdims=True) - low
    return (X - low) / np.where(span == 0, 1, span)


# %% wrong min_max
# This uses one minimum and maximum for the whole table. Each column needs its own.
def min_max(X):
    return (X - X.min()) / (X.max() - X.min())


# %% wrong min_max
# This divides by the maximum. Once the minimum is subtracted, the largest value is the range.
def min_max(X):
    return (X - X.min(axis=0)) / X.max(axis=0)


# %% wrong min_max
# A constant column has a range of 0, so this works out 0/0 there.
def min_max(X):
    return (X - X.min(axis=0)) / (X.max(axis=0) - X.min(axis=0))


# %% wrong min_max
# The results are stored in an array of integers, which cuts off their fractions. A copy of
# `X` has the same type as `X`.
def min_max(X):
    scaled = X.copy()
    span = np.ptp(X, axis=0)
    scaled[:] = (X - X.min(axis=0)) / np.where(span == 0, 1, span)
    return scaled


# %% wrong min_max
# `-=` changes the caller's array, so their raw data is lost. Build a new array instead.
def min_max(X):
    X -= X.min(axis=0)
    return X / np.where(X.max(axis=0) == 0, 1, X.max(axis=0))


# %% wrong min_max
# Python wanted one True or False and was given one for each column. `if` cannot choose column by
# column, but `np.where` can.
def min_max(X):
    low, span = X.min(axis=0), np.ptp(X, axis=0)
    return (X - low) / span if span != 0 else np.zeros(X.shape)


# %% wrong min_max
# One constant column turns the whole table into zeros. The other columns should still be scaled.
def min_max(X):
    low, span = X.min(axis=0), np.ptp(X, axis=0)
    return (X - low) / span if span.all() else np.zeros(X.shape)


# %% wrong min_max
# Only the minimum is divided by the range. Put the subtraction in brackets.
def min_max(X):
    low, span = X.min(axis=0), np.ptp(X, axis=0)
    return X - low / np.where(span == 0, 1, span)


# %% right to_range
def to_range(U, low, high):
    return (1 - U) * low + U * high


# %% wrong to_range
# This stretches by `high`. The stretch should be the length of the new range.
def to_range(U, low, high):
    return low + U * high


# %% wrong to_range
# The stretch is right, but the result still starts at 0.
def to_range(U, low, high):
    return U * (high - low)


# %% wrong to_range
# This slides the values the wrong way. In 2x' - 1, the -1 is `low` itself.
def to_range(U, low, high):
    return U * (high - low) - low


# %% wrong to_range
# This min-max scales `U` a second time, which moves values that do not reach 0 and 1.
def to_range(U, low, high):
    return low + (U - U.min()) / np.ptp(U) * (high - low)


# %% wrong to_range
# This goes the other way, from `low` and `high` to 0 and 1. `U` is already on the 0 to 1 ruler.
def to_range(U, low, high):
    return (U - low) / (high - low)


# %% wrong to_range
# This always slides down by 1, which suits only a range that starts at -1.
def to_range(U, low, high):
    return U * (high - low) - 1


# %% wrong to_range
# This slides before it stretches, so the slide is stretched too.
def to_range(U, low, high):
    return (U + low) * (high - low)


# %% right find_counterexample
def find_counterexample(scaler):
    rng = np.random.default_rng(7)
    for length in list(range(2, 31)) * 8:
        column = rng.normal(size=length)
        if not all(0 <= value <= 1 for value in scaler(column)):
            return list(column)


# %% wrong find_counterexample
# The search misses this scaler, which fails only by going below 0, and only on negative
# values. Do your columns hold negative values? Is one value below 0 enough to fail your test?
def find_counterexample(scaler):
    rng = np.random.default_rng(0)
    for _ in range(300):
        column = rng.random(rng.integers(2, 31))
        if scaler(column).min() < 0 or scaler(column).max() > 1:
            return column


# %% wrong find_counterexample
# The search misses a scaler that is right on sorted columns. Try them in any order.
def find_counterexample(scaler):
    for end in range(1, 300):
        column = np.linspace(-end, end, 20)
        if scaler(column).min() < 0 or scaler(column).max() > 1:
            return column


# %% wrong find_counterexample
# The search misses a scaler that is right on short columns. Try longer ones.
def find_counterexample(scaler):
    rng = np.random.default_rng(0)
    for _ in range(300):
        column = rng.normal(size=5)
        if scaler(column).min() < 0 or scaler(column).max() > 1:
            return column


# %% wrong find_counterexample
# The search misses this scaler, which fails only by going above 1, on columns with values of
# both signs. Do you test both bounds?
def find_counterexample(scaler):
    rng = np.random.default_rng(0)
    for _ in range(300):
        column = rng.normal(size=rng.integers(2, 31))
        if scaler(column).min() < 0:
            return column


# %% wrong find_counterexample
# `scaler` was given fewer than 100 different columns. Look for a `return None` or a new generator
# inside the loop, and check that it is `scaler` that you call.
def find_counterexample(scaler):
    rng = np.random.default_rng(0)
    for _ in range(300):
        column = rng.uniform(-100, 100, size=rng.integers(2, 31))
        if scaler(column).min() < 0 or scaler(column).max() > 1:
            return column
        return None


# %% wrong find_counterexample
# A list has no `.min()` or `.max()`. Make each column an array before you scale it.
def find_counterexample(scaler):
    column = [3.0, -1.0, 2.0]
    if min(scaler(column)) < 0 or max(scaler(column)) > 1:
        return column


# %% wrong find_counterexample
# A column of fewer than two values has no range, so the claim does not cover it.
def find_counterexample(scaler):
    rng = np.random.default_rng(0)
    for length in range(1, 31):
        column = rng.normal(size=length)
        if scaler(column).min() < 0 or scaler(column).max() > 1:
            return column


# %% right z_scores
def z_scores(X):
    deviations = X - np.mean(X, axis=0)
    sigma = np.sqrt(np.mean(deviations**2, axis=0))
    return np.where(sigma < 1e-12, 0, deviations / sigma)


# %% wrong z_scores
# This divides by the variance. The unit is its square root, the standard deviation.
def z_scores(X):
    return (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) == 0, 1, X.var(axis=0))


# %% wrong z_scores
# This standard deviation divides by n - 1. For scaling, divide by n.
def z_scores(X):
    return (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) == 0, 1, X.std(axis=0, ddof=1))


# %% wrong z_scores
# `std == 0` misses the column of 0.1s, whose standard deviation is rounding error.
def z_scores(X):
    sigma = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(sigma == 0, 1, sigma)


# %% wrong z_scores
# A constant column has a standard deviation of 0, so this works out 0/0 there.
def z_scores(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


# %% wrong z_scores
# This uses one mean and standard deviation for the whole table. Each column needs its own.
def z_scores(X):
    return (X - X.mean()) / X.std()


# %% wrong z_scores
# Python wanted one True or False and was given one for each column. `if` cannot choose column by
# column, but `np.where` can.
def z_scores(X):
    if X.max(axis=0) == X.min(axis=0):
        return np.zeros(X.shape)
    return (X - X.mean(axis=0)) / X.std(axis=0)


# %% wrong z_scores
# Each column has its own mean, but they all share one standard deviation. That needs an `axis`
# too.
def z_scores(X):
    return (X - X.mean(axis=0)) / X.std()


# %% wrong z_scores
# This divides by the range, as min-max does. The unit here is the standard deviation.
def z_scores(X):
    span = np.ptp(X, axis=0)
    return (X - X.mean(axis=0)) / np.where(span == 0, 1, span)


# %% wrong z_scores
# The column 0.00003, 0.00001 is not constant, only small. Your test for a constant column takes
# it for one.
def z_scores(X):
    sigma = X.std(axis=0)
    return np.where(sigma < 0.001, 0, (X - X.mean(axis=0)) / sigma)


# %% wrong z_scores
# A tiny number added to the standard deviation is not tiny beside the column 0.00003, 0.00001.
# Test for a constant column instead.
def z_scores(X):
    return (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-8)


# %% right wild
wild = -5e4

# %% wrong wild
# 300 is the standard deviation that you need. One value among five must lie further out than
# that to produce it.
wild = 300


# %% right wild
wild = 10**30


# %% right robust_scale
def robust_scale(X):
    width = np.quantile(X, 0.75, axis=0) - np.quantile(X, 0.25, axis=0)
    width[width == 0] = 1
    return (X - np.median(X, axis=0)) / width


# %% wrong robust_scale
# This subtracts the mean, which the outlier drags along with it.
def robust_scale(X):
    q1, q3 = np.percentile(X, [25, 75], axis=0)
    return (X - X.mean(axis=0)) / np.where(q3 == q1, 1, q3 - q1)


# %% wrong robust_scale
# `np.percentile` counts from 0 to 100, so 0.25 is almost the minimum.
def robust_scale(X):
    q1, q3 = np.percentile(X, [0.25, 0.75], axis=0)
    return (X - np.median(X, axis=0)) / np.where(q3 == q1, 1, q3 - q1)


# %% wrong robust_scale
# This subtracts the lower quartile, as min-max subtracts the minimum. The median goes to 0.
def robust_scale(X):
    q1, q3 = np.percentile(X, [25, 75], axis=0)
    return (X - q1) / np.where(q3 == q1, 1, q3 - q1)


# %% wrong robust_scale
# A column with an interquartile range of 0 is turned into zeros, which erases its outlier.
def robust_scale(X):
    q1, median, q3 = np.percentile(X, [25, 50, 75], axis=0)
    return np.where(q3 == q1, 0, (X - median) / (q3 - q1))


# %% wrong robust_scale
# `np.percentile` counts from 0 to 100, so 0.25 is almost the minimum.
def robust_scale(X):
    q1, median, q3 = np.percentile(X, [0.25, 0.5, 0.75], axis=0)
    return (X - median) / np.where(q3 == q1, 1, q3 - q1)


# %% wrong robust_scale
# The second column has an interquartile range of 0, and this divides by it.
def robust_scale(X):
    q1, median, q3 = np.percentile(X, [25, 50, 75], axis=0)
    return (X - median) / (q3 - q1)


# %% wrong robust_scale
# This uses one median and one pair of quartiles for the whole table. Each column needs its own.
def robust_scale(X):
    q1, median, q3 = np.percentile(X, [25, 50, 75])
    return (X - median) / np.where(q3 == q1, 1, q3 - q1)


# %% wrong robust_scale
# This subtracts the median of the whole table. Each column needs its own.
def robust_scale(X):
    q1, q3 = np.percentile(X, [25, 75], axis=0)
    return (X - np.median(X)) / np.where(q3 == q1, 1, q3 - q1)


# %% right scale_new
def scale_new(train, new):
    return (new - np.min(train, axis=0)) / np.ptp(train, axis=0)


# %% wrong scale_new
# This fits the ruler on the new rows. Both of its ends must come from the training data.
def scale_new(train, new):
    return (new - new.min(axis=0)) / np.ptp(new, axis=0)


# %% wrong scale_new
# This forces the results into 0 to 1, which hides that a value is beyond any seen in training.
def scale_new(train, new):
    return np.clip((new - train.min(axis=0)) / np.ptp(train, axis=0), 0, 1)


# %% wrong scale_new
# This scales the training rows. They supply the ruler, and the new rows are measured with it.
def scale_new(train, new):
    return (train - train.min(axis=0)) / np.ptp(train, axis=0)


# %% wrong scale_new
# This fits the ruler on the new rows. Both of its ends must come from the training data.
def scale_new(train, new):
    return min_max(new)


# %% wrong scale_new
# This uses one minimum and maximum for the whole training table. Each column needs its own.
def scale_new(train, new):
    return (new - train.min()) / np.ptp(train)


# %% wrong scale_new
# The top of the ruler still depends on the new rows.
def scale_new(train, new):
    low, high = train.min(axis=0), np.vstack([train, new]).max(axis=0)
    return (new - low) / (high - low)
