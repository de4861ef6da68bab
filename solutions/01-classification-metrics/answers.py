"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right accuracy
def accuracy(y_true, y_pred):
    right = 0
    for truth, guess in zip(y_true, y_pred):
        if truth == guess:
            right += 1
    return right / len(y_true)


# %% wrong accuracy
# This is the number of right predictions. Accuracy is their share of all the predictions.
def accuracy(y_true, y_pred):
    return np.sum(y_true == y_pred)


# %% wrong accuracy
# This is the share of predictions that are wrong, the error rate.
def accuracy(y_true, y_pred):
    return np.mean(y_true != y_pred)


# %% wrong accuracy
# This is a percentage. Return a share, from 0 to 1.
def accuracy(y_true, y_pred):
    return 100 * np.mean(y_true == y_pred)


# %% wrong accuracy
# Subtracting labels makes some mistakes count double. Labels are only names: a prediction is
# either equal to the truth or it is not.
def accuracy(y_true, y_pred):
    return 1 - np.mean(np.abs(y_true - y_pred))


# %% wrong accuracy
# This counts only the samples where both labels are 1. A prediction is right whenever it equals
# the truth.
def accuracy(y_true, y_pred):
    return np.mean(y_true & y_pred)


# %% wrong accuracy
# This is always 1. `len` of a mask counts all its entries, `False` as well as `True`.
def accuracy(y_true, y_pred):
    return len(y_true == y_pred) / len(y_true)


# %% right confusion_counts
def confusion_counts(y_true, y_pred, positive):
    counts = [0, 0, 0, 0]
    for truth, guess in zip(y_true, y_pred):
        if guess == positive:
            counts[0 if truth == guess else 1] += 1
        else:
            counts[3 if truth == guess else 2] += 1
    return counts


# %% wrong confusion_counts
# FP and FN have changed places. A false positive was predicted positive and is really negative.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return sum(real & said), sum(real & ~said), sum(~real & said), sum(~real & ~said)


# %% wrong confusion_counts
# This always treats 1 as the positive class. The argument `positive` says which label it is.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == 1, y_pred == 1
    return sum(real & said), sum(~real & said), sum(real & ~said), sum(~real & ~said)


# %% wrong confusion_counts
# A count is negative because `~` was used on integers, where it gives -1 and -2. Turn the
# labels into masks first.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true, y_pred
    return sum(real & said), sum(~real & said), sum(real & ~said), sum(~real & ~said)


# %% wrong confusion_counts
# TP and TN have changed places. Check the order that you return them in, and which label you
# treat as positive.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return sum(~real & ~said), sum(~real & said), sum(real & ~said), sum(real & said)


# %% wrong confusion_counts
# The first count includes every right prediction. A true positive is both right and positive.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return sum(real == said), sum(~real & said), sum(real & ~said), sum(~real & ~said)


# %% wrong confusion_counts
# Python wanted one True or False and was given a whole mask. Use `&` and `~` in place of `and`
# and `not`, and put each comparison in brackets.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return sum(real and said), sum(~real and said), sum(real and ~said), sum(~real and ~said)


# %% wrong confusion_counts
# Every count is the number of samples. `len` of a mask counts `False` as well as `True`.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return len(real & said), len(~real & said), len(real & ~said), len(~real & ~said)


# %% wrong confusion_counts
# The last count is everything that is not a true positive, mistakes included. A true negative is
# negative in both arrays.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return sum(real & said), sum(~real & said), sum(real & ~said), sum(~(real & said))


# %% wrong confusion_counts
# No sample is ever found to be negative. `positive` is an integer, so `~positive` is -1 or -2 and
# not the other label.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    well, cleared = y_true == ~positive, y_pred == ~positive
    return sum(real & said), sum(well & said), sum(real & cleared), sum(well & cleared)


# %% wrong confusion_counts
# The counts are right, but TN comes second. The order is `tp, fp, fn, tn`.
def confusion_counts(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return sum(real & said), sum(~real & ~said), sum(~real & said), sum(real & ~said)


# %% right precision_recall
def precision_recall(tp, fp, fn):
    if tp == 0:
        return [0, 0]
    return [1 - fp / (fp + tp), 1 - fn / (fn + tp)]


# %% wrong precision_recall
# Precision and recall have changed places. Precision comes first, and false alarms lower it.
def precision_recall(tp, fp, fn):
    return tp / max(tp + fn, 1), tp / max(tp + fp, 1)


# %% wrong precision_recall
# A denominator of 0 is reached. Precision and recall each need a test before dividing.
def precision_recall(tp, fp, fn):
    return tp / (tp + fp), tp / (tp + fn)


# %% wrong precision_recall
# Recall's denominator can be 0 as well, when no sample is really positive.
def precision_recall(tp, fp, fn):
    return tp / (tp + fp) if tp + fp else 0, tp / (tp + fn)


# %% wrong precision_recall
# This divides TP by itself and then adds the mistakes. Put each denominator in brackets.
def precision_recall(tp, fp, fn):
    return (tp / tp + fp, tp / tp + fn) if tp else (0, 0)


# %% wrong precision_recall
# This gives up when there are no false positives. That is a perfect precision: only a whole
# denominator of 0 is a special case.
def precision_recall(tp, fp, fn):
    return tp / (tp + fp) if fp else 0, tp / (tp + fn) if fn else 0


# %% wrong precision_recall
# The values are a hair away from exact, too little to show here. Rather than adding a tiny
# number to a denominator, test whether it is 0.
def precision_recall(tp, fp, fn):
    return tp / (tp + fp + 1e-9), tp / (tp + fn + 1e-9)


# %% wrong precision_recall
# The results have been rounded. Return them in full, and round only when printing.
def precision_recall(tp, fp, fn):
    return round(tp / max(tp + fp, 1), 3), round(tp / max(tp + fn, 1), 3)


# %% wrong precision_recall
# NumPy integers give `nan` for 0/0 and raise no error, so `except` never sees it. Test the
# denominator before dividing.
def precision_recall(tp, fp, fn):
    try:
        return tp / (tp + fp), tp / (tp + fn)
    except ZeroDivisionError:
        return 0, 0


# %% right flag_everyone
flag_everyone = (30 / 200, 30 / (30 + 170), 30 / 30)

# %% wrong flag_everyone
# Precision and recall have changed places. Which of the two is lowered by false alarms?
flag_everyone = [0.15, 1, 0.15]

# %% wrong flag_everyone
# That accuracy belongs to a classifier that always says benign. This one is wrong about every
# benign tumour.
flag_everyone = [0.85, 0.15, 1]

# %% wrong flag_everyone
# The precision divides by the false alarms alone. Its denominator is everyone who was flagged.
flag_everyone = [0.15, 0.18, 1]

# %% wrong flag_everyone
# These are percentages. Give shares, from 0 to 1.
flag_everyone = [15, 15, 100]


# %% wrong flag_everyone
# Check the recall. It is a share of the malignant tumours only, and not of all 200.
flag_everyone = [0.15, 0.15, 0.15]


# %% wrong flag_everyone
# It is the number of missed cancers that is 0. Recall is the share of cancers that are found.
flag_everyone = [0.15, 0.15, 0]


# %% right flattering
flattering = (19, 1, 171, 3249)

# %% wrong flattering
# A test that flags nobody has a precision of 0, by our rule for 0/0. It must flag someone.
flattering = [0, 0, 5, 95]

# %% wrong flattering
# Precision and recall are as required, but the misses pull the accuracy down. Which count can
# raise it without changing the other two?
flattering = [1, 0, 9, 90]


# %% right f1
def f1(tp, fp, fn):
    p, r = precision_recall(tp, fp, fn)
    return 2 * p * r / (p + r) if p + r > 0 else 0


# %% wrong f1
# This multiplies by P + R, the slip from the study notes. A mean cannot exceed both its numbers.
def f1(tp, fp, fn):
    p, r = precision_recall(tp, fp, fn)
    return 2 * p * r * (p + r)


# %% wrong f1
# This is the arithmetic mean of precision and recall. F1 is their harmonic mean.
def f1(tp, fp, fn):
    return sum(precision_recall(tp, fp, fn)) / 2


# %% wrong f1
# This is half of F1. A perfect classifier should score 1.
def f1(tp, fp, fn):
    p, r = precision_recall(tp, fp, fn)
    return p * r / (p + r) if tp else 0


# %% wrong f1
# TP is doubled on top but not underneath, so a perfect classifier scores 2.
def f1(tp, fp, fn):
    return 2 * tp / (tp + fp + fn) if tp else 0


# %% wrong f1
# This divides by P alone and then adds R. Put the denominator in brackets.
def f1(tp, fp, fn):
    p, r = precision_recall(tp, fp, fn)
    return 2 * p * r / p + r if tp else 0


# %% wrong f1
# With no true positives, precision and recall are both 0, so this works out 0/0.
def f1(tp, fp, fn):
    p, r = precision_recall(tp, fp, fn)
    return 2 * p * r / (p + r)


# %% wrong f1
# When all three counts are 0, so is the denominator. The task says what to return then.
def f1(tp, fp, fn):
    return 2 * tp / (2 * tp + fp + fn)


# %% wrong f1
# With no true positives, precision and recall are both 0, so this works out 0/0.
def f1(tp, fp, fn):
    p, r = precision_recall(tp, fp, fn)
    return 2 * p * r / (p + r) if tp + fp + fn else 0


# %% wrong f1
# NumPy integers give `nan` for 0/0 and raise no error, so `except` never sees it. Test the
# denominator before dividing.
def f1(tp, fp, fn):
    try:
        return 2 * tp / (2 * tp + fp + fn)
    except ZeroDivisionError:
        return 0


# %% right pr_curve
def pr_curve(is_positive, scores):
    thresholds = sorted(set(scores))
    flagged = scores >= np.array(thresholds)[:, None]
    tp = (flagged & is_positive).sum(axis=1)
    return list(tp / flagged.sum(axis=1)), list(tp / is_positive.sum()), thresholds


# %% wrong pr_curve
# A sample whose score equals the threshold is not being flagged, and it should be.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    rows = [precision_recall(*confusion_counts(is_positive, scores > t, 1)[:3]) for t in cuts]
    return *np.transpose(rows), cuts


# %% wrong pr_curve
# This flags the low scores. A high score is the sign of a positive.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    rows = [precision_recall(*confusion_counts(is_positive, scores <= t, 1)[:3]) for t in cuts]
    return *np.transpose(rows), cuts


# %% wrong pr_curve
# Precisions and recalls have changed places. Check the order of your results, and that the
# truth comes before the prediction when you count.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    rows = [precision_recall(*confusion_counts(scores >= t, is_positive, 1)[:3]) for t in cuts]
    return *np.transpose(rows), cuts


# %% wrong pr_curve
# A score that occurs twice is used twice. Each distinct score is one threshold.
def pr_curve(is_positive, scores):
    cuts = np.sort(scores)
    rows = [precision_recall(*confusion_counts(is_positive, scores >= t, 1)[:3]) for t in cuts]
    return *np.transpose(rows), cuts


# %% wrong pr_curve
# The scores are used as thresholds just as they came. Use each once, in increasing order.
def pr_curve(is_positive, scores):
    rows = [precision_recall(*confusion_counts(is_positive, scores >= t, 1)[:3]) for t in scores]
    return *np.transpose(rows), scores


# %% wrong pr_curve
# This treats `False` as the positive class. The tumours' label 0 plays no part here: in a mask,
# the positives are `True`.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    rows = [precision_recall(*confusion_counts(is_positive, scores >= t, 0)[:3]) for t in cuts]
    return *np.transpose(rows), cuts


# %% wrong pr_curve
# The third result is the scores as they came. Return the thresholds that you used.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    rows = [precision_recall(*confusion_counts(is_positive, scores >= t, 1)[:3]) for t in cuts]
    return *np.transpose(rows), scores


# %% wrong pr_curve
# Only the first threshold is measured. A `return` inside a loop ends the function on the first
# pass.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    for t in cuts:
        p, r = precision_recall(*confusion_counts(is_positive, scores >= t, 1)[:3])
        return [p], [r], cuts


# %% wrong pr_curve
# This treats `False` as the positive class. The tumours' label 0 plays no part here: in a mask,
# the positives are `True`.
def pr_curve(is_positive, scores):
    cuts = np.unique(scores)
    counts = [confusion_counts(is_positive, np.where(scores >= t, 0, 1), 0) for t in cuts]
    return *np.transpose([precision_recall(*found[:3]) for found in counts]), cuts


# %% right choose_threshold
def choose_threshold(is_positive, scores, min_recall):
    best, best_precision = None, -1
    for precision, recall, threshold in zip(*pr_curve(is_positive, scores)):
        if recall >= min_recall and precision > best_precision:
            best, best_precision = threshold, precision
    return best


# %% wrong choose_threshold
# This is the best precision. Return the threshold that gives it.
def choose_threshold(is_positive, scores, min_recall):
    precisions, recalls, _ = pr_curve(is_positive, scores)
    return precisions[recalls >= min_recall].max()


# %% wrong choose_threshold
# This is a position in the arrays. Return the threshold at that position.
def choose_threshold(is_positive, scores, min_recall):
    precisions, recalls, _ = pr_curve(is_positive, scores)
    return np.argmax(precisions[recalls >= min_recall])


# %% wrong choose_threshold
# This has the best precision on the whole curve, but too little recall. Rule those thresholds
# out first.
def choose_threshold(is_positive, scores, min_recall):
    precisions, _, thresholds = pr_curve(is_positive, scores)
    return thresholds[np.argmax(precisions)]


# %% wrong choose_threshold
# This takes the highest threshold with enough recall. Precision does not always rise with the
# threshold, so compare the precisions themselves.
def choose_threshold(is_positive, scores, min_recall):
    _, recalls, thresholds = pr_curve(is_positive, scores)
    return thresholds[recalls >= min_recall].max()


# %% wrong choose_threshold
# This takes the lowest threshold, which always has enough recall. Another may have enough too,
# with a better precision.
def choose_threshold(is_positive, scores, min_recall):
    _, recalls, thresholds = pr_curve(is_positive, scores)
    return thresholds[recalls >= min_recall][0]


# %% wrong choose_threshold
# No threshold qualified. A recall that is exactly `min_recall` is enough.
def choose_threshold(is_positive, scores, min_recall):
    precisions, recalls, thresholds = pr_curve(is_positive, scores)
    return thresholds[np.argmax(precisions[recalls > min_recall])]


# %% wrong choose_threshold
# Two thresholds share the best precision here, and this takes the higher. The lower finds more.
def choose_threshold(is_positive, scores, min_recall):
    return max((p, t) for p, r, t in zip(*pr_curve(is_positive, scores)) if r >= min_recall)[1]


# %% wrong choose_threshold
# This looks the position up in `scores`, which are in no particular order. It is a position on
# the curve.
def choose_threshold(is_positive, scores, min_recall):
    precisions, recalls, _ = pr_curve(is_positive, scores)
    return scores[np.argmax(precisions[recalls >= min_recall])]


# %% right predictive_values
def predictive_values(sensitivity, specificity, prevalence):
    ill = 10000 * prevalence
    well = 10000 - ill
    tp, tn = ill * sensitivity, well * specificity
    return [precision_recall(tp, well - tn, ill - tp)[0], tn / (tn + ill - tp)]


# %% wrong predictive_values
# This leaves out prevalence, as if half the crowd were infected. Weigh each branch by its size.
def predictive_values(sensitivity, specificity, prevalence):
    tp, fn, tn, fp = sensitivity, 1 - sensitivity, specificity, 1 - specificity
    return tp / (tp + fp), tn / (tn + fn)


# %% wrong predictive_values
# These are the sensitivity and specificity again, which start from who is infected. Start from
# the result: of those who test positive, what share is infected?
def predictive_values(sensitivity, specificity, prevalence):
    tp, fn = prevalence * sensitivity, prevalence * (1 - sensitivity)
    tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)
    return tp / (tp + fn), tn / (tn + fp)


# %% wrong predictive_values
# The false positives are taken as a share of everybody. They come only from the uninfected.
def predictive_values(sensitivity, specificity, prevalence):
    tp, fn = prevalence * sensitivity, prevalence * (1 - sensitivity)
    tn, fp = (1 - prevalence) * specificity, 1 - specificity
    return tp / (tp + fp), tn / (tn + fn)


# %% wrong predictive_values
# The precision is right, but the second value is the specificity. The NPV is a share of those
# who test negative, and some of them are infected.
def predictive_values(sensitivity, specificity, prevalence):
    tp = prevalence * sensitivity
    tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)
    return tp / (tp + fp), tn / (tn + fp)


# %% wrong predictive_values
# The precision uses the true negatives in place of the false positives. Specificity is the share
# of the uninfected who test negative.
def predictive_values(sensitivity, specificity, prevalence):
    tp, fn = prevalence * sensitivity, prevalence * (1 - sensitivity)
    tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)
    return tp / (tp + tn), tn / (tn + fn)


# %% wrong predictive_values
# The false negatives are taken from the uninfected. They are infected people whom the test
# missed.
def predictive_values(sensitivity, specificity, prevalence):
    tp, fn = prevalence * sensitivity, prevalence * (1 - sensitivity)
    tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)
    return tp / (tp + fp), tn / (tn + (1 - prevalence) * (1 - sensitivity))


# %% right cancer_recall
def cancer_recall(y_true, y_pred):
    return metrics.recall_score(y_true == 0, y_pred == 0)


# %% right cancer_recall
def cancer_recall(y_true, y_pred):
    tp, fp, fn, _ = confusion_counts(y_true, y_pred, 0)
    return precision_recall(tp, fp, fn)[1]


# %% wrong cancer_recall
# This is the precision for malignant tumours. Swapping the truth and the prediction turns
# recall into precision.
def cancer_recall(y_true, y_pred):
    return metrics.recall_score(y_pred, y_true, pos_label=0)


# %% wrong cancer_recall
# This is the precision for benign tumours. The order of the arguments was right: look at which
# class counts as positive.
def cancer_recall(y_true, y_pred):
    return metrics.recall_score(y_pred, y_true)


# %% wrong cancer_recall
# This is the share of benign tumours that were flagged. One class's recall cannot be worked out
# from the other's.
def cancer_recall(y_true, y_pred):
    return 1 - metrics.recall_score(y_true, y_pred)


# %% wrong cancer_recall
# This is the share of cancers that were missed. If you recode the labels, recode both arrays.
def cancer_recall(y_true, y_pred):
    return metrics.recall_score(1 - y_true, y_pred)


# %% wrong cancer_recall
# After the two arrays, scikit-learn takes arguments only by name, written as `name=value`.
def cancer_recall(y_true, y_pred):
    return metrics.recall_score(y_true, y_pred, 0)
