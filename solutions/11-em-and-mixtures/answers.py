"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right mixture_density
def mixture_density(x, weights, means, sigmas):
    return [
        sum(weights[j] * norm(means[j], sigmas[j]).pdf(v) for j in range(len(weights))) for v in x
    ]


# %% right mixture_density
def mixture_density(x, weights, means, sigmas):
    z = (x[:, None] - means) / sigmas
    return np.exp(-(z**2) / 2) @ (weights / sigmas) / np.sqrt(2 * np.pi)


# %% wrong mixture_density
# The bells are added without their weights, so the total area is more than 1.
def mixture_density(x, weights, means, sigmas):
    total = 0
    for w, mean, sigma in zip(weights, means, sigmas):
        total += norm.pdf(x, mean, sigma)
    return total


# %% wrong mixture_density
# Only the last component is kept. Add each one to the total.
def mixture_density(x, weights, means, sigmas):
    total = 0
    for w, mean, sigma in zip(weights, means, sigmas):
        total = w * norm.pdf(x, mean, sigma)
    return total


# %% wrong mixture_density
# Only the first component is used. Is `return` inside the loop?
def mixture_density(x, weights, means, sigmas):
    total = 0
    for w, mean, sigma in zip(weights, means, sigmas):
        total += w * norm.pdf(x, mean, sigma)
        return total


# %% wrong mixture_density
# `norm.pdf` takes a standard deviation, and is being given a variance.
def mixture_density(x, weights, means, sigmas):
    total = 0
    for w, mean, sigma in zip(weights, means, sigmas):
        total += w * norm.pdf(x, mean, sigma**2)
    return total


# %% wrong mixture_density
# This averages the parameters and draws one bell. A mixture averages the densities.
def mixture_density(x, weights, means, sigmas):
    return norm.pdf(x, weights @ means, weights @ sigmas)


# %% wrong mixture_density
# This adds over the values of x as well as the components. Each value needs a density of its
# own.
def mixture_density(x, weights, means, sigmas):
    return np.sum([w * norm.pdf(x, mean, sigma) for w, mean, sigma in zip(weights, means, sigmas)])


# %% right shares
shares = np.array([0.01, 0.03, 0.06]) / 0.1


# %% wrong shares
# These are the weighted densities. Responsibilities are shares of their total, and add up to 1.
shares = [0.01, 0.03, 0.06]


# %% wrong shares
# These are shares of the densities alone. A component that is chosen more often has a stronger
# claim.
shares = [0.05, 0.24, 0.71]


# %% wrong shares
# This gives the whole bird to the likeliest component. Each gets a share.
shares = [0, 0, 1]


# %% wrong shares
# These are percentages. Responsibilities add up to 1.
shares = [10, 30, 60]


# %% right log_sum_exp
def log_sum_exp(A):
    return [max(row) + np.log(sum(np.exp(a - max(row)) for a in row)) for row in A]


# %% wrong log_sum_exp
# This is right in algebra, but `np.exp` turns -1000 into 0 and 800 into infinity. Take out the
# largest value first.
def log_sum_exp(A):
    return np.log(np.exp(A).sum(axis=1))


# %% wrong log_sum_exp
# One maximum for the whole table does not save a row that lies far below it. Each row needs its
# own.
def log_sum_exp(A):
    return A.max() + np.log(np.exp(A - A.max()).sum(axis=1))


# %% wrong log_sum_exp
# The largest value is taken out and never added back.
def log_sum_exp(A):
    top = A.max(axis=1)
    return np.log(np.exp(A - top[:, None]).sum(axis=1))


# %% wrong log_sum_exp
# Taking out the smallest value leaves huge powers, which overflow. Take out the largest.
def log_sum_exp(A):
    top = A.min(axis=1)
    return top + np.log(np.exp(A - top[:, None]).sum(axis=1))


# %% wrong log_sum_exp
# This works down the columns. Each row needs one result.
def log_sum_exp(A):
    top = A.max(axis=0)
    return top + np.log(np.exp(A - top).sum(axis=0))


# %% wrong log_sum_exp
# Shapes `(n, 1)` and `(n,)` broadcast to a square table. Add the maximum back as a 1-D array.
def log_sum_exp(A):
    top = A.max(axis=1, keepdims=True)
    return top + np.log(np.exp(A - top).sum(axis=1))


# %% wrong log_sum_exp
# The sum runs over the whole table. Each row needs its own.
def log_sum_exp(A):
    top = A.max(axis=1)
    return top + np.log(np.exp(A - top[:, None]).sum())


# %% wrong log_sum_exp
# A 1-D array broadcasts along each row. To subtract one number from each row, the maxima must
# stand as a column.
def log_sum_exp(A):
    top = A.max(axis=1)
    return top + np.log(np.exp(A - top).sum(axis=1))


# %% right log_parts
def log_parts(X, weights, means, covs):
    return [
        [
            np.log(w) + multivariate_normal(mean, cov).logpdf(row)
            for w, mean, cov in zip(weights, means, covs)
        ]
        for row in X
    ]


# %% wrong log_parts
# The weights are left out, so a rare component counts as much as a common one.
def log_parts(X, weights, means, covs):
    A = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        A[:, j] = multivariate_normal.logpdf(X, means[j], covs[j])
    return A


# %% wrong log_parts
# This multiplies a log density by a weight. The logarithm of a product is a sum of logarithms.
def log_parts(X, weights, means, covs):
    A = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        A[:, j] = weights[j] * multivariate_normal.logpdf(X, means[j], covs[j])
    return A


# %% wrong log_parts
# This adds the weight itself to a log density. It needs its logarithm too.
def log_parts(X, weights, means, covs):
    A = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        A[:, j] = weights[j] + multivariate_normal.logpdf(X, means[j], covs[j])
    return A


# %% wrong log_parts
# The density underflows to 0 before its logarithm is taken. Ask for the log density directly.
def log_parts(X, weights, means, covs):
    A = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        A[:, j] = np.log(weights[j]) + np.log(multivariate_normal.pdf(X, means[j], covs[j]))
    return A


# %% wrong log_parts
# This has a row for each component. Components belong in the columns.
def log_parts(X, weights, means, covs):
    A = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        A[:, j] = np.log(weights[j]) + multivariate_normal.logpdf(X, means[j], covs[j])
    return A.T


# %% wrong log_parts
# This multiplies two logarithms. The logarithm of a product is a sum.
def log_parts(X, weights, means, covs):
    columns = [multivariate_normal.logpdf(X, mean, cov) for mean, cov in zip(means, covs)]
    return np.log(weights) * np.column_stack(columns)


# %% wrong log_parts
# With one row, `logpdf` returns a plain number and the table loses a dimension. Make a table of
# the right shape first, and fill it in.
def log_parts(X, weights, means, covs):
    columns = [multivariate_normal.logpdf(X, mean, cov) for mean, cov in zip(means, covs)]
    return np.log(weights) + np.array(columns).T


# %% right e_step
def e_step(X, weights, means, covs):
    A = np.array(log_parts(X, weights, means, covs))
    shifted = np.exp(A - A.max(axis=1, keepdims=True))
    return [(shifted / shifted.sum(axis=1, keepdims=True)).tolist(), float(sum(log_sum_exp(A)))]


# %% wrong e_step
# These are the logarithms of the responsibilities. One step is left.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return A - totals[:, None], totals.sum()


# %% wrong e_step
# This averages the rows' log densities. L is their sum.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return np.exp(A - totals[:, None]), totals.mean()


# %% wrong e_step
# This adds up the whole table of logarithms. L adds one number for each row: the log of its
# total density.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return np.exp(A - totals[:, None]), A.sum()


# %% wrong e_step
# The far row's densities underflow, which leaves 0/0. Subtract the logarithms before calling
# `np.exp`.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return np.exp(A) / np.exp(totals[:, None]), totals.sum()


# %% wrong e_step
# Each column adds up to 1 here. It is each row that is shared out among the components.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return np.exp(A - log_sum_exp(A.T)), totals.sum()


# %% wrong e_step
# This subtracts L, the total of all the rows. Each row is shared out by its own log density.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return np.exp(A - totals.sum()), totals.sum()


# %% wrong e_step
# A 1-D array broadcasts along each row. To subtract one number from each row, the totals must
# stand as a column.
def e_step(X, weights, means, covs):
    A = log_parts(X, weights, means, covs)
    totals = log_sum_exp(A)
    return np.exp(A - totals), totals.sum()


# %% right weighted_covariance
def weighted_covariance(X, r):
    mean = np.average(X, axis=0, weights=r)
    return sum(share * np.outer(row - mean, row - mean) for share, row in zip(r, X)) / sum(r)


# %% wrong weighted_covariance
# The divisor is right, but the deviations are still from the mean of all the rows. The
# component has a mean of its own.
def weighted_covariance(X, r):
    D = X - X.mean(axis=0)
    return (r[:, None] * D).T @ D / r.sum()


# %% wrong weighted_covariance
# The mean is right, but the result is still divided by the number of rows. How many members has
# the component?
def weighted_covariance(X, r):
    D = X - r @ X / r.sum()
    return (r[:, None] * D).T @ D / len(X)


# %% wrong weighted_covariance
# The mean is not divided by the number of members. Unlike probabilities, one component's
# responsibilities need not add up to 1, nor to the number of rows.
def weighted_covariance(X, r):
    D = X - r @ X / len(X)
    return (r[:, None] * D).T @ D / r.sum()


# %% wrong weighted_covariance
# This divides by one less than the number of members. The M step subtracts nothing.
def weighted_covariance(X, r):
    D = X - r @ X / r.sum()
    return (r[:, None] * D).T @ D / (r.sum() - 1)


# %% wrong weighted_covariance
# Both factors are weighted, so each responsibility is squared. Use it once.
def weighted_covariance(X, r):
    D = X - r @ X / r.sum()
    return (r[:, None] * D).T @ (r[:, None] * D) / r.sum()


# %% wrong weighted_covariance
# The mean is not divided by the number of members. Unlike probabilities, one component's
# responsibilities need not add up to 1, nor to the number of rows.
def weighted_covariance(X, r):
    D = X - r @ X
    return (r[:, None] * D).T @ D / r.sum()


# %% right m_step
def m_step(X, R):
    R = np.asarray(R)
    weights, means, covs = [], [], []
    for j in range(R.shape[1]):
        weights.append(R[:, j].mean())
        means.append(np.average(X, axis=0, weights=R[:, j]))
        covs.append(weighted_covariance(X, R[:, j]))
    return weights, means, covs


# %% wrong m_step
# These weights are numbers of members. They should be shares that add up to 1.
def m_step(X, R):
    members = R.sum(axis=0)
    covs = np.array([weighted_covariance(X, r) for r in R.T])
    return members, R.T @ X / members[:, None], covs


# %% wrong m_step
# The means are divided by the number of rows, which pulls them towards 0. Each component has
# its own number of members.
def m_step(X, R):
    members = R.sum(axis=0)
    covs = np.array([weighted_covariance(X, r) for r in R.T])
    return members / len(X), R.T @ X / len(X), covs


# %% wrong m_step
# This gives each row wholly to its likeliest component, as K-means does. Use the fractions in
# `R`.
def m_step(X, R):
    R = np.eye(R.shape[1])[R.argmax(axis=1)]
    members = R.sum(axis=0)
    covs = np.array([weighted_covariance(X, r) for r in R.T])
    return members / len(X), R.T @ X / members[:, None], covs


# %% wrong m_step
# The numbers of members are broadcast across the features. Each should divide its own
# component's row of `means`.
def m_step(X, R):
    members = R.sum(axis=0)
    covs = np.array([weighted_covariance(X, r) for r in R.T])
    return members / len(X), R.T @ X / members, covs


# %% wrong m_step
# The means are divided by the weights, which are shares. They need the numbers of members.
def m_step(X, R):
    weights = R.mean(axis=0)
    covs = np.array([weighted_covariance(X, r) for r in R.T])
    return weights, R.T @ X / weights[:, None], covs


# %% right fit_mixture
def fit_mixture(X, R, max_rounds, tol):
    history, gain = [], np.inf
    while len(history) < max_rounds and gain >= tol:
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        gain = abs(L - history[-1]) if history else np.inf
        history = history + [L]
    return [*fitted, np.array(history)]


# %% wrong fit_mixture
# The new responsibilities never reach the next M step, so the second round repeats the first.
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        new_R, L = e_step(X, *fitted)
        history.append(L)
        if len(history) > 1 and history[-1] - history[-2] < tol:
            break
    return *fitted, history


# %% wrong fit_mixture
# This always stops after two rounds. Is the gain worked out as new minus old? L rises, where
# inertia fell.
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        history.append(L)
        if len(history) > 1 and history[-2] - history[-1] < tol:
            break
    return *fitted, history


# %% wrong fit_mixture
# This runs every round, even once the gain has dropped below `tol`.
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        history.append(L)
    return *fitted, history


# %% wrong fit_mixture
# The last round is missing from the history. Append before you decide whether to stop.
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        if history and L - history[-1] < tol:
            break
        history.append(L)
    return *fitted, history


# %% wrong fit_mixture
# This stops after one round. If you compare the first L with 0, a negative L looks like a loss.
# Or is `return` inside the loop?
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        history.append(L)
        if L - ([0] + history)[-2] < tol:
            break
    return *fitted, history


# %% wrong fit_mixture
# These parameters come from one M step too many, so they do not match the last log-likelihood.
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        history.append(L)
        if len(history) > 1 and history[-1] - history[-2] < tol:
            break
    return *m_step(X, R), history


# %% wrong fit_mixture
# This never stops after the second round, although that round already has one to be compared
# with.
def fit_mixture(X, R, max_rounds, tol):
    history = []
    for _ in range(max_rounds):
        fitted = m_step(X, R)
        R, L = e_step(X, *fitted)
        history.append(L)
        if len(history) > 2 and history[-1] - history[-2] < tol:
            break
    return *fitted, history


# %% right limit
limit = (1.0, 4 / 5, 0.0)


# %% wrong limit
# At the midpoint the distances tie and the power of e is 1, but the formula has another factor.
limit = [1, 0.5, 0]


# %% wrong limit
# At the midpoint the difference of squared distances is exactly 0, however small σ is, so
# neither component takes everything.
limit = [1, 1, 0]


# %% wrong limit
# This is what happens as σ grows very large. A small σ magnifies any difference in distance.
limit = [0.8, 0.8, 0.8]


# %% wrong limit
# This favours the farther centre. Check the order of the subtraction in the power of e.
limit = [0, 0.8, 1]


# %% wrong limit
# The middle value is the ratio of two responsibilities. They must also add up to 1.
limit = [1, 4, 0]


# %% right spike
spike = 1e-200


# %% wrong spike
# A standard deviation of exactly 0 gives no density at all. It must be positive.
spike = 0


# %% wrong spike
# This is the right direction. Dividing the width by 10 adds only about 2.3 to L, so keep going.
spike = 0.01


# %% wrong spike
# A wide bell is low everywhere, so it adds almost nothing to any value's density.
spike = 100
