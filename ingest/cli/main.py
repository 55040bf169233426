"""The process that the command runs in. However it ends, it says so without a traceback."""

import _thread
import gc
import os
import signal
import sys
import threading
from typing import NoReturn

_FAILED, _STOPPED = 1, 130
_ON_CTRL_C = "Stopped. Nothing stored is harmed. To finish, run the same command again."


def main() -> None:
    pressed = _watch_for_ctrl_c()
    # Whatever we or DuckDB write has someone's hands in it, so no other user may read it.
    os.umask(0o077)
    # Libraries and hands are many lasting objects, which Python's default would search in vain.
    gc.set_threshold(50_000)
    try:
        # A Windows pipe may not have a screen name's letters; that must not end the command.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        from ingest.cli.app import app

        # On Windows, Typer would expand $, %, ~ and * in every argument: Ca$$h would be Ca$h.
        app(prog_name="standpat", windows_expand_args=False)
    except BaseException as end:
        status = end.code if isinstance(end, SystemExit) else _FAILED
        # A library that is loading may turn Ctrl-C into an error of its own.
        if status == _STOPPED or (status and pressed.is_set()):
            _stop()
        if isinstance(end, SystemExit):
            raise
        sys.exit(_unforeseen(end))
    finally:
        # Python's last search for garbage would take a sixth of a short command's time.
        gc.freeze()


def _watch_for_ctrl_c() -> threading.Event:
    pressed = threading.Event()

    def interrupt(*_: object) -> None:
        pressed.set()
        raise KeyboardInterrupt

    def press_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a callback, as while Numba compiles."""
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, _thread.interrupt_main).start()
        elif not pressed.is_set():
            sys.__unraisablehook__(lost)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = press_again
    return pressed


def _stop() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        print(_ON_CTRL_C, file=sys.stderr, flush=True)
        sys.stdout.flush()
    finally:
        # An ordinary exit would wait for the workers, who may have a minute of compiling left.
        os._exit(_STOPPED)


def _unforeseen(fault: BaseException) -> str:
    import tempfile
    import traceback

    if isinstance(fault, MemoryError):
        return "Error: Memory ran out. Close other programs, and run the command again."
    if isinstance(fault, OSError) and fault.strerror:
        place = f" ({fault.filename})" if fault.filename else ""
        return f"Error: {fault.strerror}{place}. Fix that, and run the command again."
    message = (
        f"Error: standpat met a fault of its own ({type(fault).__name__}). What was stored is "
        "safe. If it happens again, please report it"
    )
    try:
        with tempfile.NamedTemporaryFile(
            "w", prefix="standpat-fault-", suffix=".txt", delete=False, encoding="utf-8"
        ) as file:
            traceback.print_exception(fault, file=file)
    except (OSError, UnicodeError):
        return f"{message}."
    return f"{message}, with the file {file.name}"
