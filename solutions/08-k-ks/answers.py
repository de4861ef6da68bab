"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right plain_k_ks
def plain_k_ks(X_train, X_new, c, k):
    clusters = KMeans(c, n_init=5, random_state=3).fit(X_train)
    voters = KNeighborsClassifier(k)
    voters.fit(X_train, clusters.labels_ + 1)
    return list(voters.predict(X_new))


# %% wrong plain_k_ks
# These are the training rows' clusters. They are the labels for KNN, which then sorts the new
# rows.
def plain_k_ks(X_train, X_new, c, k):
    labels = KMeans(c, n_init=10, random_state=0).fit_predict(X_train)
    return labels


# %% wrong plain_k_ks
# This clusters the new rows among themselves. They should join the training rows' clusters.
def plain_k_ks(X_train, X_new, c, k):
    return KMeans(c, n_init=10, random_state=0).fit_predict(X_new)


# %% wrong plain_k_ks
# Each new row goes to the nearest centre or the single nearest row, whatever `k` is. Its k
# nearest training rows should vote.
def plain_k_ks(X_train, X_new, c, k):
    return KMeans(c, n_init=10, random_state=0).fit(X_train).predict(X_new)


# %% wrong plain_k_ks
# The two numbers have changed places: `c` counts clusters and `k` counts neighbours.
def plain_k_ks(X_train, X_new, c, k):
    labels = KMeans(k, n_init=10, random_state=0).fit_predict(X_train)
    return KNeighborsClassifier(c).fit(X_train, labels).predict(X_new)


# %% wrong plain_k_ks
# More neighbours are voting than `k` asks for. Is the classifier given `k`? It uses 5 unless it
# is told.
def plain_k_ks(X_train, X_new, c, k):
    labels = KMeans(c, n_init=10, random_state=0).fit_predict(X_train)
    return KNeighborsClassifier().fit(X_train, labels).predict(X_new)


# %% wrong plain_k_ks
# There is one answer for each training row. Which table should the classifier predict?
def plain_k_ks(X_train, X_new, c, k):
    labels = KMeans(c, n_init=10, random_state=0).fit_predict(X_train)
    return KNeighborsClassifier(k).fit(X_train, labels).predict(X_train)


# %% wrong plain_k_ks
# The classifier may have been given the K-means model in place of its labels. `fit` returns the
# model, and `fit_predict` the labels.
def plain_k_ks(X_train, X_new, c, k):
    labels = KMeans(c, n_init=10, random_state=0).fit(X_train)
    return KNeighborsClassifier(k).fit(X_train, labels).predict(X_new)


# %% right named_accuracy
def named_accuracy(y_true, groups):
    counts = np.zeros((max(groups) + 1, max(y_true) + 1))
    for group, label in zip(groups, y_true):
        counts[group, label] += 1
    return counts.max(axis=1).sum() / counts.sum()


# %% wrong named_accuracy
# This compares group numbers with class numbers. A group's number is arbitrary: name it first.
def named_accuracy(y_true, groups):
    return np.mean(y_true == groups)


# %% wrong named_accuracy
# This finds each class's commonest group, so one group holding everything would score 1. Find
# each group's commonest class.
def named_accuracy(y_true, groups):
    return sum(np.bincount(groups[y_true == s]).max() for s in np.unique(y_true)) / len(groups)


# %% wrong named_accuracy
# This averages the groups' own accuracies, so a small group counts as much as a large one.
# Every row should count once.
def named_accuracy(y_true, groups):
    members = [y_true[groups == group] for group in np.unique(groups)]
    return np.mean([np.bincount(classes).max() / len(classes) for classes in members])


# %% wrong named_accuracy
# This is the number of rows that are right. An accuracy is a fraction of all the rows.
def named_accuracy(y_true, groups):
    return sum(np.bincount(y_true[groups == group]).max() for group in np.unique(groups))


# %% wrong named_accuracy
# The code meets a group with no members. Group numbers can have gaps, so loop over those that
# occur.
def named_accuracy(y_true, groups):
    right = sum(np.bincount(y_true[groups == group]).max() for group in range(groups.max() + 1))
    return right / len(y_true)


# %% wrong named_accuracy
# This adds up the groups' names. What counts is how many members have that class.
def named_accuracy(y_true, groups):
    names = [np.bincount(y_true[groups == group]).argmax() for group in np.unique(groups)]
    return sum(names) / len(y_true)


# %% wrong named_accuracy
# This divides by the number of groups. An accuracy is a fraction of the rows.
def named_accuracy(y_true, groups):
    return np.mean([np.bincount(y_true[groups == group]).max() for group in np.unique(groups)])


# %% wrong named_accuracy
# Only the last group is counted. Does the loop add to the total, or replace it?
def named_accuracy(y_true, groups):
    for group in np.unique(groups):
        right = np.bincount(y_true[groups == group]).max()
    return right / len(y_true)


# %% right inliers
def inliers(X, n_neighbors):
    lof = LocalOutlierFactor(n_neighbors).fit((X - X.mean(axis=0)) / X.std(axis=0))
    return [bool(-score <= 1.5) for score in lof.negative_outlier_factor_]


# %% wrong inliers
# These are LOF's -1 and +1. Used as an index they would pick the last row and row 1, again and
# again. Turn them into True and False.
def inliers(X, n_neighbors):
    return LocalOutlierFactor(n_neighbors).fit_predict(StandardScaler().fit_transform(X))


# %% wrong inliers
# Every row is kept. As booleans, both -1 and +1 are True, so use a comparison. Check too that
# LOF is given `n_neighbors`.
def inliers(X, n_neighbors):
    Z = StandardScaler().fit_transform(X)
    return LocalOutlierFactor(n_neighbors).fit_predict(Z).astype(bool)


# %% wrong inliers
# This marks the outliers. The mask should be True for the rows to keep.
def inliers(X, n_neighbors):
    return LocalOutlierFactor(n_neighbors).fit_predict(StandardScaler().fit_transform(X)) == -1


# %% wrong inliers
# LOF is measuring in raw units, so it misses an error in the column with the smaller numbers.
def inliers(X, n_neighbors):
    return LocalOutlierFactor(n_neighbors).fit_predict(X) == 1


# %% wrong inliers
# These are the kept rows themselves. Return the mask that selects them.
def inliers(X, n_neighbors):
    return X[LocalOutlierFactor(n_neighbors).fit_predict(StandardScaler().fit_transform(X)) == 1]


# %% right gaps
gaps = (9 / 45, 9 / 5, 1 / 2)

# %% wrong gaps
# The two rulers have changed places. A larger standard deviation makes the same gap smaller.
gaps = [1.8, 0.2, 0.5]

# %% wrong gaps
# These divide the standard deviation by the gap. A z-score counts how many standard deviations
# fit into the gap.
gaps = [5, 0.6, 2]

# %% wrong gaps
# These are the gaps in millimetres. Measure each in its own feature's standard deviations.
gaps = [9, 9, 1]


# %% right prepare
def prepare(X_train, X_new, n_neighbors):
    first = StandardScaler().fit(X_train)
    Z = first.transform(X_train)[inliers(X_train, n_neighbors)]
    second = StandardScaler().fit(Z)
    return [second.transform(Z), second.transform(first.transform(X_new))]


# %% wrong prepare
# The training rows have a new ruler, but the new rows are still on the stretched one.
def prepare(X_train, X_new, n_neighbors):
    kept = X_train[inliers(X_train, n_neighbors)]
    return StandardScaler().fit_transform(kept), StandardScaler().fit(X_train).transform(X_new)


# %% wrong prepare
# The new rows get a ruler of their own. They must be measured with the training rows' ruler.
def prepare(X_train, X_new, n_neighbors):
    scaler = StandardScaler()
    return scaler.fit_transform(X_train[inliers(X_train, n_neighbors)]), scaler.fit_transform(X_new)


# %% wrong prepare
# The ruler is right, but the outliers are back in the training table that is returned.
def prepare(X_train, X_new, n_neighbors):
    scaler = StandardScaler().fit(X_train[inliers(X_train, n_neighbors)])
    return scaler.transform(X_train), scaler.transform(X_new)


# %% wrong prepare
# The second scaler was fitted on z-scores, and is then given new rows in raw units. Fit it on
# the kept rows in raw units.
def prepare(X_train, X_new, n_neighbors):
    Z = StandardScaler().fit_transform(X_train)[inliers(X_train, n_neighbors)]
    scaler = StandardScaler().fit(Z)
    return scaler.transform(Z), scaler.transform(X_new)


# %% right choose_c
def choose_c(Z, cs):
    def pseudo_f(c):
        within = KMeans(c, n_init=4, random_state=1).fit(Z).inertia_
        between = np.sum((Z - Z.mean(axis=0)) ** 2) - within
        return (between / (c - 1)) / (within / (len(Z) - c))

    return max(cs, key=pseudo_f)


# %% wrong choose_c
# This is the first candidate, and the one with the lowest inertia. Does each candidate get a
# clustering of its own, and is that scored by pseudo-F?
def choose_c(Z, cs):
    return min(cs, key=lambda c: KMeans(c, n_init=10, random_state=0).fit(Z).inertia_)


# %% wrong choose_c
# This is the last candidate, and the one with the lowest pseudo-F. Higher is better. If a loop
# keeps the best so far, does it update the best score too?
def choose_c(Z, cs):
    found = [KMeans(c, n_init=10, random_state=0).fit_predict(Z) for c in cs]
    return cs[np.argmin([calinski_harabasz_score(Z, labels) for labels in found])]


# %% wrong choose_c
# This is the winner's position in `cs`. Return the candidate at that position.
def choose_c(Z, cs):
    found = [KMeans(c, n_init=10, random_state=0).fit_predict(Z) for c in cs]
    return np.argmax([calinski_harabasz_score(Z, labels) for labels in found])


# %% wrong choose_c
# This is the best pseudo-F. Return the number of clusters that earned it.
def choose_c(Z, cs):
    found = [KMeans(c, n_init=10, random_state=0).fit_predict(Z) for c in cs]
    return max(calinski_harabasz_score(Z, labels) for labels in found)


# %% wrong choose_c
# This is not one of the candidates. They need not start at 2 or be in order, so look the winner
# up in `cs`.
def choose_c(Z, cs):
    found = [KMeans(c, n_init=10, random_state=0).fit_predict(Z) for c in cs]
    return np.argmax([calinski_harabasz_score(Z, labels) for labels in found]) + 2


# %% right choose_k
def choose_k(Z, labels, ks):
    rest = [row for row in range(len(Z)) if (row + 1) % 4]
    models = {k: KNeighborsClassifier(k).fit(Z[rest], labels[rest]) for k in ks}
    return max(ks, key=lambda k: models[k].score(Z[3::4], labels[3::4]))


# %% wrong choose_k
# The wrong rows seem to be scored. Check that the held-out rows are 3, 7, 11 and so on, and that
# the score comes from those alone.
def choose_k(Z, labels, ks):
    return max(ks, key=lambda k: KNeighborsClassifier(k).fit(Z, labels).score(Z, labels))


# %% wrong choose_k
# This is the winner's position in `ks`. Return the candidate at that position.
def choose_k(Z, labels, ks):
    held = np.arange(len(Z)) % 4 == 3
    models = [KNeighborsClassifier(k).fit(Z[~held], labels[~held]) for k in ks]
    return np.argmax([model.score(Z[held], labels[held]) for model in models])


# %% wrong choose_k
# A tie should go to the candidate listed first. A later one must do better to replace it.
def choose_k(Z, labels, ks):
    held = np.arange(len(Z)) % 4 == 3
    best_score = 0
    for k in ks:
        score = KNeighborsClassifier(k).fit(Z[~held], labels[~held]).score(Z[held], labels[held])
        if score >= best_score:
            best_k, best_score = k, score
    return best_k


# %% wrong choose_k
# There are too few rows to find that many neighbours. Is the classifier fitted on the held-out
# quarter, instead of on the rest?
def choose_k(Z, labels, ks):
    held = np.arange(len(Z)) % 4 == 3
    models = [KNeighborsClassifier(k).fit(Z[held], labels[held]) for k in ks]
    return ks[np.argmax([np.mean(model.predict(Z[~held]) == labels[~held]) for model in models])]


# %% wrong choose_k
# The first candidate wins, as it would if they all scored the same. Is each classifier given its
# own k? Are the held-out rows 3, 7, 11 and so on, and left out of the fit?
def choose_k(Z, labels, ks):
    return max(
        ks, key=lambda k: KNeighborsClassifier(k).fit(Z, labels).score(Z[3::4], labels[3::4])
    )


# %% wrong choose_k
# A tie is going to the largest candidate. It should go to the one listed first.
def choose_k(Z, labels, ks):
    held = np.arange(len(Z)) % 4 == 3
    models = {k: KNeighborsClassifier(k).fit(Z[~held], labels[~held]) for k in ks}
    return max((models[k].score(Z[held], labels[held]), k) for k in ks)[1]


# %% right k_ks
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    Z, Z_new = prepare(X_train, X_new, n_neighbors)
    c = choose_c(Z, cs)
    return list(plain_k_ks(Z, Z_new, c, choose_k(Z, plain_k_ks(Z, Z, c, 1), ks)))


# %% wrong k_ks
# Every new row lands in one cluster. That happens when the classifier learns from z-scores and
# is then given new rows in raw units.
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    Z, Z_new = prepare(X_train, X_new, n_neighbors)
    labels = KMeans(choose_c(Z, cs), n_init=10, random_state=0).fit_predict(Z)
    return KNeighborsClassifier(choose_k(Z, labels, ks)).fit(Z, labels).predict(X_new)


# %% wrong k_ks
# Two real groups are merged. Check that K-means gets the prepared rows, or the slip will steal a
# cluster, and that it uses the chosen c.
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    Z, Z_new = prepare(X_train, X_new, n_neighbors)
    c = choose_c(Z, cs)
    labels = KMeans(c, n_init=10, random_state=0).fit_predict(Z)
    return plain_k_ks(X_train, X_new, c, choose_k(Z, labels, ks))


# %% wrong k_ks
# The labels belong to the cleaned rows, and are paired with the uncleaned table, which is longer.
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    Z, Z_new = prepare(X_train, X_new, n_neighbors)
    labels = KMeans(choose_c(Z, cs), n_init=10, random_state=0).fit_predict(Z)
    return KNeighborsClassifier(choose_k(Z, labels, ks)).fit(X_train, labels).predict(X_new)


# %% wrong k_ks
# The final vote is not among the k neighbours that `choose_k` picks. The argument `n_neighbors`
# is for LOF alone.
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    Z, Z_new = prepare(X_train, X_new, n_neighbors)
    labels = KMeans(choose_c(Z, cs), n_init=10, random_state=0).fit_predict(Z)
    return KNeighborsClassifier(n_neighbors=n_neighbors).fit(Z, labels).predict(Z_new)


# %% wrong k_ks
# A single number is being indexed. `choose_k` needs each row's cluster, and `choose_c` gives only
# how many clusters there are.
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    Z, Z_new = prepare(X_train, X_new, n_neighbors)
    c = choose_c(Z, cs)
    return plain_k_ks(Z, Z_new, c, choose_k(Z, c, ks))


# %% wrong k_ks
# Bill length hardly counts, as happens on a ruler stretched by the slip. Which of your functions
# refits it?
def k_ks(X_train, X_new, cs, ks, n_neighbors):
    scaler = StandardScaler().fit(X_train)
    Z = scaler.transform(X_train)[inliers(X_train, n_neighbors)]
    labels = KMeans(choose_c(Z, cs), n_init=10, random_state=0).fit_predict(Z)
    model = KNeighborsClassifier(choose_k(Z, labels, ks)).fit(Z, labels)
    return model.predict(scaler.transform(X_new))


# %% right wild
wild = -1e4

# %% wrong wild
# The four values do share a cluster now. Moving the fifth further out leaves W as it is, and
# raises B.
wild = 100
