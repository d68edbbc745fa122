"""Share a loop's passes between Python and a kernel.

A kernel runs in batches, so that Ctrl-C works. If it cannot make a pass, the batch is undone and
run again up to that pass, which Python then makes. So every error and every print is Python's own.
"""

import ast
import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any

from learnbayes.compiling import starting
from learnbayes.compiling.deciding import COMPILING, Candidate
from learnbayes.compiling.liveness import has_own

# Python makes passes for so many seconds before it looks again whether to compile.
_BATCH_SECONDS = 0.05
# Entering a kernel takes about so many seconds. An inner loop of so few passes never does.
_ENTERING, _FEW_PASSES = 3e-4, 50


class Loop(Candidate):
    """One loop of a user's function. A call of this gives what the ``for`` steps through."""

    def __init__(self, code: CodeType, node: ast.For, live: set[str], outer: list["Loop"]) -> None:
        super().__init__(code, node.lineno)
        self.node, self.live, self.is_inner = node, live, bool(outer)
        for loop in outer:
            loop.inner.append(self)
        self.may_end_early = has_own(node, ast.Break, ast.Return)

    def translate(self, roots: Sequence[object]) -> Any:
        """A new kernel for these objects."""
        from learnbayes.compiling import kernels

        return kernels.for_loop(self.node, self.live, self.code.co_filename, roots)

    def __call__(self, variables: FunctionType, maker: Any, *args: Any) -> Iterable[Any]:
        """The steps of ``maker(*args)``, less those that a kernel makes."""
        iterable: Iterable[Any] = args[0] if maker is None else maker(*args)
        try:
            parts = {None: args, range: [iterable], zip: args, enumerate: args[:1]}[maker]
            total = min(map(len, parts))
        except (KeyError, OverflowError, TypeError, ValueError):  # its length is not known
            return iterable
        if total < (_FEW_PASSES if self.is_inner and starting.mode() != "always" else 3):
            return iterable
        roots = variables, maker, *args
        return itertools.chain.from_iterable(self._batches(roots, iterable, parts))

    def _batches(
        self, roots: Sequence[Any], iterable: Any, parts: Sequence[Any]
    ) -> Iterator[Iterable[Any]]:
        """The batches of passes that Python makes, among which is always the last.

        The loop is as long as the shortest of the `parts`, which are what it steps through.
        """
        last = min(map(len, parts)) - 1
        # `wasted` is Python's time on passes that a kernel could not make.
        iterator, done, size, wasted = iter(iterable), 0, 1, 0.0
        unwarned = -1  # a bit for each line that has not warned yet
        while done < last:
            size, began = min(size, last - done), time.process_time()
            yield itertools.islice(iterator, size)
            done += size
            last = min(last, min(map(len, parts)) - 1)  # those passes may have shortened a list
            self.timed(size, seconds := time.process_time() - began)
            size = max(1, int(size * min(4, _BATCH_SECONDS / (seconds + 1e-9))))
            # A loop that may end early is judged by the time that it has already taken.
            expected = 0 if self.may_end_early else last - done
            began = time.process_time()
            if not (self._may_pay(last - done) and (call := self.call(roots, expected))):
                continue
            reached, unwarned = call.run(done, last, self.pace, unwarned)
            if call.has_ended:
                return
            skipped, done = reached - done, reached
            if type(iterable) is range:
                iterator = iter(iterable[done:])
            else:
                next(itertools.islice(iterator, skipped, skipped), None)
            if call.is_slower:
                break
            if starting.mode() == "always" or skipped * self.pace > time.process_time() - began:
                size = 1  # the kernel paid, so Python makes only the pass that it handed back
            elif call.reason and (wasted := wasted + seconds) > COMPILING / 2:
                self.warn(call.reason)
        yield iterator

    def _may_pay(self, passes: int) -> bool:
        if starting.mode() == "always":
            return passes > 0
        if self.pace > 1e-3 and any(x.machine_code for loop in self.inner for x in loop.kernels):
            return False  # the work is in an inner loop, which is compiled already
        return self.pace * passes > _ENTERING
