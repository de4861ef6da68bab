"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right entropy
def entropy(p):
    total = 0.0
    for chance in p:
        if chance != 0:
            total += chance * np.log(1 / chance)
    return float(total)


# %% right entropy
def entropy(p):
    return -np.nansum(p * np.log(p))


# %% wrong entropy
# The sign is reversed. The logarithm of a probability is never positive, and a surprise is
# never negative.
def entropy(p):
    return np.sum(p[p > 0] * np.log(p[p > 0]))


# %% wrong entropy
# This is the entropy in bits. Nats come from the natural logarithm.
def entropy(p):
    return -np.sum(p[p > 0] * np.log2(p[p > 0]))


# %% wrong entropy
# This uses logarithms to base 10. Nats come from the natural logarithm.
def entropy(p):
    return -np.sum(p[p > 0] * np.log10(p[p > 0]))


# %% wrong entropy
# A probability of 0 gives 0 times minus infinity, which is `nan`. Leave such outcomes out.
def entropy(p):
    return -np.sum(p * np.log(p))


# %% wrong entropy
# This counts every outcome's surprise equally. Each should count as often as it happens.
def entropy(p):
    return -np.mean(np.log(p[p > 0]))


# %% wrong entropy
# This averages twice. Multiplying by the probabilities already does the dividing.
def entropy(p):
    return -np.mean(p[p > 0] * np.log(p[p > 0]))


# %% wrong entropy
# The zeros are left out of only one of the two factors, so their lengths differ. Use the same
# outcomes in both.
def entropy(p):
    return -np.sum(p * np.log(p[p > 0]))


# %% right rival
rival = np.array([1, 4, 5, 6, 6, 14]) / 36

# %% right rival
rival = (0.054, 0.079, 0.114, 0.165, 0.240, 0.347)

# %% wrong rival
# A fair die has the most entropy of all, but its mean is 3.5, so it ignores the fact.
rival = [1 / 6] * 6

# %% wrong rival
# This is your friend's guess. It rules out two faces, and the facts do not.
rival = [0, 0, 0.25, 0.25, 0.25, 0.25]

# %% wrong rival
# The mean is right, but the six does all the work. Let the five and the four share it.
rival = [0.1, 0.1, 0.1, 0.1, 0.1, 0.5]

# %% wrong rival
# Probabilities in proportion to the faces give a mean of 4.33. They need to rise faster.
rival = np.arange(1, 7) / 21


# %% right tilt
def tilt(S, lam):
    scores = [sum(row * lam) for row in S]
    weights = [np.exp(score - max(scores)) for score in scores]
    return [weight / sum(weights) for weight in weights]


# %% wrong tilt
# Scores far from 0 make `np.exp` give infinity or 0. Shift the scores before you call it.
def tilt(S, lam):
    weights = np.exp(S @ lam)
    return weights / weights.sum()


# %% wrong tilt
# These are the weights. Probabilities must add up to 1.
def tilt(S, lam):
    return np.exp(S @ lam - np.max(S @ lam))


# %% wrong tilt
# This tilts the wrong way. The score has no minus sign of its own: a higher score should get
# a higher probability.
def tilt(S, lam):
    scores = -S @ lam
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


# %% wrong tilt
# After this shift some scores are still far above 0, and `np.exp` overflows. Only subtracting
# the largest prevents that.
def tilt(S, lam):
    scores = S @ lam
    weights = np.exp(scores - scores.min())
    return weights / weights.sum()


# %% wrong tilt
# `*` leaves a separate term for each statistic. An outcome's terms must be added into one score.
def tilt(S, lam):
    scores = S * lam
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


# %% wrong tilt
# The weights are shifted but their total is not. Divide by the total of the weights you use.
def tilt(S, lam):
    scores = S @ lam
    return np.exp(scores - scores.max()) / np.exp(scores).sum()


# %% right moments
def moments(S, p):
    mean = sum(chance * row for chance, row in zip(p, S))
    cov = sum(chance * np.outer(row, row) for chance, row in zip(p, S)) - np.outer(mean, mean)
    return [mean.tolist(), cov.tolist()]


# %% wrong moments
# This mean counts every row equally. Each row should count in proportion to its probability.
def moments(S, p):
    D = S - S.mean(axis=0)
    return S.mean(axis=0), D.T @ (p[:, None] * D)


# %% wrong moments
# The covariance multiplies the statistics themselves. It should multiply their deviations
# from the mean.
def moments(S, p):
    return p @ S, S.T @ (p[:, None] * S)


# %% wrong moments
# Both deviations in each product are multiplied by the probability, which squares it.
def moments(S, p):
    D = p[:, None] * (S - p @ S)
    return p @ S, D.T @ D


# %% wrong moments
# The mean uses the probabilities, but the covariance counts every row equally.
def moments(S, p):
    D = S - p @ S
    return p @ S, D.T @ D / len(S)


# %% wrong moments
# The covariance is divided by n - 1 as well. The probabilities already do the dividing.
def moments(S, p):
    D = S - p @ S
    return p @ S, D.T @ (p[:, None] * D) / (len(S) - 1)


# %% wrong moments
# The mean is one number for the whole table. Each column needs its own.
def moments(S, p):
    mean = np.sum(p[:, None] * S)
    D = S - mean
    return mean, D.T @ (p[:, None] * D)


# %% wrong moments
# A 1-D array broadcasts along each row of a table. To scale whole rows, `p` must stand as a
# column.
def moments(S, p):
    mean = np.sum(p * S, axis=0)
    D = S - mean
    return mean, D.T @ (p * D)


# %% right max_entropy
def max_entropy(S, targets, steps=50):
    lam = [0.0] * S.shape[1]
    while steps > 0:
        mean, cov = moments(S, tilt(S, np.array(lam)))
        lam = list(lam - 0.5 * np.linalg.inv(cov) @ (mean - targets))
        steps -= 1
    return lam


# %% wrong max_entropy
# This takes whole steps. They work on the spinner, but can overshoot on a wide grid.
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    for _ in range(steps):
        mean, cov = moments(S, tilt(S, lam))
        lam += np.linalg.solve(cov, targets - mean)
    return lam


# %% wrong max_entropy
# This steps away from the targets. When an average is too high, its multiplier should fall.
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    for _ in range(steps):
        mean, cov = moments(S, tilt(S, lam))
        lam += np.linalg.solve(cov, mean - targets) / 2
    return lam


# %% wrong max_entropy
# Each step replaces the multipliers. It should be added to them.
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    for _ in range(steps):
        mean, cov = moments(S, tilt(S, lam))
        lam = np.linalg.solve(cov, targets - mean) / 2
    return lam


# %% wrong max_entropy
# The same step is taken every time. The moments must be found afresh from the new multipliers.
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    mean, cov = moments(S, tilt(S, lam))
    for _ in range(steps):
        lam += np.linalg.solve(cov, targets - mean) / 2
    return lam


# %% wrong max_entropy
# This divides each gap by its own variance, which ignores how the statistics move together.
# Solve with the whole covariance matrix.
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    for _ in range(steps):
        mean, cov = moments(S, tilt(S, lam))
        lam += (targets - mean) / np.diag(cov) / 2
    return lam


# %% wrong max_entropy
# These are the probabilities. Return the multipliers that produce them.
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    for _ in range(steps):
        mean, cov = moments(S, tilt(S, lam))
        lam += np.linalg.solve(cov, targets - mean) / 2
    return tilt(S, lam)


# %% wrong max_entropy
# This stops after one step. Is your `return` inside the loop?
def max_entropy(S, targets, steps=50):
    lam = np.zeros(len(targets))
    for _ in range(steps):
        mean, cov = moments(S, tilt(S, lam))
        lam += np.linalg.solve(cov, targets - mean) / 2
        return lam


# %% right density_entropy
def density_entropy(heights, width):
    return entropy(heights * width) + np.log(width)


# %% wrong density_entropy
# The width has gone altogether. Heights do not add up to 1, so they cannot do the averaging.
def density_entropy(heights, width):
    f = heights[heights > 0]
    return -np.sum(f * np.log(f))


# %% wrong density_entropy
# This corrects for the width in the wrong direction, which doubles the error.
def density_entropy(heights, width):
    return entropy(heights * width) - np.log(width)


# %% wrong density_entropy
# A cell of height 0 gives 0 times minus infinity, which is `nan`. Leave such cells out.
def density_entropy(heights, width):
    return -np.sum(heights * width * np.log(heights))


# %% wrong density_entropy
# The width is in the wrong part of each term. It belongs in the averaging, not in the surprise.
def density_entropy(heights, width):
    f = heights[heights > 0]
    return -np.sum(f * np.log(f * width))


# %% wrong density_entropy
# The zeros are left out of only one of the two factors, so their lengths differ. Use the same
# cells in both.
def density_entropy(heights, width):
    p = heights[heights > 0] * width
    return -np.sum(p * np.log(heights))


# %% wrong density_entropy
# This divides the heights by the width. They are heights already, and a cell's probability is
# its area.
def density_entropy(heights, width):
    p = heights[heights > 0] / width
    return -np.sum(p * np.log(p))


# %% right predicted
predicted = (np.log(0.5), 1.7 + np.log(3.6))

# %% wrong predicted
# Check the sign of the first value. Is that density's height above 1 or below it?
predicted = [0.69, 2.98]

# %% wrong predicted
# The second value cannot stay the same. A wider density has lower heights, and the surprise
# comes from the heights.
predicted = [-0.69, 1.70]

# %% wrong predicted
# This multiplies the entropy by 3.6. It is the heights that change by that factor, and a
# logarithm turns a factor into something else.
predicted = [-0.69, 6.12]

# %% wrong predicted
# The second value has moved the wrong way. Does a lower height bring more surprise, or less?
predicted = [-0.69, 0.42]


# %% wrong predicted
# The first value counts the surprise with the height. It should be averaged with the area, which
# is 1.
predicted = [-1.39, 2.98]


# %% right log_problem
def log_problem(x, values):
    S = [[middle, np.log(middle)] for middle in x]
    return S, (sum(values) / len(values), sum(np.log(values)) / len(values))


# %% wrong log_problem
# The second target is the logarithm of the mean. No spread at all is possible with that
# target: the logarithms must be taken first.
def log_problem(x, values):
    return np.column_stack([x, np.log(x)]), np.array([values.mean(), np.log(values.mean())])


# %% wrong log_problem
# These targets are averages over the grid. The facts come from the measurements.
def log_problem(x, values):
    S = np.column_stack([x, np.log(x)])
    return S, S.mean(axis=0)


# %% wrong log_problem
# This table has a row for each measurement. The solver needs one for each cell of the grid.
def log_problem(x, values):
    S = np.column_stack([values, np.log(values)])
    return S, S.mean(axis=0)


# %% wrong log_problem
# The statistics are in rows. Each should be a column.
def log_problem(x, values):
    return np.array([x, np.log(x)]), np.array([values.mean(), np.log(values).mean()])


# %% right gamma_from
def gamma_from(lam):
    rate = abs(lam[0])
    return np.array([1 + lam[-1], rate**-1])


# %% wrong gamma_from
# The second result is the rate, which multiplies x in the exponent. The scale divides it.
def gamma_from(lam):
    return lam[1] + 1, -lam[0]


# %% wrong gamma_from
# The first result is the power of x. In the Gamma density that power is not quite the shape.
def gamma_from(lam):
    return lam[1], -1 / lam[0]


# %% wrong gamma_from
# The shape is 2 too small. Write the equation for the power of x, and solve it for a.
def gamma_from(lam):
    return lam[1] - 1, -1 / lam[0]


# %% wrong gamma_from
# This scale is negative. The Gamma's exponent has a minus sign of its own.
def gamma_from(lam):
    return lam[1] + 1, 1 / lam[0]


# %% wrong gamma_from
# The two results are the wrong way round. The shape comes first.
def gamma_from(lam):
    return -1 / lam[0], lam[1] + 1


# %% wrong gamma_from
# The multipliers are swapped. The first belongs to x, and the second to ln x.
def gamma_from(lam):
    return lam[0] + 1, -1 / lam[1]


# %% right winners
winners = ("Laplace", "Lognormal", "Exponential")

# %% wrong winners
# The logarithm of the normal density holds the square of x. In case 1 you know nothing about
# the average square.
winners = ["normal", "lognormal", "exponential"]

# %% wrong winners
# The logarithm of the Gamma density holds x itself. In case 2 you do not know the average of x.
winners = ["laplace", "gamma", "exponential"]

# %% wrong winners
# In case 2 the facts are about ln x, and the density wanted is that of x, which is positive.
winners = ["laplace", "normal", "exponential"]

# %% wrong winners
# In case 3 nothing is known about ln x, so it has no multiplier. What is left of the Gamma?
winners = ["laplace", "lognormal", "gamma"]
