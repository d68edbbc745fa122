"""Port one file: observe it in R, translate it, write it, and compare it with R."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from learnbayes.porting import r_documents
from learnbayes.porting.observing import ChunkSource, Script, observe, read_script
from learnbayes.porting.pipeline import Translation, translate
from learnbayes.porting.report import PortedFile
from learnbayes.testing import ScriptError, compare
from learnbayes.testing.documents import read_document
from learnbayes.testing.files import read_text, write_whole
from learnbayes.testing.findings import Finding


def port_file(source: Path, target: Path, force: bool) -> PortedFile:
    """Port a file. Whatever goes wrong is in the result, so that other files go on."""
    try:
        _check_target(target, force)
        document = read_document(source) if target.suffix == ".ipynb" else None
        sources = r_documents.sources_in(document) if document else [ChunkSource(read_text(source))]
        script = read_script(sources, observe(sources, source), is_document=bool(document))
        missing_package = _check_that_it_ran(script)
        translation = translate(script)
        text = (
            r_documents.notebook(document, script, translation)
            if document
            else translation.texts[0]
        )
        _check_target(target, force)  # again, as the R script may have made it
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, [text.rstrip("\n"), "\n"])
    except (ScriptError, ValueError, OSError) as error:
        return PortedFile(source, target, "failed", (str(error),))
    except Exception as error:  # a fault in a rule
        cause = f"the translator failed, which is a bug in learnbayes: {error!r}"
        return PortedFile(source, target, "failed", (cause,))
    left = sum(gap.statements for gap in translation.gaps)
    written = PortedFile(
        source,
        target,
        "unfinished",
        tuple(f"line {gap.line}: {gap.reason}" for gap in translation.gaps),
        statements=translation.statements,
        translated=translation.statements - left,
    )
    if missing_package:
        return replace(written, notes=(f"Nothing is proved, since R stopped at {missing_package}",))
    return _with_verdict(written, translation)


def _check_that_it_ran(script: Script) -> str:
    """Refuse a script that R cannot read or run.

    One that only lacks a package is still ported. The result is then R's message, and otherwise
    blank.
    """
    for chunk in (chunk for chunk in script.chunks if chunk.is_run):
        if chunk.error:
            raise ScriptError(f"R cannot read it: {chunk.error}")
    errors = [error for chunk in script.chunks for error in chunk.errors()]
    if missing_package := [error for error in errors if "there is no package called" in error]:
        return missing_package[0]
    if errors:
        raise ScriptError(f"R cannot run it: {errors[0]}")
    return ""


def _check_target(target: Path, force: bool) -> None:
    if os.path.lexists(target) and not force:
        raise FileExistsError(f"{target} exists already; to replace it, use --force")


def _described(failures: Iterable[Finding]) -> Iterator[str]:
    """A line for each difference. A cause that repeats the one before it becomes "as above"."""
    last_cause = None
    for finding in failures:
        is_repeated = finding.cause and finding.cause == last_cause
        yield str(replace(finding, cause="as above") if is_repeated else finding).strip()
        last_cause = finding.cause or last_cause


def _with_verdict(file: PortedFile, translation: Translation) -> PortedFile:
    """Compare a port that has been written with its R script, and put the outcome in `file`."""
    to_do = [gap.line for gap in translation.gaps]
    try:
        comparison = compare(file.source, file.target, cwd=file.source.parent, ignore=to_do)
        differences = tuple(_described(comparison.failures))
        if not comparison and not differences:
            differences = (str(comparison),)
    except (ScriptError, ValueError) as error:
        differences = (str(error).splitlines()[0],)
        if translation.gaps and "NotImplementedError" in differences[0]:
            return replace(file, notes=("The Python stops where it needs one of these lines.",))
    notes: tuple[str, ...] = ()
    if translation.unrun_lines:
        lines = ", ".join(map(str, translation.unrun_lines))
        notes = (
            f"Not checked, as R never ran it: the code at line{'s' * (',' in lines)} {lines}.",
        )
    if translation.gaps:
        verdict = () if differences else ("All the rest gives what R gives.",)
        return replace(file, details=file.details + differences, notes=verdict + notes)
    return replace(
        file, outcome="different" if differences else "proved", details=differences, notes=notes
    )
