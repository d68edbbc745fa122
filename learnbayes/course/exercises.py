"""Check a student's answer to an exercise of the course."""

import numpy as np

from learnbayes._core.arguments import flat
from learnbayes.course.answer_key import KEY, Answer


def check_answer(exercise: str, answer: object = None) -> None:
    """Print whether the answer to an exercise is right, not yet right, or not attempted.

    R: none. The exercises are in the notebooks that ``learnbayes course`` writes.

    No answer raises an error. Three significant digits are enough, and an answer that comes from
    simulation may be off by as much as another seed would move it.

    Parameters
    ----------
    exercise : str
        Its name, such as "proportion-1".
    answer : float or array-like
        The numbers that it asks for, in its order. None or ``...`` is no attempt.

    Returns
    -------
    None

    Examples
    --------
    >>> lb.check_answer("proportion-1", None)
    Not attempted. Put your answer in the place of None.
    >>> lb.check_answer("proportion-1", 0.6)
    Not yet. The answer is 2 numbers, but yours has 1.
    """
    if not isinstance(exercise, str) or exercise not in KEY:
        raise ValueError(f"there is no exercise {exercise!r}; the names are {', '.join(KEY)}")
    print(_verdict(answer, KEY[exercise]))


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
    if (abs(given - right.value) <= right.within).all():
        return "Right."
    return f"Not yet. {right.hint}"
