"""The diagnoses that fit any exercise.

They are fixed sentences, so that feedback can repeat them without repeating anything that a
student's code produced.
"""

from enum import StrEnum


class Advice(StrEnum):
    STUB = "Replace `raise NotImplementedError()` with your code. Run that cell, then this one."
    BLANK = "Put your answer in place of the `...`, run that cell, then this one."
    UNDEFINED = "Run the answer cell above first, and keep the name that it was given."
    PLANTED_BUG = "The code still has the bug that it came with. Trace this call by hand."
    NO_RETURN = "Nothing came back. End the function with `return`: printing is not returning."
    NOT_A_FUNCTION = "This name no longer holds a function. Was it reused for a value?"
    SIGNATURE = "The function does not take the arguments that the exercise gives it."
    EQUALS_ANYTHING = "This object claims to equal anything. Return real values."
    CHANGED_INPUT = (
        "The function changed its input, so the caller's data is lost. `-=`, `.sort()` and "
        "`X[...] = ` all work in place: build a new array, or start from a copy."
    )
    LIBRARY = (
        "This hands the work to a library routine. The exercise is to write it by hand, with "
        "the NumPy basics."
    )
    TYPE = "This is not the kind of value that the exercise asks for."
    PARTS = "The function should return several values, in the order that the exercise gives."
    SHAPE = "The shape is wrong. Print `.shape` after each step, and check any `axis=`."
    TRANSPOSED = "Rows and columns have changed places. Check the order of the axes."
    NOT_A_NUMBER = "One number is wanted, and this is an array. Is a final sum or mean missing?"
    NOT_A_MASK = "A mask holds True and False. Used as an index, 0 and 1 would pick positions."
    NAN = "NaN usually comes from 0/0, the mean of nothing, or the log or root of a negative."
    INFINITY = "An infinity usually comes from dividing by 0, the log of 0, or an overflow."
    ROUNDED = "The result has been rounded. Return it in full, and round only when printing."
    INTEGERS = "The fractions have been cut off. Look for `//`, or an array that holds integers."
    SIGN = "The size is right and the sign is wrong."
    ORDER = "These are the right values in the wrong order."
    VALUES = "The values differ. Work this case on paper, then print each step of your code."
    PARTITION = "The points are grouped differently. Which number a cluster gets does not matter."
    SEALED = "That is not it. Work it through again on paper; the hints may help."
    ZERO_DIVISION = "Something was divided by zero. See what the exercise says about that case."
    UNKNOWN_NAME = "The code uses a name that is not defined. Check its spelling."
    UNSET_NAME = "A variable is used before it has a value, or only some branches give it one."
    AMBIGUOUS = (
        "`if`, `and`, `or` and `not` need a single True or False, and were given a whole array. "
        "On arrays use `&`, `|`, `~` or `np.where`, with brackets round each comparison."
    )
    BROADCAST = (
        "Two arrays have shapes that do not line up. Print both shapes: counting from the right, "
        "their sizes must be equal or 1."
    )
    INDEX = "An index is out of range or of the wrong kind. Indices are integers, and start at 0."
    RAISED = "The code stopped with an error. Start from the line shown."
    UNUSABLE = "The answer is not in the form that the exercise describes."
    HIDDEN = (
        "The visible cases pass, but other inputs do not. Read the exercise again for the "
        "sizes and edge cases that it allows."
    )
