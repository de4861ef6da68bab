"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right segment
def segment(image, level):
    mask = np.ones(image.shape, dtype=bool)
    mask[image < level] = False
    return mask.tolist()


# %% wrong segment
# Pixels exactly at the level are left out. "At least" includes them.
def segment(image, level):
    return image > level


# %% wrong segment
# This marks the dark pixels. The foreground is the bright part.
def segment(image, level):
    return image < level


# %% wrong segment
# This picks out the brightnesses of the bright pixels, and loses where they were. Return the
# mask itself, without using it as an index.
def segment(image, level):
    return image[image >= level]


# %% wrong segment
# The level is fixed at 50. Use the one that the function is given.
def segment(image, level):
    return image >= 50


# %% wrong segment
# This marks the pixels that are at most as bright as the level. The foreground is the bright part.
def segment(image, level):
    return image <= level


# %% wrong segment
# `if` wants one True or False, and a comparison on an array gives one for every pixel. You need no
# `if`.
def segment(image, level):
    if image >= level:
        return True
    return False


# %% wrong segment
# These loops expect rows and columns. The image may have any number of axes, and a comparison
# copes with them all.
def segment(image, level):
    return [[v >= level for v in row] for row in image]


# %% right missed
def missed(truth, pred):
    left = truth.copy()
    left[pred] = False
    return left


# %% wrong missed
# These are the invented pixels, the false positives. A missed pixel is foreground in the truth.
def missed(truth, pred):
    return pred & ~truth


# %% wrong missed
# This marks every wrong pixel, the invented ones as well as the missed ones.
def missed(truth, pred):
    return truth != pred


# %% wrong missed
# This marks all that was predicted as background, even where that was right.
def missed(truth, pred):
    return ~pred


# %% wrong missed
# This marks a pixel when either condition holds. A missed pixel meets both.
def missed(truth, pred):
    return truth | ~pred


# %% wrong missed
# This is how many pixels were missed. The exercise asks for the mask that shows where.
def missed(truth, pred):
    return np.sum(truth & ~pred)


# %% wrong missed
# A whole array is being asked for one True or False, as `and`, `not` and `if` do. Use the
# operators that work pixel by pixel, with brackets round any comparison.
def missed(truth, pred):
    return truth and not pred


# %% wrong missed
# NumPy does not subtract boolean arrays. Say what you mean with the three operators for masks.
def missed(truth, pred):
    return truth - pred


# %% wrong missed
# This marks everything but the found pixels. Check how much of the expression `~` applies to.
def missed(truth, pred):
    return ~(truth & pred)


# %% right dice
def dice(truth, pred):
    tp = fp = fn = 0
    for is_true, is_predicted in zip(truth.flat, pred.flat):
        tp += int(is_true and is_predicted)
        fp += int(is_predicted and not is_true)
        fn += int(is_true and not is_predicted)
    return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else 1


# %% wrong dice
# This is half of Dice, so a perfect match would score 0.5. The shared area is compared with the
# average of the two areas.
def dice(truth, pred):
    total = truth.sum() + pred.sum()
    return (truth & pred).sum() / total if total else 1.0


# %% wrong dice
# This divides by the area of the union, where a shared pixel counts once. Dice counts it in each
# mask. Note that `truth + pred` on boolean arrays is their union.
def dice(truth, pred):
    total = np.sum(truth + pred)
    return 2 * (truth & pred).sum() / total if total else 1.0


# %% wrong dice
# This counts every pixel on which the masks agree, background included. Only shared foreground
# belongs on top of the fraction.
def dice(truth, pred):
    total = truth.sum() + pred.sum()
    return 2 * (truth == pred).sum() / total if total else 1.0


# %% wrong dice
# Two empty masks give 0/0 here. Deal with that case before dividing.
def dice(truth, pred):
    return 2 * (truth & pred).sum() / (truth.sum() + pred.sum())


# %% wrong dice
# Two empty masks score 0 here. They agree perfectly, and the exercise gives them a full score.
def dice(truth, pred):
    return 2 * (truth & pred).sum() / (truth.sum() + pred.sum() + 1e-9)


# %% wrong dice
# One empty mask is enough to score 1 here. That is only for when both are empty.
def dice(truth, pred):
    if truth.sum() == 0 or pred.sum() == 0:
        return 1.0
    return 2 * (truth & pred).sum() / (truth.sum() + pred.sum())


# %% wrong dice
# Only one of the two areas is under the fraction bar. Put brackets round the whole bottom.
def dice(truth, pred):
    if truth.sum() + pred.sum() == 0:
        return 1
    return 2 * np.sum(truth & pred) / truth.sum() + pred.sum()


# %% wrong dice
# This divides by the number of all the pixels. The area of a mask counts only those that are True.
def dice(truth, pred):
    if truth.sum() + pred.sum() == 0:
        return 1
    return 2 * np.sum(truth & pred) / (truth.size + pred.size)


# %% wrong dice
# An array turned up where one True or False was needed. Python's `sum` adds along one axis only,
# and `and` does not combine masks.
def dice(truth, pred):
    d = sum(truth) + sum(pred)
    if d == 0:
        return 1
    return 2 * sum(truth & pred) / d


# %% wrong dice
# This copes with masks of two axes, and not with three. Count in a way that covers every axis.
def dice(truth, pred):
    d = sum(sum(truth)) + sum(sum(pred))
    if d == 0:
        return 1
    return 2 * sum(sum(truth & pred)) / d


# %% wrong dice
# An empty truth is enough to score 1 here. Both masks must be empty; if you join two comparisons
# with `&`, put each in brackets.
def dice(truth, pred):
    if truth.sum() == 0 & pred.sum() == 0:
        return 1
    return 2 * np.sum(truth & pred) / (truth.sum() + pred.sum())


# %% right iou
def iou(truth, pred):
    score = dice(truth, pred)
    return score / (2 - score)


# %% wrong iou
# The intersection is counted twice in the union. Adding the two areas counts each shared pixel
# once for each mask.
def iou(truth, pred):
    union = truth.sum() + pred.sum()
    return (truth & pred).sum() / union if union else 1.0


# %% wrong iou
# The intersection is counted twice on top of the fraction. That 2 belongs to Dice.
def iou(truth, pred):
    union = (truth | pred).sum()
    return 2 * (truth & pred).sum() / union if union else 1.0


# %% wrong iou
# This divides by the true area alone, which gives recall. Invented pixels must cost something too.
def iou(truth, pred):
    return (truth & pred).sum() / truth.sum() if truth.any() else 1.0


# %% wrong iou
# Two empty masks have an empty union, so this works out 0/0.
def iou(truth, pred):
    return (truth & pred).sum() / (truth | pred).sum()


# %% wrong iou
# Two empty masks score 0 here. They agree perfectly, and the exercise gives them a full score.
def iou(truth, pred):
    u = np.sum(truth | pred)
    return np.sum(truth & pred) / u if u else 0


# %% wrong iou
# The fraction is upside down, or `&` and `|` have changed places. IoU cannot be more than 1.
def iou(truth, pred):
    u = np.sum(truth & pred)
    return np.sum(truth | pred) / u if u else 1


# %% wrong iou
# One empty mask is enough to score 1 here. That is only for when both are empty.
def iou(truth, pred):
    i = np.sum(truth & pred)
    return i / np.sum(truth | pred) if i else 1


# %% right iou_from_dice
def iou_from_dice(score):
    return 2 / (2 - score) - 1


# %% wrong iou_from_dice
# This is the formula from IoU to Dice. It has to be rearranged to go the other way.
def iou_from_dice(score):
    return 2 * score / (1 + score)


# %% wrong iou_from_dice
# A sign was lost when a term crossed the equals sign. A Dice of 1 must give an IoU of 1.
def iou_from_dice(score):
    return score / (2 + score)


# %% wrong iou_from_dice
# Halving undoes only the top of the fraction. IoU appears in the bottom as well.
def iou_from_dice(score):
    return score / 2


# %% wrong iou_from_dice
# Division is done before subtraction. Put brackets round the whole bottom of the fraction.
def iou_from_dice(score):
    return score / 2 - score


# %% right share_found
def share_found(truth, pred):
    return np.count_nonzero(pred[truth > 0]) / np.count_nonzero(truth)


# %% wrong share_found
# The bottom of the fraction adds up the stored numbers, so a pixel of 255 counts 255 times.
def share_found(truth, pred):
    return np.sum((truth > 0) & (pred > 0)) / np.sum(truth)


# %% wrong share_found
# The top of the fraction adds up stored numbers where it should count pixels, so a pixel of 255
# counts 255 times.
def share_found(truth, pred):
    return np.sum(truth * pred) / np.count_nonzero(truth)


# %% wrong share_found
# This takes the foreground of `truth` to be 255. Any number but 0 is foreground, in either array.
def share_found(truth, pred):
    truth, pred = truth == 255, pred > 0
    return np.sum(truth & pred) / np.sum(truth)


# %% wrong share_found
# `&` still meets the stored integers, and 2 & 1 is 0. Make the masks before you combine them.
def share_found(truth, pred):
    return np.count_nonzero(truth & pred) / np.count_nonzero(truth)


# %% wrong share_found
# Only `truth` has become a mask. `&` still meets the integers of `pred`, and True & 2 is 0.
def share_found(truth, pred):
    truth = truth > 0
    return np.sum(truth & pred) / np.sum(truth)


# %% wrong share_found
# Arithmetic on `np.uint8` wraps round after 255, so 16 times 16 is 0. Make the masks before you
# combine them.
def share_found(truth, pred):
    return np.sum(truth * pred > 0) / np.sum(truth > 0)


# %% wrong share_found
# A whole array is being asked for one True or False. Join masks with `&`, not `and`, and put
# brackets round each comparison.
def share_found(truth, pred):
    return np.sum(truth > 0 & pred > 0) / np.sum(truth > 0)


# %% right side
side = round(2 / (1 - 0.95))

# %% wrong side
# That square is the first to exceed 0.95. Exactly 0.95 meets the demand too.
side = 41

# %% wrong side
# That is the side for an IoU of 0.95. The demand is on Dice.
side = 78

# %% wrong side
# That would do for a slip of 1 pixel. This square loses two of its columns.
side = 20

# %% wrong side
# That is an area. The exercise asks for the length of one side.
side = 1600


# %% wrong side
# That square falls just short of 0.95. Put your side back into the fraction to test it.
side = 39


# %% wrong side
# That square passes, but it is not the smallest. Check the 2 on top of the fraction, and that just
# two columns are lost.
side = 80


# %% right two_averages
def two_averages(truths, preds):
    tops = 2 * (truths & preds).sum(axis=(1, 2))
    bottoms = truths.sum(axis=(1, 2)) + preds.sum(axis=(1, 2))
    scores = np.where(bottoms == 0, 1, tops / np.maximum(bottoms, 1))
    return [scores.mean(), tops.sum() / bottoms.sum() if bottoms.any() else 1]


# %% wrong two_averages
# The two numbers have changed places. The per-image mean comes first.
def two_averages(truths, preds):
    return dice(truths, preds), np.mean(list(map(dice, truths, preds)))


# %% wrong two_averages
# Both numbers are pooled. Scoring the whole stack gives one score, and its mean is itself.
def two_averages(truths, preds):
    return np.mean(dice(truths, preds)), dice(truths, preds)


# %% wrong two_averages
# Images with nothing in them are left out of the mean. Here they score 1 and count.
def two_averages(truths, preds):
    scores = [dice(t, p) for t, p in zip(truths, preds) if t.any() or p.any()]
    return np.mean(scores), dice(truths, preds)


# %% wrong two_averages
# The images' scores are added up, but not divided by how many there are.
def two_averages(truths, preds):
    return sum(map(dice, truths, preds)), dice(truths, preds)


# %% wrong two_averages
# This pools by laying the masks on top of one another. Pixels of different images are different
# pixels: add up their counts.
def two_averages(truths, preds):
    return np.mean(list(map(dice, truths, preds))), dice(truths.any(axis=0), preds.any(axis=0))


# %% wrong two_averages
# The second number is the score of the last image alone. Pooling counts the pixels of every image.
def two_averages(truths, preds):
    s = []
    for truth, pred in zip(truths, preds):
        s.append(dice(truth, pred))
    return np.mean(s), dice(truth, pred)


# %% wrong two_averages
# The mean covers only the first image. Is `return` inside the loop?
def two_averages(truths, preds):
    s = []
    for truth, pred in zip(truths, preds):
        s.append(dice(truth, pred))
        return np.mean(s), dice(truths, preds)


# %% wrong two_averages
# When every mask is empty, the pooled fraction is 0/0. The exercise says what to return then.
def two_averages(truths, preds):
    return np.mean([dice(t, p) for t, p in zip(truths, preds)]), 2 * np.sum(truths & preds) / (
        truths.sum() + preds.sum()
    )


# %% wrong two_averages
# The pooled score is half of what it should be. Compare the top of your fraction with the formula.
def two_averages(truths, preds):
    return np.mean([dice(t, p) for t, p in zip(truths, preds)]), dice(truths, preds) / 2


# %% right my_ious
my_ious = (0.3, 0.45, 0.4)

# %% wrong my_ious
# This ties with the rival on mean IoU. It has to be lower.
my_ious = [0.4, 0.4, 0.4]

# %% wrong my_ious
# Steady scores are the right idea, but these are so low that they lose on mean Dice as well.
my_ious = [0.3, 0.3, 0.3]

# %% wrong my_ious
# This method beats the rival on both means. It has to lose on mean IoU.
my_ious = [0.5, 0.5, 0.5]


# %% right best_level
def best_level(images, truths, levels):
    best, best_score = None, -1
    for level in levels:
        score = sum(dice(truths[i], images[i] >= level) for i in range(len(images)))
        if score > best_score:
            best, best_score = level, score
    return float(best)


# %% wrong best_level
# This is the position of the best level in `levels`. Return the level that is found there.
def best_level(images, truths, levels):
    return np.argmax([two_averages(truths, images >= level)[0] for level in levels])


# %% wrong best_level
# This is the best score. Return the level that earned it.
def best_level(images, truths, levels):
    return max(two_averages(truths, images >= level)[0] for level in levels)


# %% wrong best_level
# This level is not the best by per-image mean Dice. It is the one that pooled Dice would choose,
# or the last image alone.
def best_level(images, truths, levels):
    return levels[np.argmax([dice(truths, images >= level) for level in levels])]


# %% wrong best_level
# In a tie this keeps the highest level. A later level should win only if it is strictly better.
def best_level(images, truths, levels):
    return max((two_averages(truths, images >= level)[0], level) for level in levels)[1]


# %% wrong best_level
# This picks the level with the lowest score. For Dice, higher is better.
def best_level(images, truths, levels):
    return levels[np.argmin([two_averages(truths, images >= level)[0] for level in levels])]


# %% wrong best_level
# This level is best for the first image alone, or by mean IoU. Score each level by the mean Dice
# of all the images.
def best_level(images, truths, levels):
    return levels[np.argmax([dice(truths[0], images[0] >= level) for level in levels])]


# %% wrong best_level
# Each level has two scores here, and `np.argmax` counts along all of them. Keep only the per-image
# mean.
def best_level(images, truths, levels):
    return levels[np.argmax([two_averages(truths, segment(images, level)) for level in levels])]


# %% wrong best_level
# This always ends on the last level. When a level wins, remember its score as well, for the next
# one to beat.
def best_level(images, truths, levels):
    best_score = -1
    for level in levels:
        score = two_averages(truths, images >= level)[0]
        if score > best_score:
            best = level
    return best


# %% wrong best_level
# Both levels have the same per-image mean, so the lower should win. Is the pooled score being
# compared too?
def best_level(images, truths, levels):
    return max(levels, key=lambda level: two_averages(truths, images >= level))


# %% wrong best_level
# Every level scores 0 here, so none beats a starting score of 0. They tie, and one of them must
# still be returned.
def best_level(images, truths, levels):
    best_score = 0
    best = 0
    for level in levels:
        score = two_averages(truths, images >= level)[0]
        if score > best_score:
            best_score, best = score, level
    return best
