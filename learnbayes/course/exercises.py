"""Check a student's answer to an exercise of the course."""

import numpy as np

from learnbayes._core.arguments import flat
from learnbayes.course.answer_key import KEY, Answer


def check_answer(exercise: str, answer: object = None) -> None:
    """Print whether the answer to an exercise is right, not yet right, or not attempted.

    R: none. The exercises are in the notebooks that ``learnbayes course`` writes.

    Give three significant digits, or three decimals for a number below 0.1. An answer that is found
    by simulation may come from any seed. A wrong answer, of whatever type, gets a message and never
    an exception.

    Parameters
    ----------
    exercise : str
        Its name, such as "proportion-1".
    answer : float or array-like
        The numbers that it asks for, in its order. None or ``...`` means not attempted.

    Returns
    -------
    None

    Examples
    --------
    >>> check_answer("proportion-1", None)
    Not attempted. Put your answer in the place of None.
    >>> check_answer("proportion-1", 0.6)
    Not yet. The answer is 2 numbers, but yours has 1.
    """
    if isinstance(exercise, str) and exercise in KEY:
        print(_verdict(answer, KEY[exercise]))
    elif f"{exercise}b" in KEY:
        print("Not checked. This question has changed. To get the new one: learnbayes course DIR")
    else:
        raise ValueError(f"there is no exercise {exercise!r}; the names are {', '.join(KEY)}")


def _verdict(answer: object, right: Answer) -> str:
    if answer is None or answer is ...:
        return "Not attempted. Put your answer in the place of None."
    size = np.size(right.value)
    wanted = "one number" if size == 1 else f"{size} numbers"
    try:
        given = flat(answer, "the answer")
    except (TypeError, ValueError):
        return f"Not yet. The answer is {wanted}, but yours is a {type(answer).__name__}."
    if given.size != size:
        return f"Not yet. The answer is {wanted}, but yours has {given.size}."
    error = abs(given - right.value)
    # The error must be less than one unit in the third significant digit, or in the third
    # decimal if that is larger.
    unit = np.maximum(10 ** (np.floor(np.log10(right.value)) - 2), 0.001)
    if (error < (right.tolerance or unit)).all():
        return "Right."
    if (error <= 5 * unit).all():
        return f"Not yet. That is close, so you may have rounded too much. {right.hint}"
    return f"Not yet. {right.hint}"
