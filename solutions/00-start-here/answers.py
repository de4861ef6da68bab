"""Other right answers, and wrong ones with their diagnoses. This file is never released."""


# %% right to_kilograms
def to_kilograms(grams):
    return [mass * 0.001 for mass in grams]


# %% wrong to_kilograms
# This converts the wrong way. A kilogram is the larger unit, so the numbers should get smaller.
def to_kilograms(grams):
    return grams * 1000


# %% wrong to_kilograms
# The fractions of a kilogram are lost. `//` and `int` both round down to a whole number.
def to_kilograms(grams):
    return grams // 1000


# %% wrong to_kilograms
# These are ten times too large. Count the grams in a kilogram again.
def to_kilograms(grams):
    return grams / 100


# %% wrong to_kilograms
# Only the first mass comes back. A `return` inside a loop ends the function on the first pass.
def to_kilograms(grams):
    for mass in grams:
        return mass / 1000


# %% wrong to_kilograms
# These are still grams. Arithmetic makes a new array and leaves the old one as it was, so return
# the new one.
def to_kilograms(grams):
    grams / 1000
    return grams


# %% right column_ranges
def column_ranges(table):
    return [max(table[:, j]) - min(table[:, j]) for j in range(table.shape[1])]


# %% right column_ranges
def column_ranges(table):
    return np.ptp(table, axis=0)


# %% wrong column_ranges
# This gives one range for each row. The axis that you name is the one that disappears.
def column_ranges(table):
    return table.max(axis=1) - table.min(axis=1)


# %% wrong column_ranges
# This is the range of the whole table. Without an `axis`, every number is pooled.
def column_ranges(table):
    return table.max() - table.min()


# %% wrong column_ranges
# This subtracts the smallest value of the whole table. Each column has its own smallest value.
def column_ranges(table):
    return table.max(axis=0) - table.min()


# %% wrong column_ranges
# This is the last row minus the first. The columns are not sorted.
def column_ranges(table):
    return table[-1] - table[0]


# %% wrong column_ranges
# These are the ranges of the penguins in `X`. Work on the argument, `table`, so that the function
# suits any table.
def column_ranges(table):
    return X.max(axis=0) - X.min(axis=0)


# %% wrong column_ranges
# Python wanted one True or False and was given a whole row. Its own `max(...)` and `min(...)`
# cannot compare rows, but an array's methods can take an `axis`.
def column_ranges(table):
    return max(table) - min(table)


# %% right predicted_shape
predicted_shape = [5, 3]

# %% wrong predicted_shape
# The sizes are in the wrong order. `[:, None]` keeps the birds on axis 0 and adds an axis after it.
predicted_shape = (3, 5)

# %% wrong predicted_shape
# That is the shape before the subtraction. What happens to a size of 1 when it meets another size?
predicted_shape = (5, 1)

# %% wrong predicted_shape
# `[:, None]` adds a second axis, and subtracting never takes an axis away.
predicted_shape = (5,)

# %% wrong predicted_shape
# The shapes are lined up, not joined end to end. The result has as many axes as the longer shape.
predicted_shape = (5, 1, 3)


# %% wrong predicted_shape
# `[:, None]` adds a second axis, and subtracting never takes an axis away.
predicted_shape = (3,)


# %% wrong predicted_shape
# That counts the numbers in the result. A shape gives one size for each axis.
predicted_shape = (15,)


# %% right row_shares
def row_shares(counts):
    return counts / np.sum(counts, axis=1, keepdims=True)


# %% right row_shares
def row_shares(counts):
    return [[count / sum(row) for count in row] for row in counts]


# %% wrong row_shares
# This makes each column add up to 1. The totals were right: the trouble is how they line up.
def row_shares(counts):
    return counts / counts.sum(axis=0)


# %% wrong row_shares
# This divides by the total of the whole table. Each row needs its own total.
def row_shares(counts):
    return counts / counts.sum()


# %% wrong row_shares
# The totals now act as a column, but they are the totals of the columns. Check the `axis`.
def row_shares(counts):
    return counts / counts.sum(axis=0)[:, None]


# %% wrong row_shares
# The new axis has gone on the table, which is now 3-D. It is the totals that need it.
def row_shares(counts):
    return counts[:, None] / counts.sum(axis=1)


# %% right rows_between
def rows_between(table, j, low, high):
    is_outside = (table[:, j] < low) | (table[:, j] > high)
    return table[~is_outside, :]


# %% right rows_between
def rows_between(table, j, low, high):
    return table[[i for i in range(len(table)) if low <= table[i, j] <= high]]


# %% wrong rows_between
# Python wanted one True or False and was given a whole mask. That happens with `and`, with
# `low <= x <= high`, and with `&` when the comparisons are not in round brackets.
def rows_between(table, j, low, high):
    return table[low <= table[:, j] <= high]


# %% wrong rows_between
# A row that is exactly on `low` or `high` is left out. Both ends are included.
def rows_between(table, j, low, high):
    return table[(table[:, j] > low) & (table[:, j] < high)]


# %% wrong rows_between
# A row that is exactly on `high` is left out. Unlike in Python's `range`, both ends are included.
def rows_between(table, j, low, high):
    return table[(table[:, j] >= low) & (table[:, j] < high)]


# %% wrong rows_between
# Every row is kept. Any number passes at least one of the comparisons, and a row must pass both.
def rows_between(table, j, low, high):
    return table[(table[:, j] >= low) | (table[:, j] <= high)]


# %% wrong rows_between
# This is the mask itself. Use it to pick out the rows.
def rows_between(table, j, low, high):
    return (table[:, j] >= low) & (table[:, j] <= high)


# %% wrong rows_between
# These are the values from column `j` alone. The whole rows are wanted.
def rows_between(table, j, low, high):
    column = table[:, j]
    return column[(column >= low) & (column <= high)]


# %% wrong rows_between
# The mask does not have one entry for each row. Check how you take out the column: `table[j]` is
# a row.
def rows_between(table, j, low, high):
    return table[(table[j] >= low) & (table[j] <= high)]


# %% wrong rows_between
# This tests every number in the table, and keeps single numbers. Only column `j` should decide.
def rows_between(table, j, low, high):
    return table[(table >= low) & (table <= high)]


# %% wrong rows_between
# An empty list does not know how many columns the table had. Indexing `table` with a mask keeps
# them, even when no row is left.
def rows_between(table, j, low, high):
    return np.array([row for row in table if low <= row[j] <= high])
