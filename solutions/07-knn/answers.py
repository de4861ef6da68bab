"""Other right answers, and wrong ones with their diagnoses. This file is never released."""

# %% right predicted
predicted = np.array([0.0, 2.0, 1.0])

# %% wrong predicted
# For 3-NN this looks like an average of the labels, or one vote for each cultivar. Find the three
# smallest distances, and count the labels of those wines.
predicted = [0, 1, 1]

# %% wrong predicted
# The nearest wine does not outweigh the others. Each of the k neighbours has one equal vote.
predicted = [0, 0, 0]

# %% wrong predicted
# For 3-NN, find the three smallest distances. The closest wine has only one of the three votes.
predicted = [0, 0, 1]

# %% wrong predicted
# With k = 7 every wine votes, however far away it is. Count all seven labels.
predicted = [0, 2, 2]


# %% right nearest
def nearest(X_train, X_new, k):
    found = []
    for point in X_new:
        squared = ((X_train - point) ** 2).sum(axis=1)
        found.append(sorted(range(len(X_train)), key=lambda row: squared[row])[:k])
    return found


# %% wrong nearest
# These are the farthest rows. `np.argsort` puts the smallest distance first.
def nearest(X_train, X_new, k):
    return np.argsort(cdist(X_new, X_train), axis=1)[:, -k:]


# %% wrong nearest
# These are the farthest rows, farthest first. The sort does not need reversing.
def nearest(X_train, X_new, k):
    return np.argsort(-cdist(X_new, X_train), axis=1)[:, :k]


# %% wrong nearest
# These are the distances to the neighbours. The exercise asks which rows they are.
def nearest(X_train, X_new, k):
    return np.sort(cdist(X_new, X_train), axis=1)[:, :k]


# %% wrong nearest
# This skips the closest row. That is needed within one table, where a row would find itself,
# but here the new rows are looking in another table.
def nearest(X_train, X_new, k):
    return np.argsort(cdist(X_new, X_train), axis=1)[:, 1 : k + 1]


# %% wrong nearest
# This finds the new rows closest to each training row. The two tables have changed places.
def nearest(X_train, X_new, k):
    return np.argsort(cdist(X_train, X_new), axis=1)[:, :k]


# %% wrong nearest
# This keeps the first k new points, each with all of its neighbours. Slice the other axis.
def nearest(X_train, X_new, k):
    return np.argsort(cdist(X_new, X_train), axis=1)[:k]


# %% wrong nearest
# This takes one column of the sorted table. A slice keeps a range of columns.
def nearest(X_train, X_new, k):
    return np.argsort(cdist(X_new, X_train), axis=1)[:, k]


# %% wrong nearest
# This sorts down the columns, which ranks the new rows. Each row of distances needs sorting.
def nearest(X_train, X_new, k):
    return np.argsort(cdist(X_new, X_train), axis=0)[:, :k]


# %% wrong nearest
# The values are right, but they are floats, which cannot be used as an index. `np.zeros` makes
# floats unless it is given `dtype=int`.
def nearest(X_train, X_new, k):
    found = np.zeros((len(X_new), k))
    for i, distances in enumerate(cdist(X_new, X_train)):
        found[i] = np.argsort(distances)[:k]
    return found


# %% right vote
def vote(labels):
    labels = list(labels)
    return max(sorted(set(labels)), key=labels.count)


# %% wrong vote
# This averages the labels. They are names, so count how often each occurs.
def vote(labels):
    return round(np.mean(labels))


# %% wrong vote
# This is the median label, which need not be the most common one.
def vote(labels):
    return int(np.median(labels))


# %% wrong vote
# This is the winner's number of votes. Return the label that received them.
def vote(labels):
    return np.bincount(labels).max()


# %% wrong vote
# This is the winner's position among the distinct labels. Look up the label at that position.
def vote(labels):
    return np.unique(labels, return_counts=True)[1].argmax()


# %% wrong vote
# A tie is going to the wrong label. The smallest of the tied labels should win, wherever it
# comes in the array.
def vote(labels):
    return max(labels, key=list(labels).count)


# %% wrong vote
# A position in the counts is a label, and not a place in `labels`. Is it being used as an index?
def vote(labels):
    return labels[np.bincount(labels).argmax()]


# %% wrong vote
# This is where the largest label sits. Count the labels first.
def vote(labels):
    return np.argmax(labels)


# %% right knn_predict
def knn_predict(X_train, y_train, X_new, k):
    y_pred = []
    for point in X_new:
        order = np.argsort(np.linalg.norm(X_train - point, axis=1))
        names, counts = np.unique(y_train[order[:k]], return_counts=True)
        y_pred.append(names[np.argmax(counts)])
    return y_pred


# %% wrong knn_predict
# The vote is being held among row numbers. Look up those rows' labels first.
def knn_predict(X_train, y_train, X_new, k):
    return np.array([vote(rows) for rows in nearest(X_train, X_new, k)])


# %% wrong knn_predict
# This averages the neighbours' labels, which can give a class that none of them has.
def knn_predict(X_train, y_train, X_new, k):
    return y_train[nearest(X_train, X_new, k)].mean(axis=1).round()


# %% wrong knn_predict
# Only one neighbour has a say. Look up the labels of all k, and then hold the vote.
def knn_predict(X_train, y_train, X_new, k):
    return y_train[nearest(X_train, X_new, k)[:, 0]]


# %% wrong knn_predict
# These are the neighbours' labels. Each new row still needs its vote.
def knn_predict(X_train, y_train, X_new, k):
    return y_train[nearest(X_train, X_new, k)]


# %% wrong knn_predict
# Only the first new row gets a prediction. Is `return` inside the loop?
def knn_predict(X_train, y_train, X_new, k):
    y_pred = []
    for rows in nearest(X_train, X_new, k):
        y_pred.append(vote(y_train[rows]))
        return np.array(y_pred)


# %% wrong knn_predict
# A whole table is being counted at once. `vote` takes the labels of one new row's neighbours.
def knn_predict(X_train, y_train, X_new, k):
    return np.bincount(y_train[nearest(X_train, X_new, k)]).argmax()


# %% wrong knn_predict
# A single row is being passed where a table is needed. `nearest` takes all the new rows at once.
def knn_predict(X_train, y_train, X_new, k):
    return np.array([vote(y_train[nearest(X_train, row, k)]) for row in X_new])


# %% right fooled
fooled = (0, 1, 1, 1, 0, 0)

# %% wrong fooled
# These labels alternate along the list, and the list is not in order of position. Find each
# point's nearest neighbour on the line.
fooled = [0, 1, 0, 1, 0, 1]

# %% wrong fooled
# With a single class, every neighbour has the right label. Neighbours need to disagree.
fooled = [0, 0, 0, 0, 0, 0]


# %% right split
def split(n, n_folds, fold):
    validation = list(range(fold, n, n_folds))
    return [row for row in range(n) if row not in validation], validation


# %% wrong split
# The two arrays have changed places. The training rows come first.
def split(n, n_folds, fold):
    rows = np.arange(n)
    return rows[rows % n_folds == fold], rows[rows % n_folds != fold]


# %% wrong split
# This cuts the table into blocks. Deal the rows out one at a time, as in the picture.
def split(n, n_folds, fold):
    validation = np.array_split(np.arange(n), n_folds)[fold]
    return np.delete(np.arange(n), validation), validation


# %% wrong split
# The validation rows are among the training rows too, so each would find itself.
def split(n, n_folds, fold):
    return np.arange(n), np.arange(fold, n, n_folds)


# %% wrong split
# These are masks. Use them to pick out the row numbers.
def split(n, n_folds, fold):
    is_held_out = np.arange(n) % n_folds == fold
    return ~is_held_out, is_held_out


# %% wrong split
# Each array is wrapped in something else. `np.where(mask)` returns a tuple, with the row numbers
# as its first item.
def split(n, n_folds, fold):
    is_held_out = np.arange(n) % n_folds == fold
    return np.where(~is_held_out), np.where(is_held_out)


# %% wrong split
# `~` gives the opposite of a mask. On row numbers it does something else, and picks wrong rows.
def split(n, n_folds, fold):
    validation = np.arange(fold, n, n_folds)
    return np.arange(n)[~validation], validation


# %% wrong split
# The values are right, but they are floats, which cannot be used as an index. An empty array
# holds floats unless it is given `dtype=int`.
def split(n, n_folds, fold):
    train = np.array([])
    for row in range(n):
        if row % n_folds != fold:
            train = np.append(train, row)
    return train, np.arange(fold, n, n_folds)


# %% right cross_validate
def cross_validate(X, y, k, n_folds):
    from sklearn.metrics import accuracy_score

    rounds = [split(len(X), n_folds, fold) for fold in range(n_folds)]
    return np.array([accuracy_score(y[b], knn_predict(X[a], y[a], X[b], k)) for a, b in rounds])


# %% right cross_validate
def cross_validate(X, y, k, n_folds):
    scores = []
    for fold in range(n_folds):
        rest = np.arange(len(y)) % n_folds != fold
        y_pred = knn_predict(X[rest], y[rest], X[fold::n_folds], k)
        scores.append(sum(a == b for a, b in zip(y_pred, y[fold::n_folds])) / len(y_pred))
    return scores


# %% wrong cross_validate
# The rows being predicted are among the neighbours, so each votes for its own label. Train on
# the other folds only, and score the held-out one.
def cross_validate(X, y, k, n_folds):
    held = [split(len(X), n_folds, fold)[1] for fold in range(n_folds)]
    return np.array([np.mean(knn_predict(X, y, X[rows], k) == y[rows]) for rows in held])


# %% wrong cross_validate
# This is the mean over the folds. Return each fold's accuracy.
def cross_validate(X, y, k, n_folds):
    rounds = [split(len(X), n_folds, fold) for fold in range(n_folds)]
    return np.mean([np.mean(knn_predict(X[a], y[a], X[b], k) == y[b]) for a, b in rounds])


# %% wrong cross_validate
# These are counts of right answers. An accuracy is a fraction of the fold's rows.
def cross_validate(X, y, k, n_folds):
    rounds = [split(len(X), n_folds, fold) for fold in range(n_folds)]
    return np.array([np.sum(knn_predict(X[a], y[a], X[b], k) == y[b]) for a, b in rounds])


# %% wrong cross_validate
# This trains on one fold and scores all the others. It should be the other way round.
def cross_validate(X, y, k, n_folds):
    rounds = [split(len(X), n_folds, fold) for fold in range(n_folds)]
    return np.array([np.mean(knn_predict(X[b], y[b], X[a], k) == y[a]) for a, b in rounds])


# %% wrong cross_validate
# The training rows are paired with the wrong labels. Select from `y` whenever you select
# from `X`.
def cross_validate(X, y, k, n_folds):
    rounds = [split(len(X), n_folds, fold) for fold in range(n_folds)]
    return np.array([np.mean(knn_predict(X[a], y, X[b], k) == y[b]) for a, b in rounds])


# %% wrong cross_validate
# This divides by the size of the whole table. Each round predicts only one fold's rows.
def cross_validate(X, y, k, n_folds):
    rounds = [split(len(X), n_folds, fold) for fold in range(n_folds)]
    return np.array([np.sum(knn_predict(X[a], y[a], X[b], k) == y[b]) / len(y) for a, b in rounds])


# %% wrong cross_validate
# This plays k rounds, but `k` counts neighbours. There should be one round for each fold.
def cross_validate(X, y, k, n_folds):
    rounds = [split(len(X), n_folds, fold) for fold in range(k)]
    return np.array([np.mean(knn_predict(X[a], y[a], X[b], k) == y[b]) for a, b in rounds])


# %% right tune_and_test
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    best_k, best_score = None, -1
    for k in ks:
        score = sum(cross_validate(X_train, y_train, k, n_folds)) / n_folds
        if score > best_score:
            best_k, best_score = k, score
    return [best_k, np.mean(knn_predict(X_train, y_train, X_test, best_k) == y_test)]


# %% wrong tune_and_test
# This chooses by training accuracy, which 1-NN wins by looking up its own answers.
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    k = max(ks, key=lambda k: np.mean(knn_predict(X_train, y_train, X_train, k) == y_train))
    return k, np.mean(knn_predict(X_train, y_train, X_test, k) == y_test)


# %% wrong tune_and_test
# The choice is right, but this reports the score that made it. The winner still has to be
# tried on the test set.
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    scores = [np.mean(cross_validate(X_train, y_train, k, n_folds)) for k in ks]
    return ks[np.argmax(scores)], max(scores)


# %% wrong tune_and_test
# This cross-validates within the test set, so the test labels still choose k.
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    k = max(ks, key=lambda k: np.mean(cross_validate(X_test, y_test, k, n_folds)))
    return k, np.mean(knn_predict(X_train, y_train, X_test, k) == y_test)


# %% wrong tune_and_test
# This returns the winner's position in `ks`. Return the k at that position.
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    best = np.argmax([np.mean(cross_validate(X_train, y_train, k, n_folds)) for k in ks])
    return best, np.mean(knn_predict(X_train, y_train, X_test, ks[best]) == y_test)


# %% wrong tune_and_test
# An index is out of range. `cross_validate` gives a score for every fold: has each candidate
# been reduced to one number before the best is picked?
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    k = ks[np.argmax([cross_validate(X_train, y_train, k, n_folds) for k in ks])]
    return k, np.mean(knn_predict(X_train, y_train, X_test, k) == y_test)


# %% wrong tune_and_test
# The choice is right, but the test score belongs to another k. After a loop, its variable still
# holds the last candidate.
def tune_and_test(X_train, y_train, X_test, y_test, ks, n_folds):
    scores = []
    for k in ks:
        scores.append(np.mean(cross_validate(X_train, y_train, k, n_folds)))
    return ks[np.argmax(scores)], np.mean(knn_predict(X_train, y_train, X_test, k) == y_test)


# %% right scaled_predict
def scaled_predict(X_train, y_train, X_new, k):
    low, span = X_train.min(axis=0), np.ptp(X_train, axis=0)
    return list(knn_predict((X_train - low) / span, y_train, (X_new - low) / span, k))


# %% wrong scaled_predict
# The column with the largest numbers still decides the distances. Is each column scaled by its
# own range, and are the scaled tables the ones that you pass on?
def scaled_predict(X_train, y_train, X_new, k):
    scaler = MinMaxScaler().fit(X_train)
    scaler.transform(X_train)
    scaler.transform(X_new)
    return knn_predict(X_train, y_train, X_new, k)


# %% wrong scaled_predict
# The training rows are scaled and the new rows are not, so they are in different units.
def scaled_predict(X_train, y_train, X_new, k):
    return knn_predict(MinMaxScaler().fit_transform(X_train), y_train, X_new, k)


# %% wrong scaled_predict
# The new rows get a ruler of their own. `fit_transform` fits again each time that it is called.
def scaled_predict(X_train, y_train, X_new, k):
    scaler = MinMaxScaler()
    return knn_predict(scaler.fit_transform(X_train), y_train, scaler.fit_transform(X_new), k)


# %% wrong scaled_predict
# The new rows help to set the ruler, so one extreme row changes the predictions for the others.
def scaled_predict(X_train, y_train, X_new, k):
    scaler = MinMaxScaler().fit(np.vstack([X_train, X_new]))
    return knn_predict(scaler.transform(X_train), y_train, scaler.transform(X_new), k)


# %% wrong scaled_predict
# The new rows are scaled and the training rows are not, so they are in different units.
def scaled_predict(X_train, y_train, X_new, k):
    return knn_predict(X_train, y_train, MinMaxScaler().fit(X_train).transform(X_new), k)


# %% wrong scaled_predict
# These look like distances between z-scores. The exercise asks for min-max scaling.
def scaled_predict(X_train, y_train, X_new, k):
    mean, sigma = X_train.mean(axis=0), X_train.std(axis=0)
    return knn_predict((X_train - mean) / sigma, y_train, (X_new - mean) / sigma, k)


# %% right label_counts
label_counts = (7, 4, 1)

# %% wrong label_counts
# The k of KNN counts voters, not classes. Which labels can a voter hold?
label_counts = [7, 7, 200]

# %% wrong label_counts
# K-means never sees the species, so their number does not limit it.
label_counts = [4, 4, 1]

# %% wrong label_counts
# K-means never sees the species. And for the third, ask whether different new rows have
# different voters.
label_counts = [4, 4, 4]

# %% wrong label_counts
# When k is the size of the whole table, do different new rows have different voters?
label_counts = [7, 4, 4]
