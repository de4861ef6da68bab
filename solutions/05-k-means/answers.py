"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right inertia
def inertia(X, labels, centres):
    return sum(np.linalg.norm(row - centres[label]) ** 2 for row, label in zip(X, labels))


# %% wrong inertia
# This adds up the distances themselves. Inertia adds up their squares.
def inertia(X, labels, centres):
    return np.linalg.norm(X - centres[labels], axis=1).sum()


# %% wrong inertia
# This is an average. Inertia is the total over all the rows.
def inertia(X, labels, centres):
    return np.mean(np.sum((X - centres[labels]) ** 2, axis=1))


# %% wrong inertia
# This measures each row against its nearest centre. Use the centre that its label names.
def inertia(X, labels, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=2).min(axis=1).sum()


# %% wrong inertia
# This measures every row against every centre. Each row counts once, with its own centre.
def inertia(X, labels, centres):
    return np.sum((X[:, None] - centres) ** 2)


# %% wrong inertia
# This works out the clusters' means and ignores `centres`, which may be somewhere else.
def inertia(X, labels, centres):
    return sum(np.sum((X[labels == j] - X[labels == j].mean(axis=0)) ** 2) for j in set(labels))


# %% wrong inertia
# This adds the gaps first and squares afterwards, so gaps of opposite sign cancel. Square each
# gap before adding.
def inertia(X, labels, centres):
    return np.sum(X - centres[labels]) ** 2


# %% wrong inertia
# This adds a row's gaps over the features and then squares. Square each gap before adding.
def inertia(X, labels, centres):
    return np.sum(np.sum(X - centres[labels], axis=1) ** 2)


# %% wrong inertia
# This is the square root of the inertia. The distances stay squared.
def inertia(X, labels, centres):
    return np.linalg.norm(X - centres[labels])


# %% right assign
def assign(X, centres):
    return [min(range(len(centres)), key=lambda j: np.linalg.norm(x - centres[j])) for x in X]


# %% wrong assign
# This finds the nearest row for each centre. You need the nearest centre for each row, so
# check the axis of `argmin`.
def assign(X, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=2).argmin(axis=0)


# %% wrong assign
# These are the smallest squared distances. A label is the position of the smallest.
def assign(X, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=2).min(axis=1)


# %% wrong assign
# This gives each row its furthest centre.
def assign(X, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=2).argmax(axis=1)


# %% wrong assign
# This adds up the sizes of the gaps, which is not the Euclidean distance. Square each gap
# before adding.
def assign(X, centres):
    return np.abs(X[:, None] - centres).sum(axis=2).argmin(axis=1)


# %% wrong assign
# A tie goes to the later centre here. Only a strictly nearer centre should replace the best
# so far.
def assign(X, centres):
    labels = []
    for row in X:
        best = np.inf
        for j, centre in enumerate(centres):
            if np.sum((row - centre) ** 2) <= best:
                best, label = np.sum((row - centre) ** 2), j
        labels.append(label)
    return np.array(labels)


# %% wrong assign
# This is one position in the whole table. Without an `axis`, `argmin` does not answer for each
# row.
def assign(X, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=2).argmin()


# %% wrong assign
# The gaps have not been squared, so a large negative gap counts as near.
def assign(X, centres):
    return np.sum(X[:, None] - centres, axis=2).argmin(axis=1)


# %% wrong assign
# This adds over the centres and then picks a feature. In shape `(n, c, d)`, which axis holds
# the features?
def assign(X, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=1).argmin(axis=1)


# %% right update
def update(X, labels, centres):
    rows = []
    for j, old in enumerate(centres):
        members = [row for row, label in zip(X, labels) if label == j]
        rows.append(sum(members) / len(members) if members else old)
    return rows


# %% wrong update
# The means are stored in an array of integers, which cuts off their fractions. A copy of
# `centres` has the same type as `centres`.
def update(X, labels, centres):
    moved = centres.copy()
    for j in np.unique(labels):
        moved[j] = X[labels == j].mean(axis=0)
    return moved


# %% wrong update
# This averages all of a cluster's numbers into one. Each feature needs its own mean, so give
# an axis.
def update(X, labels, centres):
    moved = centres.astype(float)
    for j in np.unique(labels):
        moved[j] = X[labels == j].mean()
    return moved


# %% wrong update
# An empty cluster gets the mean of no rows, which is NaN. It should keep its old centre.
def update(X, labels, centres):
    return np.array([X[labels == j].mean(axis=0) for j in range(len(centres))])


# %% wrong update
# Empty clusters are dropped, so later centres change their numbers. Return a row for every
# old centre.
def update(X, labels, centres):
    return np.array([X[labels == j].mean(axis=0) for j in np.unique(labels)])


# %% wrong update
# The centre of an empty cluster jumps to 0. It should stay where it was.
def update(X, labels, centres):
    moved = np.zeros(centres.shape)
    for j in np.unique(labels):
        moved[j] = X[labels == j].mean(axis=0)
    return moved


# %% wrong update
# This writes into the caller's array, so their old centres are lost. `moved = centres` gives
# the same array a second name, and does not copy it.
def update(X, labels, centres):
    moved = centres
    for j in np.unique(labels):
        moved[j] = X[labels == j].mean(axis=0)
    return moved


# %% wrong update
# These are the sums of each cluster's rows. A centre is their mean.
def update(X, labels, centres):
    moved = centres.astype(float)
    for j in np.unique(labels):
        moved[j] = X[labels == j].sum(axis=0)
    return moved


# %% wrong update
# This divides by the number of rows in the whole table. Divide by the number in the cluster.
# `len` of a mask counts its False entries too.
def update(X, labels, centres):
    moved = centres.astype(float)
    for j in np.unique(labels):
        moved[j] = X[labels == j].sum(axis=0) / len(labels == j)
    return moved


# %% right predicted
predicted = (12 / 4, 30 / 2)

# %% wrong predicted
# These are the centres after one update. Assign again: some values now have a nearer centre.
predicted = [0, 8.4]

# %% wrong predicted
# These are the centres after two updates. Find the new border, and assign once more.
predicted = [2, 12]

# %% wrong predicted
# Check the order: the smaller centre comes first.
predicted = [15, 3]


# %% right lloyd
def lloyd(X, centres):
    while True:
        moved = update(X, assign(X, centres), centres)
        if np.allclose(moved, centres):
            return list(len(centres) - 1 - assign(X, moved))
        centres = moved


# %% wrong lloyd
# These labels are stale: they belong to the starting centres. In the loop, keep both what
# `update` returns and the new labels, and make sure that it does not end in its first round.
def lloyd(X, centres):
    labels = assign(X, centres)
    for _ in range(100):
        centres = update(X, labels, centres)
    return labels


# %% wrong lloyd
# This stops after one update. Is `return` inside the loop, or is the stopping test true too
# soon? After `old = centres`, writing into `centres` changes `old` too, so they always match.
def lloyd(X, centres):
    centres = centres.astype(float)
    for _ in range(100):
        old = centres
        centres[:] = update(X, assign(X, centres), centres)
        if np.array_equal(old, centres):
            break
    return assign(X, centres)


# %% wrong lloyd
# This gives up after about ten rounds, while labels are still changing. Go on until none does.
def lloyd(X, centres):
    for _ in range(10):
        centres = update(X, assign(X, centres), centres)
    return assign(X, centres)


# %% wrong lloyd
# These are the final centres. The exercise asks for the label of each row.
def lloyd(X, centres):
    for _ in range(100):
        centres = update(X, assign(X, centres), centres)
    return centres


# %% wrong lloyd
# Comparing two arrays with `==` or `!=` gives an answer for each element, and `if` or `while`
# needs a single one. Use `np.array_equal`.
def lloyd(X, centres):
    labels = assign(X, centres)
    for _ in range(100):
        centres = update(X, labels, centres)
        if assign(X, centres) == labels:
            return labels
        labels = assign(X, centres)


# %% wrong lloyd
# This stops before any update when every row starts in cluster 0. Do the old labels begin as
# zeros, which a real assign step can match?
def lloyd(X, centres):
    old = np.zeros(len(X), dtype=int)
    for _ in range(100):
        labels = assign(X, centres)
        if np.array_equal(labels, old):
            break
        centres, old = update(X, labels, centres), labels
    return labels


# %% right bad_start
bad_start = corners[:2]

# %% wrong bad_start
# With one centre at each end, the first assign step already finds the left and right pairs.
bad_start = [[0, 0], [4, 1]]

# %% wrong bad_start
# Two centres in the same place tie for every point, so the second cluster is empty.
bad_start = [[2, 0.5], [2, 0.5]]


# %% right best_run
def best_run(X, starts):
    def spread(labels):
        return sum(X[labels == j].var(axis=0).sum() * np.sum(labels == j) for j in set(labels))

    return (min((lloyd(X, start) for start in starts), key=spread) + 1).tolist()


# %% wrong best_run
# This returns the last run. When a run is the best so far, remember both its labels and its
# inertia, and return the remembered labels.
def best_run(X, starts):
    lowest = np.inf
    for start in starts:
        labels = lloyd(X, start)
        if inertia(X, labels, update(X, labels, start)) < lowest:
            best = labels
    return best


# %% wrong best_run
# This scores each run with its starting centres. A poor start can end well, so use the
# centres at which the run finished.
def best_run(X, starts):
    scores = [inertia(X, lloyd(X, start), start) for start in starts]
    return lloyd(X, starts[np.argmin(scores)])


# %% wrong best_run
# This keeps the run with the highest inertia. Lower is better.
def best_run(X, starts):
    runs = [lloyd(X, start) for start in starts]
    return max(runs, key=lambda labels: inertia(X, labels, update(X, labels, starts[0])))


# %% wrong best_run
# This returns the first run. Is `return` inside the loop, or can no later run ever beat it?
def best_run(X, starts):
    for start in starts:
        return lloyd(X, start)


# %% wrong best_run
# This is the position of the best run. Return its labels.
def best_run(X, starts):
    runs = [lloyd(X, start) for start in starts]
    scores = [inertia(X, run, update(X, run, starts[0])) for run in runs]
    return np.argmin(scores)


# %% wrong best_run
# This is the lowest inertia. Return the labels of the run that reached it.
def best_run(X, starts):
    runs = [lloyd(X, start) for start in starts]
    scores = [inertia(X, run, update(X, run, starts[0])) for run in runs]
    return min(scores)


# %% wrong best_run
# These are the best run's starting centres. Return the labels at which it finished.
def best_run(X, starts):
    runs = [lloyd(X, start) for start in starts]
    scores = [inertia(X, run, update(X, run, starts[0])) for run in runs]
    return starts[np.argmin(scores)]


# %% right chances
def chances(X, centres):
    tickets = [min(np.linalg.norm(row - centre) for centre in centres) ** 2 for row in X]
    return [one / sum(tickets) for one in tickets]


# %% wrong chances
# These chances follow the distances. In k-means++ they follow the squared distances.
def chances(X, centres):
    nearest = np.linalg.norm(X[:, None] - centres, axis=2).min(axis=1)
    return nearest / nearest.sum()


# %% wrong chances
# These are the squared distances. Chances have to add up to 1.
def chances(X, centres):
    return np.sum((X[:, None] - centres) ** 2, axis=2).min(axis=1)


# %% wrong chances
# This uses only the newest centre. Each row is measured to the nearest of all the centres.
def chances(X, centres):
    squared = np.sum((X - centres[-1]) ** 2, axis=1)
    return squared / squared.sum()


# %% wrong chances
# This combines a row's squared distances to all the centres. Only the nearest one counts.
def chances(X, centres):
    squared = np.sum((X[:, None] - centres) ** 2, axis=(1, 2))
    return squared / squared.sum()


# %% wrong chances
# The distances have been squared twice. A sum of squared gaps is already a squared distance.
def chances(X, centres):
    nearest = np.sum((X[:, None] - centres) ** 2, axis=2).min(axis=1) ** 2
    return nearest / nearest.sum()


# %% wrong chances
# This uses the position of each row's nearest centre. You need the squared distance to it.
def chances(X, centres):
    nearest = np.sum((X[:, None] - centres) ** 2, axis=2).argmin(axis=1)
    return nearest / nearest.sum()


# %% wrong chances
# This gives a value for each centre. You need one for each row, so check the axis of the
# minimum.
def chances(X, centres):
    nearest = np.sum((X[:, None] - centres) ** 2, axis=2).min(axis=0)
    return nearest / nearest.sum()


# %% wrong chances
# This makes the largest chance 1. It is their total that must be 1.
def chances(X, centres):
    nearest = np.sum((X[:, None] - centres) ** 2, axis=2).min(axis=1)
    return nearest / nearest.max()


# %% right plus_plus
def plus_plus(X, c, rng):
    centres = [rng.permutation(X)[0]]
    for _ in range(c - 1):
        running_total = np.cumsum(chances(X, np.array(centres)))
        centres.insert(0, X[np.searchsorted(running_total, 1 - rng.random())])
    return centres


# %% right plus_plus
def plus_plus(X, c, rng):
    centres = rng.choice(X, size=1)
    while len(centres) < c:
        centres = np.vstack([centres, X[rng.multinomial(1, chances(X, centres)).argmax()]])
    return centres


# %% wrong plus_plus
# These are row numbers. Return the rows of `X` that they point to.
def plus_plus(X, c, rng):
    chosen = [rng.integers(len(X))]
    while len(chosen) < c:
        chosen.append(rng.choice(len(X), p=chances(X, X[chosen])))
    return chosen


# %% wrong plus_plus
# There is one centre too many. The first, drawn before the loop, counts as one of the `c`.
def plus_plus(X, c, rng):
    chosen = [rng.integers(len(X))]
    for _ in range(c):
        chosen.append(rng.choice(len(X), p=chances(X, X[chosen])))
    return X[chosen]


# %% wrong plus_plus
# Some row is never the first centre. Draw it from all the rows, using the `rng` that you are
# given: a new generator with a fixed seed repeats itself on every call.
def plus_plus(X, c, rng):
    chosen = [0]
    while len(chosen) < c:
        chosen.append(rng.choice(len(X), p=chances(X, X[chosen])))
    return X[chosen]


# %% wrong plus_plus
# The same point is sometimes drawn twice. Before every draw, work out the chances again from
# all the centres so far, and pass them as `p`.
def plus_plus(X, c, rng):
    chosen = [rng.integers(len(X))]
    p = chances(X, X[chosen])
    while len(chosen) < c:
        chosen.append(rng.choice(len(X), p=p))
    return X[chosen]


# %% wrong plus_plus
# The furthest row wins nearly every time. Draw at random with the chances, instead of taking
# the largest.
def plus_plus(X, c, rng):
    chosen = [rng.integers(len(X))]
    while len(chosen) < c:
        chosen.append(np.argmax(chances(X, X[chosen])))
    return X[chosen]


# %% wrong plus_plus
# Far rows win too rarely. A row's chance should follow the square of its distance.
def plus_plus(X, c, rng):
    chosen = [rng.integers(len(X))]
    while len(chosen) < c:
        gaps = np.linalg.norm(X[:, None] - X[chosen], axis=2).min(axis=1)
        chosen.append(rng.choice(len(X), p=gaps / gaps.sum()))
    return X[chosen]


# %% right adjusted_rand
def adjusted_rand(a, b):
    pairs = [(a[i] == a[j], b[i] == b[j]) for i in range(len(a)) for j in range(i)]
    P, Q = np.sum(pairs, axis=0)
    E = P * Q / len(pairs)
    return (sum(map(all, pairs)) - E) / ((P + Q) / 2 - E)


# %% wrong adjusted_rand
# `N` is right now, but `P`, `Q` and `S` still count the same things that `N` did.
def adjusted_rand(a, b):
    same_a, same_b = a[:, None] == a, b[:, None] == b
    P, Q, S = same_a.sum() / 2, same_b.sum() / 2, (same_a & same_b).sum() / 2
    E = P * Q / (len(a) * (len(a) - 1) / 2)
    return (S - E) / ((P + Q) / 2 - E)


# %% wrong adjusted_rand
# `P`, `Q` and `S` are right now, but `N` is not. Six birds make 15 pairs.
def adjusted_rand(a, b):
    same_a, same_b = np.triu(a[:, None] == a, 1), np.triu(b[:, None] == b, 1)
    P, Q, S = same_a.sum(), same_b.sum(), (same_a & same_b).sum()
    E = P * Q / (len(a) ** 2 / 2)
    return (S - E) / ((P + Q) / 2 - E)


# %% wrong adjusted_rand
# `P`, `Q` and `N` are right now, but `S` is still too large. It needs the same correction.
def adjusted_rand(a, b):
    n, same_a, same_b = len(a), a[:, None] == a, b[:, None] == b
    P, Q, S = (same_a.sum() - n) / 2, (same_b.sum() - n) / 2, (same_a & same_b).sum() / 2
    E = P * Q / (n * (n - 1) / 2)
    return (S - E) / ((P + Q) / 2 - E)


# %% wrong adjusted_rand
# This takes too much from `P`, `Q` and `S`. The entries that you are removing have been halved
# along with the rest.
def adjusted_rand(a, b):
    n, same_a, same_b = len(a), a[:, None] == a, b[:, None] == b
    P, Q, S = [same.sum() / 2 - n for same in (same_a, same_b, same_a & same_b)]
    E = P * Q / (n * (n - 1) / 2)
    return (S - E) / ((P + Q) / 2 - E)


# %% wrong adjusted_rand
# One triangle of each table holds every pair once, but yours still has entries that are not
# pairs of different birds.
def adjusted_rand(a, b):
    n, same_a, same_b = len(a), a[:, None] == a, b[:, None] == b
    P, Q, S = [np.triu(same).sum() for same in (same_a, same_b, same_a & same_b)]
    E = P * Q / (n * (n - 1) / 2)
    return (S - E) / ((P + Q) / 2 - E)
