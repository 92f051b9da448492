"""The decorators that compile the engine's loops with numba."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
_CALL_EACH_OTHER = (
    "compiled",
    "records",
    "impurity",
    "numeric",
    "levels",
    "split",
    "surrogate",
    "route",
    "branch",
)
_DIGEST = hashlib.sha256(b"".join((_HERE / f"{name}.py").read_bytes() for name in _CALL_EACH_OTHER))

# numba notices a change only in a function's own file, and would go on using stale copies of the
# kernels that it calls. A cache folder named after all their sources rules that out.
_CACHE = _HERE / "__pycache__" / f"kernels-{_DIGEST.hexdigest()[:12]}"


def _compile(function: Function, **options: bool) -> Function:
    elsewhere = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_CACHE)
    try:
        return numba.njit(
            function,
            cache=True,
            nogil=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=False,
            **options,
        )
    finally:
        numba.config.CACHE_DIR = elsewhere


def kernel(function: Function) -> Function:
    """Compile a function that makes no arrays, which spares it numba's reference counting."""
    return _compile(function)


def inner_kernel(function: Function) -> Function:
    """Compile a function that is called for every row, by copying it into its callers."""
    return _compile(function, forceinline=True)
