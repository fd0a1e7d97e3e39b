"""Calls a function answer once for each case. It runs on Python 2 and 3, hence the type comments.

The protocol is in src/executor/function.rs, and the form of values in src/value/wire.rs.
"""

import __future__

import _ast
import io
import itertools
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONTROL = 3
RESULT = io.open(4, "wb")
FOLDER = os.path.dirname(os.path.abspath(__file__))
PATH = os.path.join(FOLDER, "answer" + os.path.splitext(__file__)[1])
ENTRY = os.environ.get("GOLFCHECK_ENTRY", "")
IS_FOR_TRIALS = "GOLFCHECK_TRIALS" in os.environ
FUTURE_FLAGS = sum(
    getattr(__future__, name).compiler_flag for name in __future__.all_feature_names[1:]
)
IS_PYTHON_2 = sys.version_info[0] == 2
UNICODE = type(b"".decode())
INTEGERS = (int, type(1 << 64))

# `serve`, `respond` and `call` stand above the answer. Python 2 also counts the call.
WRAPPER_FRAMES = 4 if IS_PYTHON_2 else 3


class Unfit(Exception):
    """The function does not take its arguments in these groups."""


class Invalid(Exception):
    """The source holds no function. The argument says why."""


def reply(line):
    # type: (str) -> bool
    """Answers golfcheck, and waits for the next case. Returns whether there is one."""
    for stream in RESULT, sys.stdout, sys.__stdout__, sys.stderr:
        try:
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, ValueError):
            pass
    os.write(CONTROL, line.encode() + b"\n")
    return bool(os.read(CONTROL, 1))


def show_error():
    # type: () -> None
    """Prints the current exception, without the wrapper's frames."""
    if IS_FOR_TRIALS:
        return
    import traceback

    kind, error, trace = sys.exc_info()
    while trace and trace.tb_frame.f_code.co_filename != PATH:
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace, 5)


def is_bare(statement, *kinds):
    # type: (Any, *type) -> bool
    return isinstance(statement, _ast.Expr) and isinstance(statement.value, kinds)


def load(source):
    # type: (bytes) -> Any
    """Runs the source, and picks the anonymous function, else `f`, else the first."""
    try:
        code = compile(source, PATH, "exec", 0, True)
    except (SyntaxError, ValueError):
        show_error()
        raise Invalid("")  # noqa: B904
    tree = compile(source, PATH, "exec", _ast.PyCF_ONLY_AST, True)  # type: Any
    scope = {"__name__": "answer"}  # type: dict[str, Any]

    def evaluate(node):
        # type: (Any) -> Any
        flags = code.co_flags & FUTURE_FLAGS
        return eval(compile(_ast.Expression(node), PATH, "eval", flags), scope)

    # A last call may be what makes the function, and must run only once.
    last_call = None
    if tree.body and is_bare(tree.body[-1], _ast.Call):
        last_call = tree.body.pop()
    eval(compile(tree, PATH, "exec", 0, True), scope)
    made = last_call and evaluate(last_call.value)
    if ENTRY:
        if not callable(scope.get(ENTRY)):
            raise Invalid("the source defines no function named " + ENTRY)
        return scope[ENTRY]
    if callable(made):
        return made

    names = []
    for node in tree.body:
        if is_bare(node, _ast.Lambda, _ast.Attribute, _ast.Name):
            value = evaluate(node.value)
            if callable(value):
                return value
        elif isinstance(node, _ast.FunctionDef):
            names.append(node.name)
        elif isinstance(node, _ast.Assign):
            names += [target.id for target in node.targets if isinstance(target, _ast.Name)]
    for name in ["f"] + own_functions(scope, names) + names:
        if callable(scope.get(name)):
            return scope[name]
    raise Invalid("the source defines no function")


def own_functions(scope, written_names):
    # type: (dict[str, Any], list[str]) -> list[str]
    """The names of the answer's own functions, unlike an alias such as `p=print`.

    Those that are written out come first, and then those that `exec` has defined.
    """
    own = [name for name in scope if getattr(scope[name], "__globals__", None) is scope]
    own.sort(key=lambda name: scope[name].__code__.co_firstlineno)
    return [name for name in written_names if name in own] + own


def read_value(request, line):
    # type: (io.BytesIO, bytes) -> Any
    kind = line[:1]
    body = line[1:-1]
    if kind == b"i":
        return int(body)
    if kind == b"f":
        return float(body)
    if kind == b"s":
        text = request.read(int(body))
        return text if IS_PYTHON_2 else text.decode("utf-8", "surrogateescape")
    if kind == b"b":
        return body == b"true"
    if kind == b"n":
        return None
    items = [read_value(request, line) for line in iter(request.readline, b"]\n")]
    if kind == b"[":
        return items
    return {items[index]: items[index + 1] for index in range(0, len(items), 2)}


class Request:
    """The arguments of one call, and what to hand back."""

    def __init__(self, request):
        # type: (io.BytesIO) -> None
        sizes = map(int, request.readline().split())
        self.most_items, self.result_argument = map(int, request.readline().split())
        self.groups = [
            [read_value(request, request.readline()) for _ in range(size)] for size in sizes
        ]

    def wanted(self, result):
        # type: (Any) -> Any
        if self.result_argument:
            return list(itertools.chain(*self.groups))[self.result_argument - 1]
        if self.most_items and hasattr(result, "__iter__") and not isinstance(result, str):
            return list(itertools.islice(result, self.most_items))
        return result


def write_line(line):
    # type: (str) -> None
    RESULT.write(line.encode() + b"\n")


def write_value(value):
    # type: (Any) -> None
    if isinstance(value, UNICODE):
        value = value.encode("utf-8", "strict" if IS_PYTHON_2 else "surrogateescape")
    if isinstance(value, (bytes, bytearray)):
        RESULT.write(b"s%d\n%s" % (len(value), bytes(value)))
    elif value is None:
        write_line("n")
    elif isinstance(value, bool):
        write_line("b%s" % value)
    elif isinstance(value, INTEGERS):
        write_line("i%d" % value)
    elif isinstance(value, float):
        write_line("f" + float.__repr__(value))
    elif hasattr(value, "tolist"):
        write_value(value.tolist())
    elif hasattr(value, "denominator"):
        write_line("r%d/%d" % (value.numerator, value.denominator))
    elif hasattr(value, "is_finite"):
        write_line("f%s" % value)
    elif isinstance(value, dict):
        write_line("{")
        for key in value:
            write_value(key)
            write_value(value[key])
        write_line("]")
    elif isinstance(value, complex) and not value.imag:
        write_value(value.real)
    elif not hasattr(value, "__iter__") and not hasattr(value, "__len__"):
        # Something like a match object can only serve as a truthy or a falsy result.
        write_value({"object": type(value).__name__} if value else {})
    else:
        write_line("[")
        for item in value:
            write_value(item)
        write_line("]")


def without_digit_limit(work, *arguments):
    # type: (Any, *Any) -> Any
    """Python refuses to convert long integers. That limit binds the answer, and not the wrapper."""
    if not hasattr(sys, "get_int_max_str_digits"):
        return work(*arguments)
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return work(*arguments)
    finally:
        sys.set_int_max_str_digits(limit)


def call(function, groups):
    # type: (Any, list[list[Any]]) -> Any
    """Passes each group of arguments to what the call before it returned."""
    result = function
    for arguments in groups:
        try:
            result = result(*arguments)
        except TypeError as error:
            trace = sys.exc_info()[2]
            if trace and trace.tb_next:
                raise
            # The error came before any of the answer's code ran.
            raise Unfit(error)  # noqa: B904
    return result


def read_request():
    # type: () -> io.BytesIO
    return io.BytesIO(os.read(0, os.fstat(0).st_size))


def respond(function, request_bytes):
    # type: (Any, io.BytesIO) -> str
    """Makes one call, leaves its result, and returns the reply."""
    request = without_digit_limit(Request, request_bytes)
    if hasattr(sys.stdout, "softspace"):
        sys.stdout.softspace = 0
    try:
        result = request.wanted(call(function, request.groups))
        sys.stdout.flush()
        has_printed = os.fstat(1).st_size > 0
        if callable(result):
            return "function"
        without_digit_limit(write_value, None if has_printed else result)
        return "value"
    except Unfit as error:
        sys.stderr.write("%s\n" % error)
        return "unfit"
    except BaseException:
        show_error()
        return "threw"


def serve():
    # type: () -> None
    with open(PATH, "rb") as file:
        source = file.read()
    try:
        function = load(source)
    except Invalid as error:
        sys.stderr.write("%s\n" % error)
        reply("invalid")
        sys.exit(1)
    sys.setrecursionlimit(sys.getrecursionlimit() + WRAPPER_FRAMES)
    line = "ready for values"
    while reply(line):
        line = respond(function, read_request())


def serve_trials():
    # type: () -> None
    import signal
    import warnings

    def give_up(*_):
        # type: (*Any) -> None
        raise Unfit("the call takes too long")

    signal.signal(signal.SIGPROF, give_up)
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(sys.getrecursionlimit() + WRAPPER_FRAMES)
    function = None
    line = "ready for sources"
    while reply(line):
        request = read_request()
        task, milliseconds = request.readline().split()
        try:
            signal.setitimer(signal.ITIMER_PROF, int(milliseconds) / 1000.0)
            if task == b"load":
                function = load(request.read())
                line = "ready for values"
            else:
                line = respond(function, request)
            signal.setitimer(signal.ITIMER_PROF, 0)
        except BaseException:
            signal.setitimer(signal.ITIMER_PROF, 0)
            line = "invalid" if task == b"load" else "unfit"


if IS_FOR_TRIALS:
    serve_trials()
else:
    serve()
