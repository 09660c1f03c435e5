"""Reports an unexpected exception as a bug in cardgen, and not as a mistake of the user's."""

import sys
import traceback

from cardgen import codes
from cardgen.diagnostics import Diagnostic, make_diagnostic

verbose = False  # set by `--verbose`


def internal_error(error: Exception) -> Diagnostic:
    """Returns the diagnostic for `error`. Under `--verbose`, first prints its traceback to standard error.

    An exception from a worker process carries the worker's traceback as a note, which is printed too.
    """
    if verbose:
        traceback.print_exception(error, file=sys.stderr)
        hint = "Please report it, with the traceback that the terminal shows."
    else:
        hint = "Run the command again with `--verbose`, and report the traceback that it shows."
    reason = ": ".join(filter(None, [type(error).__name__, str(error).partition("\n")[0][:300]]))
    message = f"This is an internal error, a bug in cardgen ({reason})."
    return make_diagnostic("error", codes.INTERNAL_ERROR, message, None, hint)
