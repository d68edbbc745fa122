"""Add calls to a script's syntax tree that tell the recorders what it does.

Each added call passes its value through unchanged, and no line moves.
"""

import ast

from learnbayes.testing.python_source import Source

_PRINTERS = {"print", "cat", "display", "pprint", "write"}
_ROUNDERS = {"round", "round_", "around", "signif"}
# Functions that make text of their arguments, and methods that make text of their object.
_FORMATTERS = {"format", "str", "repr", "sprintf", "paste", "paste0", "pprint", "array2string"}
_RENDERERS = {"to_string", "to_markdown", "to_latex", "to_html", "to_csv"}
_MODULES = {"np", "numpy", "lb", "learnbayes"}


def instrumented(tree: ast.Module, source: Source) -> ast.Module:
    """The script, with calls of these hooks added.

    ``__after_statement__`` follows each statement, and ``__keep_locals__`` ends ``main()``; main.py
    defines both. `Console.hooks` has those that go around the values which are printed.
    """
    if source.cells:
        _show_last_values(tree, source)
    _Formatting().visit(tree)
    tree.body = _with_statement_hooks(tree.body)
    return ast.fix_missing_locations(tree)


def _hook(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [*arguments], []), arguments[0])


def _show_last_values(tree: ast.Module, source: Source) -> None:
    """Display each cell's last value, as Jupyter does unless a semicolon follows it."""
    last_of_cell = {source.place(node.lineno).partition(",")[0]: node for node in tree.body}
    lines = source.text.split("\n")
    for node in last_of_cell.values():
        rest = lines[(node.end_lineno or 1) - 1].encode()[node.end_col_offset :]
        if isinstance(node, ast.Expr) and not rest.lstrip().startswith(b";"):
            node.value = _hook("__display__", node.value)


class _Formatting(ast.NodeTransformer):
    """Report the values that are made into text, or rounded to be printed.

    Text may show few digits of a number, or only the ends of an array. The value behind it can
    still be checked in full.
    """

    is_printing = False

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return node  # a message is not printed, and a function that has one may be compiled

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        node.value = _hook("__formatting__", self._visit_printed(node.value))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        is_text = isinstance(node.left, ast.Constant) and isinstance(node.left.value, str)
        if not (is_text and isinstance(node.op, ast.Mod)):
            return self.generic_visit(node)
        node.right = _hook("__formatting__", self._visit_printed(node.right))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        name = getattr(function, "attr", None) or getattr(function, "id", "")
        was_printing = self.is_printing
        self.is_printing = was_printing or name in _PRINTERS or name in _FORMATTERS
        self.generic_visit(node)
        self.is_printing = was_printing

        is_method = (
            isinstance(function, ast.Attribute)
            and getattr(function.value, "id", "") not in _MODULES
        )
        has_argument = bool(node.args) and not isinstance(node.args[0], ast.Starred)
        if name in _FORMATTERS:
            node.args = [self._reported(argument) for argument in node.args]
            for keyword in node.keywords if name == "format" else []:
                keyword.value = _hook("__formatting__", keyword.value)
        elif name == "write" and is_method and has_argument:
            node.args[0] = _hook("__writing__", node.args[0])
        elif name == "savetxt" and len(node.args) > 1:
            node.args[1] = _hook("__writing__", node.args[1])
        elif isinstance(function, ast.Attribute) and name in _RENDERERS:
            to_file = has_argument and name == "to_csv"
            function.value = _hook("__writing__" if to_file else "__operand__", function.value)
            return node if to_file else _hook("__rendered__", node)
        elif name in _ROUNDERS and was_printing and (is_method or has_argument):
            if isinstance(function, ast.Attribute) and is_method:
                function.value = _hook("__operand__", function.value)
            else:
                node.args[0] = _hook("__operand__", node.args[0])
            return _hook("__rounded__", node)
        return node

    def _reported(self, argument: ast.expr) -> ast.expr:
        if isinstance(argument, ast.Starred):
            argument.value = _hook("__formatting__", argument.value)
        elif not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
            return _hook("__formatting__", argument)
        return argument

    def _visit_printed(self, node: ast.expr) -> ast.expr:
        was_printing, self.is_printing = self.is_printing, True
        visited: ast.expr = self.visit(node)
        self.is_printing = was_printing
        return visited


def _with_statement_hooks(body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements, each followed by a call that notes it. A loop counts as one, as in R."""
    watched: list[ast.stmt] = []
    for node in body:
        watched.append(node)
        if isinstance(node, ast.If | ast.Try | ast.With):
            node.body = _with_statement_hooks(node.body)
            if not isinstance(node, ast.With):
                node.orelse = _with_statement_hooks(node.orelse)
        elif isinstance(node, ast.FunctionDef) and node.name == "main" and not node.decorator_list:
            keep = ast.parse("__keep_locals__(__locals__())").body
            node.body = [ast.Try(_with_statement_hooks(node.body), [], [], keep)]
        elif not _is_declaration(node):
            watched += ast.parse(f"__after_statement__({node.lineno}, {_assigned(node)!r})").body
    return watched


def _is_declaration(node: ast.stmt) -> bool:
    """Imports, definitions and docstrings, some of which must stay first."""
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _assigned(statement: ast.stmt) -> list[str]:
    """The names that a statement binds, stores into or appends to."""
    names = []
    for node in ast.walk(statement):
        grows = isinstance(node, ast.Attribute) and node.attr in ("append", "extend")
        if grows or isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name):
                names.append(node.id)
    return names
