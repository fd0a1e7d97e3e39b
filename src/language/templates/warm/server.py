"""Forks once for each case, and runs a script in the child as `python3 SCRIPT` would.

Usage: server.py SCRIPT [MODULE...]

The script is an answer, or the interpreter of another language. The modules are that
interpreter's, and are imported before the first fork. The protocol is in
src/executor/fork/server.rs.
"""

import _io
import _signal  # type: ignore[import-not-found]
import _thread
import atexit
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

CONTROL = 3
VALUE = 4
PATH = sys.argv[1]
MODULES = sys.argv[2:]
HIGHEST_RECURSION_LIMIT = 2**31 - 1
GENERATOR = type(_ for _ in ())


def replace_main_module() -> None:
    """Gives the script the names that this version of Python gave the server."""
    main = type(sys)("__main__")
    names = vars(main)
    names.update((name, value) for name, value in globals().items() if name.startswith("__"))
    names["__doc__"] = None
    names["__file__"] = PATH
    names["__loader__"] = type(names["__loader__"])("__main__", PATH)
    sys.modules["__main__"] = main


def reachable_depth() -> int:
    try:
        return reachable_depth() + 1
    except RecursionError:
        return 1


def hide_frames(count: int) -> None:
    """Lets the script recurse as deep as in a plain start, and see the same limit."""
    get_limit = sys.getrecursionlimit
    set_limit = sys.setrecursionlimit
    seen_limit = get_limit()

    def getrecursionlimit() -> int:
        return seen_limit

    def setrecursionlimit(limit: int, /) -> None:
        nonlocal seen_limit
        # This raises what a plain start would for a bad limit.
        set_limit(limit)
        seen_limit = get_limit()
        set_limit(min(seen_limit + count, HIGHEST_RECURSION_LIMIT))

    setrecursionlimit(seen_limit)
    sys.getrecursionlimit = getrecursionlimit
    sys.setrecursionlimit = setrecursionlimit


def read_script() -> bytes:
    with open(PATH, "rb", buffering=0) as file:
        return file.read()


def compile_script(source: bytes) -> "CodeType | None":
    try:
        return compile(source, PATH, "exec")
    except (SyntaxError, ValueError):
        return None


def take_arguments() -> None:
    words = os.pread(VALUE, os.fstat(VALUE).st_size, 0).split(b"\0")[:-1]
    os.close(VALUE)
    sys.argv[:] = [PATH, *map(os.fsdecode, words)]
    if hasattr(sys, "orig_argv"):
        sys.orig_argv[1:] = sys.argv


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def await_child(child: int) -> bytes:
    _, status, usage = os.wait4(child, 0)
    if has_children():
        return b"strays"
    if _signal.sigpending() - {_signal.SIGCHLD}:
        return b"signalled"
    microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
    return b"%d %d %d" % (status, microseconds, usage.ru_maxrss)


def serve() -> "CodeType":
    """Returns only in a child, with the code to run. The script may change between cases."""
    source = read_script()
    code = compile_script(source)
    # A signal that is sent to the server stays pending, where it can be noticed.
    usual_signals = _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())
    reply = b"ready with usage"
    while os.write(CONTROL, reply + b"\n") and os.read(CONTROL, 1):
        latest = read_script()
        if latest != source:
            source = latest
            code = compile_script(source)
        if code is None:
            reply = b"%d 0 0" % (1 << 8)
            continue
        gc.freeze()
        child = os.fork()
        if not child:
            os.close(CONTROL)
            _signal.pthread_sigmask(_signal.SIG_SETMASK, usual_signals)
            take_arguments()
            return code
        reply = await_child(child)
    os._exit(0)


def objects_to_finalize() -> "list[object]":
    """Of those made since the fork, the ones that would run code as Python shuts down."""
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if not kinds:
        return []
    return [item for item in objects if type(item) in kinds and not is_closed_file(item)]


def is_closed_file(item: object) -> bool:
    try:
        return type(item).__module__ == "_io" and isinstance(item, _io._IOBase) and item.closed
    except ValueError:
        return False


def flush() -> int:
    """Returns the size of all that has been printed."""
    sys.stdout.flush()
    if HAS_CTYPES:
        sys.modules["ctypes"].CDLL(None).fflush(None)
    return os.fstat(1).st_size


def leave_quickly(status: int) -> None:
    """Shutting down costs more than most answers. This skips it, or returns if that could show."""
    if (
        _thread._count() > 0
        or atexit._ncallbacks() != EXIT_HOOKS
        or ("ctypes" in sys.modules) != HAS_CTYPES
        or sys.stdout is not sys.__stdout__
    ):
        return
    objects = objects_to_finalize()
    generators = [item for item in objects if isinstance(item, GENERATOR)]
    if len(generators) < len(objects):
        return
    try:
        size = flush()
    except (OSError, ValueError):
        return
    try:
        for generator in generators:
            generator.close()
        if not generators or flush() == size:
            os._exit(status)
    finally:
        # Closing a generator had an effect. Dying of a signal leaves the case to a plain start.
        os.kill(os.getpid(), _signal.SIGKILL)


server = sys.modules["__main__"]
replace_main_module()
hide_frames(reachable_depth() - eval("reachable_depth()"))
sys.argv[:] = [PATH]
if MODULES:
    sys.path[0] = os.path.dirname(os.path.realpath(PATH))
for module in MODULES:
    __import__(module)

EXIT_HOOKS = atexit._ncallbacks()
EXCEPTION_HOOK = sys.excepthook
HAS_CTYPES = "ctypes" in sys.modules

script = serve()
try:
    # Were the server to hold on to these names, their objects would be finalized too late.
    exec(script, vars(sys.modules["__main__"]))
except SystemExit as request:
    if request.code in (None, 0) and not isinstance(request.code, float):
        leave_quickly(0)
    raise
except Exception:
    # A plain start confirms every failure, and supplies the traceback.
    if sys.stderr is sys.__stderr__ and sys.excepthook is EXCEPTION_HOOK:
        leave_quickly(1)
    raise
else:
    leave_quickly(0)
finally:
    # A real shutdown must find the script's module as collectable as in a plain start.
    gc.unfreeze()
