"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right normal_density
def normal_density(x, mean, sigma):
    variance = sigma**2
    return [
        np.e ** (-((v - mean) ** 2) / (2 * variance)) / (2 * np.pi * variance) ** 0.5 for v in x
    ]


# %% wrong normal_density
# The bell has the right shape, but its area is not 1. A wider bell must be lower, so sigma
# belongs in the fraction too.
def normal_density(x, mean, sigma):
    z = (x - mean) / sigma
    return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


# %% wrong normal_density
# This multiplies by the square root of 2π. Brackets are needed to keep it under the line.
def normal_density(x, mean, sigma):
    z = (x - mean) / sigma
    return np.exp(-(z**2) / 2) / sigma * np.sqrt(2 * np.pi)


# %% wrong normal_density
# This grows away from the mean. The power of e must be negative, and a minus sign inside the
# square is lost.
def normal_density(x, mean, sigma):
    z = (x - mean) / sigma
    return np.exp((-z) ** 2 / 2) / (sigma * np.sqrt(2 * np.pi))


# %% wrong normal_density
# The bell falls too quickly. The squared z-score is halved.
def normal_density(x, mean, sigma):
    z = (x - mean) / sigma
    return np.exp(-(z**2)) / (sigma * np.sqrt(2 * np.pi))


# %% wrong normal_density
# Sigma is under the square root in the fraction. It belongs outside, as it is not a variance.
def normal_density(x, mean, sigma):
    z = (x - mean) / sigma
    return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi * sigma)


# %% wrong normal_density
# Only the mean is divided by sigma. The whole deviation needs brackets.
def normal_density(x, mean, sigma):
    z = x - mean / sigma
    return np.exp(-(z**2) / 2) / (sigma * np.sqrt(2 * np.pi))


# %% right product
product = np.array([[10.0, 5.0], [5.0, 6.0]])


# %% wrong product
# This takes dot products of the rows, which is the product in the other order. The transpose
# comes first.
product = [[5, -2, 5], [-2, 1, -1], [5, -1, 10]]


# %% wrong product
# This squares each entry. Each entry of a matrix product is a whole dot product.
product = [[1, 4], [0, 1], [9, 1]]


# %% wrong product
# Check the last entry. A negative number times itself is positive.
product = [[10, 5], [5, 4]]


# %% wrong product
# The result is a table. Put each of its rows in a list of its own.
product = [10, 5, 5, 6]


# %% right covariance
def covariance(X):
    n, d = X.shape
    means = X.mean(axis=0)
    return [
        [sum((row[j] - means[j]) * (row[k] - means[k]) for row in X) / (n - 1) for k in range(d)]
        for j in range(d)
    ]


# %% wrong covariance
# This multiplies the raw values. Covariance is built from deviations, so centre each column
# first.
def covariance(X):
    return X.T @ X / (len(X) - 1)


# %% wrong covariance
# This divides by n. The deviations are from the sample's own mean, so divide by n - 1.
def covariance(X):
    D = X - X.mean(axis=0)
    return D.T @ D / len(X)


# %% wrong covariance
# This has an entry for every pair of rows. It needs one for every pair of columns, so check
# which factor is transposed.
def covariance(X):
    D = X - X.mean(axis=0)
    return D @ D.T / (len(X) - 1)


# %% wrong covariance
# This subtracts one mean for the whole table. Each column needs its own.
def covariance(X):
    D = X - X.mean()
    return D.T @ D / (len(X) - 1)


# %% wrong covariance
# This divides by n and then subtracts 1. The n - 1 needs brackets.
def covariance(X):
    D = X - X.mean(axis=0)
    return D.T @ D / len(X) - 1


# %% wrong covariance
# `-=` changes the caller's array. Put the deviations in a new one.
def covariance(X):
    X -= X.mean(axis=0)
    D = X
    return D.T @ D / (len(X) - 1)


# %% wrong covariance
# Two shapes do not match entry by entry. Is there a `*` where the formula has a matrix product?
def covariance(X):
    D = X - X.mean(axis=0)
    return D.T * D / (len(X) - 1)


# %% wrong covariance
# The means are taken along the rows. Each column needs its own mean.
def covariance(X):
    D = X - X.mean(axis=1)
    return D.T @ D / (len(X) - 1)


# %% right ys
ys = np.array([0.1, 0.7, 0.1, 0.7, 0.1])


# %% wrong ys
# These are the squares of x, but from 0 to 4 they only rise, so the products cannot
# cancel.
ys = [0, 1, 4, 9, 16]


# %% wrong ys
# A falling line has a negative covariance. The positive and negative products must cancel.
ys = [4, 3, 2, 1, 0]


# %% right variance_along
def variance_along(cov, direction):
    return float(np.sum(cov * np.outer(direction, direction)) / np.sum(direction**2))


# %% wrong variance_along
# The direction is used at its full length, which magnifies the shadows. Make it a unit vector
# first.
def variance_along(cov, direction):
    return direction @ cov @ direction


# %% wrong variance_along
# The direction is divided by its squared length. A length needs a square root.
def variance_along(cov, direction):
    v = direction / (direction @ direction)
    return v @ cov @ v


# %% wrong variance_along
# `*` multiplies entry by entry and leaves a table. The formula uses matrix products.
def variance_along(cov, direction):
    v = direction / np.linalg.norm(direction)
    return v * cov * v


# %% wrong variance_along
# This is the standard deviation in that direction. The task asks for the variance.
def variance_along(cov, direction):
    v = direction / np.linalg.norm(direction)
    return np.sqrt(v @ cov @ v)


# %% wrong variance_along
# The direction appears twice in the formula, and only one of the two is a unit vector here.
def variance_along(cov, direction):
    return direction @ cov @ direction / np.linalg.norm(direction)


# %% wrong variance_along
# The direction is divided by the sum of its entries, which is not its length.
def variance_along(cov, direction):
    v = direction / direction.sum()
    return v @ cov @ v


# %% wrong variance_along
# `/=` changes the caller's array. Put the unit vector in a new one.
def variance_along(cov, direction):
    direction /= np.linalg.norm(direction)
    return direction @ cov @ direction


# %% right is_covariance
def is_covariance(M):
    if not np.allclose(M, M.T):
        return False
    return all(value > -1e-9 for value in np.linalg.eigh(M)[0])


# %% wrong is_covariance
# This demands positive eigenvalues. Zero is allowed: it means no variance in some direction.
def is_covariance(M):
    return np.allclose(M, M.T) and np.linalg.eigvalsh(M).min() > 0


# %% wrong is_covariance
# An eigenvalue of -1e-15 is a zero with rounding error. Allow the tolerance.
def is_covariance(M):
    return np.allclose(M, M.T) and np.linalg.eigvalsh(M).min() >= 0


# %% wrong is_covariance
# A positive diagonal covers only the directions of the axes. The eigenvalues cover them all.
def is_covariance(M):
    return np.allclose(M, M.T) and np.diag(M).min() >= -1e-9


# %% wrong is_covariance
# This matrix is not symmetric, and `eigvalsh` does not notice. Test for that separately.
def is_covariance(M):
    return np.linalg.eigvalsh(M).min() >= -1e-9


# %% wrong is_covariance
# These mirror-image entries differ only by rounding. The test of symmetry needs a tolerance
# too.
def is_covariance(M):
    return np.array_equal(M, M.T) and np.linalg.eigvalsh(M).min() >= -1e-9


# %% wrong is_covariance
# A covariance may be negative, when one feature falls as the other rises. It is the eigenvalues
# that may not.
def is_covariance(M):
    return np.allclose(M, M.T) and M.min() >= -1e-9


# %% wrong is_covariance
# Two negative eigenvalues have a positive product, so a determinant can miss them. Look at the
# eigenvalues themselves.
def is_covariance(M):
    return np.allclose(M, M.T) and np.linalg.det(M) >= -1e-9


# %% wrong is_covariance
# This is satisfied by one eigenvalue that is not negative. Every one of them must pass.
def is_covariance(M):
    return np.allclose(M, M.T) and (np.linalg.eigvalsh(M) >= -1e-9).any()


# %% wrong is_covariance
# Comparing an array gives a True or False for each entry, and `if` and `and` need just one.
# Reduce each test to a single answer first.
def is_covariance(M):
    return M == M.T and np.linalg.eigvalsh(M) >= -1e-9


# %% right mahalanobis
def mahalanobis(X, mean, cov):
    return [float((row - mean) @ np.linalg.solve(cov, row - mean)) ** 0.5 for row in X]


# %% wrong mahalanobis
# This multiplies by the covariance, so directions with more spread count for more. They should
# count for less.
def mahalanobis(X, mean, cov):
    D = X - mean
    return np.sqrt(np.sum((D @ cov) * D, axis=1))


# %% wrong mahalanobis
# This is the squared distance. Keep the square root.
def mahalanobis(X, mean, cov):
    D = X - mean
    return np.sum((D @ np.linalg.inv(cov)) * D, axis=1)


# %% wrong mahalanobis
# This divides by the variances alone, as z-scores do, and ignores the tilt. Invert the whole
# matrix.
def mahalanobis(X, mean, cov):
    D = X - mean
    return np.sqrt(np.sum((D @ np.diag(1 / np.diag(cov))) * D, axis=1))


# %% wrong mahalanobis
# This measures from the mean of the rows given. Use the cloud's mean, which is passed in.
def mahalanobis(X, mean, cov):
    D = X - X.mean(axis=0)
    return np.sqrt(np.sum((D @ np.linalg.inv(cov)) * D, axis=1))


# %% wrong mahalanobis
# This pairs each row with every other row as well as itself. The last line was right as it came.
def mahalanobis(X, mean, cov):
    D = X - mean
    return np.sqrt(np.sum(D @ np.linalg.inv(cov) @ D.T, axis=1))


# %% right gaussian_density
def gaussian_density(X, mean, cov):
    values, vectors = np.linalg.eigh(cov)
    z = (X - mean) @ vectors / np.sqrt(values)
    return np.prod(np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi * values), axis=1).tolist()


# %% wrong gaussian_density
# The power of e holds the distance, and should hold its square.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-m / 2) / np.sqrt((2 * np.pi) ** len(mean) * np.linalg.det(cov))


# %% wrong gaussian_density
# This has one factor of 2π under the root. Each feature brings its own.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-(m**2) / 2) / np.sqrt((2 * np.pi) * np.linalg.det(cov))


# %% wrong gaussian_density
# 2π is raised to the number of rows. The power d is the number of features.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-(m**2) / 2) / np.sqrt((2 * np.pi) ** len(X) * np.linalg.det(cov))


# %% wrong gaussian_density
# This is right only for two features. The power of 2π depends on d.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-(m**2) / 2) / np.sqrt((2 * np.pi) ** 2 * np.linalg.det(cov))


# %% wrong gaussian_density
# The determinant is a product of variances, and the widths are standard deviations. It belongs
# under the square root.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-(m**2) / 2) / np.sqrt((2 * np.pi) ** len(mean)) / np.linalg.det(cov)


# %% wrong gaussian_density
# The product of the diagonal is the determinant only when the covariances are 0.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-(m**2) / 2) / np.sqrt((2 * np.pi) ** len(mean) * np.prod(np.diag(cov)))


# %% wrong gaussian_density
# Only π is raised to the power d. The 2 belongs inside the brackets with it.
def gaussian_density(X, mean, cov):
    m = mahalanobis(X, mean, cov)
    return np.exp(-(m**2) / 2) / np.sqrt(2 * np.pi ** len(mean) * np.linalg.det(cov))


# %% right whiten
def whiten(X):
    root = np.linalg.cholesky(np.cov(X.T))
    return np.linalg.solve(root, (X - X.mean(axis=0)).T).T.tolist()


# %% right whiten
def whiten(X):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ vectors / np.sqrt(values) @ vectors.T


# %% wrong whiten
# These are z-scores. Each variance is 1, but the cloud is still tilted: turn it before you
# rescale it.
def whiten(X):
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


# %% wrong whiten
# This divides by the eigenvalues, which are variances. Divide by standard deviations.
def whiten(X):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ vectors / values


# %% wrong whiten
# The cloud is turned on to its own axes, but each still has its old variance.
def whiten(X):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ vectors


# %% wrong whiten
# The cloud is round, but it is not at the origin. Undo the shift first.
def whiten(X):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return X @ vectors / np.sqrt(values)


# %% wrong whiten
# This whitens with a covariance that divides by n. The task divides by n - 1.
def whiten(X):
    values, vectors = np.linalg.eigh(np.cov(X.T, bias=True))
    return (X - X.mean(axis=0)) @ vectors / np.sqrt(values)


# %% wrong whiten
# The inner sizes of a product do not match. The table of rows goes on the left of `@`, and
# `np.cov` takes rows as features unless you pass `rowvar=False`.
def whiten(X):
    values, vectors = np.linalg.eigh(np.cov(X))
    return (X - X.mean(axis=0)) @ vectors / np.sqrt(values)
