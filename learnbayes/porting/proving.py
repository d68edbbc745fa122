"""Port one file: observe it in R, translate it, write it, and hold it against R."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from learnbayes.porting import r_documents
from learnbayes.porting.observing import Script, Source, observe, read_script
from learnbayes.porting.report import PortedFile
from learnbayes.porting.translation import Translation, translate
from learnbayes.testing import ScriptError, compare
from learnbayes.testing.documents import read_document, read_text
from learnbayes.testing.findings import Finding


def port_file(source: Path, target: Path, force: bool) -> PortedFile:
    """Port a file. Whatever goes wrong is in the result, so that other files go on."""
    try:
        document = read_document(source) if target.suffix == ".ipynb" else None
        sources = r_documents.sources_in(document) if document else [Source(read_text(source))]
        script = read_script(sources, observe(sources, source), is_document=bool(document))
        lacking = _check_that_it_ran(script)
        translation = translate(script)
        text = (
            r_documents.notebook(document, script, translation)
            if document
            else translation.texts[0]
        )
        _write(target, text.rstrip("\n") + "\n", force)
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
    if lacking:
        return replace(written, notes=(f"Nothing is proved, since R stopped at {lacking}",))
    return _proved(written, translation)


def _check_that_it_ran(script: Script) -> str:
    """Refuse a script that R cannot run, unless it only lacks a package; then say which."""
    for piece in (piece for piece in script.pieces if piece.is_run):
        if piece.error:
            raise ScriptError(f"R cannot read it: {piece.error}")
    errors = [error for piece in script.pieces for error in piece.errors()]
    if lacking := [error for error in errors if "there is no package called" in error]:
        return lacking[0]
    if errors:
        raise ScriptError(f"R cannot run it: {errors[0]}")
    return ""


def _write(target: Path, text: str, force: bool) -> None:
    """Write the whole file or none of it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_text(text, "utf-8")
        if os.path.lexists(target) and not force:  # the script may have made it
            raise FileExistsError(f"{target} exists already; to replace it, use --force")
        draft.replace(target)


def _described(failures: Iterable[Finding]) -> Iterator[str]:
    """A line for each difference. A cause is spelt out only where it is not the last one."""
    last_cause = None
    for finding in failures:
        is_repeated = finding.cause and finding.cause == last_cause
        yield str(replace(finding, cause="as above") if is_repeated else finding).strip()
        last_cause = finding.cause or last_cause


def _proved(file: PortedFile, translation: Translation) -> PortedFile:
    waived = [gap.line for gap in translation.gaps]
    try:
        comparison = compare(file.source, file.target, cwd=file.source.parent, ignore=waived)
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
