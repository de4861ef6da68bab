"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right total_ss
def total_ss(X):
    return len(X) * sum(np.var(column) for column in X.T)


# %% wrong total_ss
# This adds up the distances to the mean. A sum of squares adds up their squares.
def total_ss(X):
    return np.linalg.norm(X - X.mean(axis=0), axis=1).sum()


# %% wrong total_ss
# This is a variance, which is a mean of squares. T is their sum.
def total_ss(X):
    return X.var(axis=0).sum()


# %% wrong total_ss
# This subtracts one mean for the whole table. Each column has its own.
def total_ss(X):
    return np.sum((X - X.mean()) ** 2)


# %% wrong total_ss
# This measures from the origin. Measure from the mean of the rows.
def total_ss(X):
    return np.sum(X**2)


# %% wrong total_ss
# This adds the gaps first and squares afterwards, and gaps from a mean always add up to 0.
# Square each one before adding.
def total_ss(X):
    return np.sum(X - X.mean(axis=0)) ** 2


# %% wrong total_ss
# This subtracts the mean of each row. The overall mean is made of the mean of each column, so
# check the axis.
def total_ss(X):
    return np.sum((X - X.mean(axis=1)) ** 2)


# %% right within_ss
def within_ss(X, labels):
    total = 0.0
    for row, label in zip(X, labels):
        total += np.linalg.norm(row - X[labels == label].mean(axis=0)) ** 2
    return total


# %% wrong within_ss
# This adds up the clusters' variances. A variance has been divided by its cluster's size, and
# a sum of squares has not.
def within_ss(X, labels):
    return sum(X[labels == j].var(axis=0).sum() for j in np.unique(labels))


# %% wrong within_ss
# This adds up the distances to the centres without squaring them.
def within_ss(X, labels):
    clusters = [X[labels == j] for j in np.unique(labels)]
    return sum(np.linalg.norm(rows - rows.mean(axis=0), axis=1).sum() for rows in clusters)


# %% wrong within_ss
# This misses clusters whose labels are not 0 to c - 1. Loop over the labels that occur.
def within_ss(X, labels):
    return sum(total_ss(X[labels == j]) for j in range(len(np.unique(labels))))


# %% wrong within_ss
# Only the last cluster counts. Add each cluster's sum to a running total.
def within_ss(X, labels):
    for j in np.unique(labels):
        total = total_ss(X[labels == j])
    return total


# %% wrong within_ss
# Each cluster's mean is one number here. It needs a value for each feature, so give an axis.
def within_ss(X, labels):
    return sum(np.sum((X[labels == j] - X[labels == j].mean()) ** 2) for j in np.unique(labels))


# %% wrong within_ss
# Each cluster is counted once for every row that it holds. Loop over the different labels, and
# not over all `n` of them.
def within_ss(X, labels):
    return sum(total_ss(X[labels == j]) for j in labels)


# %% wrong within_ss
# Only the first cluster counts. Is `return` inside the loop?
def within_ss(X, labels):
    for j in np.unique(labels):
        return total_ss(X[labels == j])


# %% wrong within_ss
# This is T, the spread around the overall mean. Measure each row from the mean of its own
# cluster.
def within_ss(X, labels):
    return sum(np.sum((X[labels == j] - X.mean(axis=0)) ** 2) for j in np.unique(labels))


# %% right predicted
predicted = (36 + 16 + 4 + 16 + 64, 8 + 8, 3 * 16 + 2 * 36.0)

# %% wrong predicted
# T and W are right. In B, each cluster counts once for every row that it holds.
predicted = [136, 16, 52]

# %% wrong predicted
# W is right, but the overall mean is not halfway between the clusters' means. Average all five
# values.
predicted = [141, 16, 125]

# %% wrong predicted
# These add up plain distances. Square each one first.
predicted = [24, 8, 24]

# %% wrong predicted
# T and W are right. For B, measure from the same overall mean as for T, which is not halfway
# between the clusters' means.
predicted = [136, 16, 125]

# %% wrong predicted
# Check the order: total, then within, then between.
predicted = [136, 120, 16]


# %% right between_ss
def between_ss(X, labels):
    moved = np.array([X[labels == label].mean(axis=0) for label in labels])
    return float(np.sum((moved - X.mean(axis=0)) ** 2))


# %% wrong between_ss
# The cluster sizes are missing. Each cluster counts once for every row that it holds.
def between_ss(X, labels):
    means = np.array([X[labels == j].mean(axis=0) for j in np.unique(labels)])
    return np.sum((means - X.mean(axis=0)) ** 2)


# %% wrong between_ss
# This takes the overall mean to be the mean of the centres, which is right only for clusters
# of equal size. Take it from all the rows.
def between_ss(X, labels):
    names, sizes = np.unique(labels, return_counts=True)
    means = np.array([X[labels == j].mean(axis=0) for j in names])
    return sizes @ np.sum((means - means.mean(axis=0)) ** 2, axis=1)


# %% wrong between_ss
# The distances from the centres to the overall mean have not been squared.
def between_ss(X, labels):
    clusters = [X[labels == j] for j in np.unique(labels)]
    return sum(len(rows) * np.linalg.norm(rows.mean(axis=0) - X.mean(axis=0)) for rows in clusters)


# %% wrong between_ss
# This takes the mean of a cluster with no rows. The labels need not be 0 to c - 1, so loop
# over those that occur.
def between_ss(X, labels):
    clusters = [X[labels == j] for j in range(labels.max() + 1)]
    return sum(len(rows) * np.sum((rows.mean(axis=0) - X.mean(axis=0)) ** 2) for rows in clusters)


# %% wrong between_ss
# Every cluster is weighted by the number of rows in the whole table. `len` of a mask counts its
# False entries too.
def between_ss(X, labels):
    total = 0
    for j in np.unique(labels):
        rows = X[labels == j]
        total += len(labels == j) * np.sum((rows.mean(axis=0) - X.mean(axis=0)) ** 2)
    return total


# %% wrong between_ss
# Each cluster is weighted by its rows times its features, which is what `.size` counts. Weight
# it by its rows.
def between_ss(X, labels):
    total = 0
    for j in np.unique(labels):
        rows = X[labels == j]
        total += rows.size * np.sum((rows.mean(axis=0) - X.mean(axis=0)) ** 2)
    return total


# %% wrong between_ss
# The overall mean is one number here. It needs a value for each feature, so give an axis.
def between_ss(X, labels):
    total = 0
    for j in np.unique(labels):
        rows = X[labels == j]
        total += len(rows) * np.sum((rows.mean(axis=0) - X.mean()) ** 2)
    return total


# %% wrong between_ss
# Each mean is one number here. It needs a value for each feature, so give an axis.
def between_ss(X, labels):
    total = 0
    for j in np.unique(labels):
        rows = X[labels == j]
        total += len(rows) * np.sum((rows.mean() - X.mean()) ** 2)
    return total


# %% right r_squared
def r_squared(X, labels):
    within = sum(np.mean(labels == j) * X[labels == j].var(axis=0).sum() for j in set(labels))
    return 1 - within / X.var(axis=0).sum()


# %% wrong r_squared
# Averaging the variances works only for clusters of equal size. A larger cluster must count
# for more.
def r_squared(X, labels):
    within = np.mean([X[labels == j].var(axis=0).sum() for j in np.unique(labels)])
    return 1 - within / X.var(axis=0).sum()


# %% wrong r_squared
# The within part is now a sum of squares, but the total is still a variance.
def r_squared(X, labels):
    return 1 - within_ss(X, labels) / X.var(axis=0).sum()


# %% wrong r_squared
# The total is now a sum of squares, but the within part still adds up variances.
def r_squared(X, labels):
    return 1 - sum(X[labels == j].var(axis=0).sum() for j in np.unique(labels)) / total_ss(X)


# %% wrong r_squared
# This is the share left within the clusters. R-squared is the share that they explain.
def r_squared(X, labels):
    return within_ss(X, labels) / total_ss(X)


# %% right pseudo_f
def pseudo_f(X, labels):
    share, c = r_squared(X, labels), len(set(labels))
    return (share / (c - 1)) / ((1 - share) / (len(labels) - c))


# %% wrong pseudo_f
# The degrees of freedom have changed places. The spread between clusters is shared among the
# extra clusters, and the spread within them among the rows.
def pseudo_f(X, labels):
    n, c = len(X), len(np.unique(labels))
    return (between_ss(X, labels) / (n - c)) / (within_ss(X, labels) / (c - 1))


# %% wrong pseudo_f
# This uses the clusters' variances where the formula has sums of squares.
def pseudo_f(X, labels):
    n, c = len(X), len(np.unique(labels))
    within = sum(X[labels == j].var(axis=0).sum() for j in np.unique(labels))
    share = 1 - within / X.var(axis=0).sum()
    return (share / (c - 1)) / ((1 - share) / (n - c))


# %% wrong pseudo_f
# This takes c from the largest label. Count the different labels instead.
def pseudo_f(X, labels):
    n, c = len(X), labels.max() + 1
    return (between_ss(X, labels) / (c - 1)) / (within_ss(X, labels) / (n - c))


# %% wrong pseudo_f
# This is B / W, which never stops growing with c. Divide each by its degrees of freedom.
def pseudo_f(X, labels):
    return between_ss(X, labels) / within_ss(X, labels)


# %% wrong pseudo_f
# This divides by n - c where it should multiply. The bottom of the fraction needs brackets of
# its own.
def pseudo_f(X, labels):
    n, c = len(X), len(np.unique(labels))
    return between_ss(X, labels) / (c - 1) / within_ss(X, labels) / (n - c)


# %% wrong pseudo_f
# Python divides before it subtracts, so `c - 1` and `n - c` each need brackets.
def pseudo_f(X, labels):
    n, c = len(X), len(np.unique(labels))
    B, W = between_ss(X, labels), within_ss(X, labels)
    return (B / c - 1) / (W / n - c)


# %% wrong pseudo_f
# A result of 0 suggests that c equals n. `len(labels)` counts the rows, and c is the number of
# different labels.
def pseudo_f(X, labels):
    n, c = len(X), len(labels)
    B, W = between_ss(X, labels), within_ss(X, labels)
    return (B / (c - 1)) / (W / (n - c))


# %% wrong pseudo_f
# This takes n to be the number of entries in `X`. It is the number of rows.
def pseudo_f(X, labels):
    n, c = X.size, len(np.unique(labels))
    B, W = between_ss(X, labels), within_ss(X, labels)
    return (B / (c - 1)) / (W / (n - c))


# %% wrong pseudo_f
# Here c is the array of different labels. You need how many there are.
def pseudo_f(X, labels):
    n, c = len(X), np.unique(labels)
    B, W = between_ss(X, labels), within_ss(X, labels)
    return (B / (c - 1)) / (W / (n - c))


# %% right best_clustering
def best_clustering(X, candidates):
    best, highest = None, -1
    for labels in candidates:
        if len(set(labels)) not in (1, len(X)) and pseudo_f(X, labels) >= highest:
            best, highest = labels, pseudo_f(X, labels)
    return list(np.unique(best, return_inverse=True)[1] + 1)


# %% wrong best_clustering
# This keeps the candidate with the lowest score, or else the first. Unlike inertia, pseudo-F
# is better when it is higher.
def best_clustering(X, candidates):
    usable = [labels for labels in candidates if 1 < len(set(labels)) < len(X)]
    return min(usable, key=lambda labels: pseudo_f(X, labels))


# %% wrong best_clustering
# This keeps the candidate with the most clusters, as inertia or R-squared would. Compare them
# by pseudo-F.
def best_clustering(X, candidates):
    usable = [labels for labels in candidates if 1 < len(set(labels)) < len(X)]
    return min(usable, key=lambda labels: within_ss(X, labels))


# %% wrong best_clustering
# A candidate that should be skipped has won. Do not score it, and remember that skipping one
# shifts the positions of the scores after it.
def best_clustering(X, candidates):
    scores = [pseudo_f(X, labels) for labels in candidates if 1 < len(set(labels)) < len(X)]
    return candidates[np.argmax(scores)]


# %% wrong best_clustering
# This is the position of the best candidate. Return its labels.
def best_clustering(X, candidates):
    return np.argmax([pseudo_f(X, one) if 1 < len(set(one)) < len(X) else -1 for one in candidates])


# %% wrong best_clustering
# This is the highest score. Return the labels that earned it.
def best_clustering(X, candidates):
    return max(pseudo_f(X, one) for one in candidates if 1 < len(set(one)) < len(X))


# %% wrong best_clustering
# This returns the last usable candidate. When one is the best so far, remember its score as
# well as its labels.
def best_clustering(X, candidates):
    highest = 0
    for labels in candidates:
        if 1 < len(set(labels)) < len(X) and pseudo_f(X, labels) > highest:
            best = labels
    return best


# %% right silhouettes
def silhouettes(X, labels):
    D = np.linalg.norm(X[:, None] - X, axis=2)
    own = labels[:, None] == labels
    sizes = own.sum(axis=1)
    a = (D * own).sum(axis=1) / np.maximum(sizes - 1, 1)
    b = np.where(own, np.inf, D @ own / sizes).min(axis=1)
    return np.where(sizes == 1, 0, (b - a) / np.maximum(a, b)).tolist()


# %% wrong silhouettes
# The mean for a includes the row's distance of 0 to itself. Average over the other rows only.
def silhouettes(X, labels):
    values = []
    for row, label in zip(X, labels):
        D = np.linalg.norm(X - row, axis=1)
        a = D[labels == label].mean()
        b = min(D[labels == j].mean() for j in set(labels) - {label})
        values.append((b - a) / max(a, b) if a else 0)
    return values


# %% wrong silhouettes
# These come from squared distances. The silhouette uses the distances themselves.
def silhouettes(X, labels):
    values = []
    for row, label in zip(X, labels):
        D = np.sum((X - row) ** 2, axis=1)
        a = D[(labels == label) & (D > 0)].mean()
        b = min(D[labels == j].mean() for j in set(labels) - {label})
        values.append((b - a) / max(a, b) if a > 0 else 0)
    return values


# %% wrong silhouettes
# This pools all the other clusters to find b. Take a mean for each, and keep the smallest.
def silhouettes(X, labels):
    values = []
    for row, label in zip(X, labels):
        D = np.linalg.norm(X - row, axis=1)
        a, b = D[(labels == label) & (D > 0)].mean(), D[labels != label].mean()
        values.append((b - a) / max(a, b) if a > 0 else 0)
    return values


# %% wrong silhouettes
# Here b is the distance to the single nearest outsider. It should be the mean distance to a
# whole cluster.
def silhouettes(X, labels):
    values = []
    for row, label in zip(X, labels):
        D = np.linalg.norm(X - row, axis=1)
        a, b = D[(labels == label) & (D > 0)].mean(), D[labels != label].min()
        values.append((b - a) / max(a, b) if a > 0 else 0)
    return values


# %% wrong silhouettes
# This always divides by b, so a misplaced row can fall too far. Divide by the larger of a and b.
def silhouettes(X, labels):
    values = []
    for row, label in zip(X, labels):
        D = np.linalg.norm(X - row, axis=1)
        a = D[(labels == label) & (D > 0)].mean()
        b = min(D[labels == j].mean() for j in set(labels) - {label})
        values.append(1 - a / b if a > 0 else 0)
    return values


# %% wrong silhouettes
# A row that is alone in its cluster gets 0/0 for a. The exercise says what to give it instead.
def silhouettes(X, labels):
    values = []
    for row, label in zip(X, labels):
        D = np.linalg.norm(X - row, axis=1)
        a = D[labels == label].sum() / (np.sum(labels == label) - 1)
        b = min(D[labels == j].mean() for j in set(labels) - {label})
        values.append((b - a) / max(a, b))
    return values


# %% wrong silhouettes
# The row's own cluster is among those tried for b. Leave it out.
def silhouettes(X, labels):
    values = []
    for i, label in enumerate(labels):
        D, own = np.linalg.norm(X - X[i], axis=1), labels == label
        a = D[own].sum() / max(own.sum() - 1, 1)
        b = min(D[labels == j].mean() for j in np.unique(labels))
        values.append((b - a) / max(a, b) if own.sum() > 1 else 0)
    return values


# %% wrong silhouettes
# For b, this leaves out the cluster whose label is the row's position. Leave out the one with
# the row's label.
def silhouettes(X, labels):
    values = []
    for i, label in enumerate(labels):
        D, own = np.linalg.norm(X - X[i], axis=1), labels == label
        a = D[own].sum() / max(own.sum() - 1, 1)
        b = min(D[labels == j].mean() for j in np.unique(labels) if j != i)
        values.append((b - a) / max(a, b) if own.sum() > 1 else 0)
    return values


# %% wrong silhouettes
# For a, this divides by the number of other rows in the whole table. `len` of a mask counts its
# False entries too.
def silhouettes(X, labels):
    values = []
    for i, label in enumerate(labels):
        D, own = np.linalg.norm(X - X[i], axis=1), labels == label
        a = D[own].sum() / (len(own) - 1)
        b = min(D[labels == j].mean() for j in np.unique(labels) if j != label)
        values.append((b - a) / max(a, b) if own.sum() > 1 else 0)
    return values


# %% wrong silhouettes
# This is the mean silhouette. Return the value for each row.
def silhouettes(X, labels):
    values = []
    for i, label in enumerate(labels):
        D, own = np.linalg.norm(X - X[i], axis=1), labels == label
        a = D[own].sum() / max(own.sum() - 1, 1)
        b = min(D[labels == j].mean() for j in np.unique(labels) if j != label)
        values.append((b - a) / max(a, b) if own.sum() > 1 else 0)
    return np.mean(values)


# %% right invented
invented = [value // 17 + 1 for value in range(100)]

# %% wrong invented
# Two halves score about 300. Try cutting the values into more blocks.
invented = np.arange(100) // 50

# %% wrong invented
# These labels take turns, so every cluster stretches along the whole line. Keep neighbours
# together.
invented = np.arange(100) % 10

# %% wrong invented
# `/` keeps the fractions, so every value gets a label of its own. `//` rounds down.
invented = np.arange(100) / 10

# %% right verdicts
verdicts = np.array([5.0, 0.0, 3.0])

# %% right verdicts
# Worked out from the tables whose curves the lesson shows. They are simulated here, and not in
# the lesson or in lib, because the recipe gives the answer away.
noise = np.random.default_rng(0).normal(size=(3, 180, 6))
tables = [
    noise[0] + 9 * np.eye(6)[np.arange(180) % 5],
    noise[1] + np.linspace(0, 60, 180)[:, None],
    noise[2] + 4.5 * np.eye(6)[np.arange(180) % 3],
]
verdicts = []
for table in tables:
    options = clusterings(table, range(2, 9), restarts=10)
    highest = max(options, key=lambda c: calinski_harabasz_score(table, options[c]))
    verdicts.append(highest if highest < 8 else 0)

# %% wrong verdicts
# You have taken each curve's highest point. One of those is only where the search stopped.
verdicts = [5, 8, 3]

# %% wrong verdicts
# Low values do not rule out clusters, because heights cannot be compared between tables. Look
# at the shape of each curve.
verdicts = [5, 0, 0]

# %% wrong verdicts
# The table with the largest values is not the best clustered. Heights cannot be compared
# between tables, so look at the shape of each curve.
verdicts = [0, 8, 0]
