"""Chooses between the GPU and the CPU."""

import ctypes
import logging
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

log = logging.getLogger(__name__)


@cache
def device() -> str:
    """Returns PyTorch's name for the GPU if it can multiply two matrices, and otherwise "cpu".

    The test is needed because PyTorch also offers cards that it has no code for.
    """
    if not _may_have_gpu():
        return "cpu"
    import torch

    if not (found := torch.accelerator.current_accelerator(check_available=True)):
        return "cpu"
    try:
        square = torch.ones(2, 2, device=found)
        (square @ square).tolist()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        log.warning(f"PyTorch cannot use the GPU ({cause}), so the model runs on the CPU.")
        return "cpu"
    return str(found.type)


def _may_have_gpu() -> bool:
    """Rules a GPU out without importing PyTorch, which takes longer than a whole prediction."""
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return False
    build = metadata.version("torch").partition("+")[2]
    if build == "cpu":
        return False
    for driver in ("libcuda.so.1", "nvcuda.dll"):
        with suppress(OSError):
            return bool(ctypes.CDLL(driver))
    others = build.startswith(("rocm", "xpu")) or Path("/dev/kfd").exists()  # AMD's driver
    return others or sys.platform == "darwin"


def torch_arithmetic() -> str:
    """Names the hardware as PyTorch uses it. Results from two of them differ in their last bits."""
    import torch

    if device() == "cuda":
        return str(torch.cuda.get_device_name())
    return f"{device()} {torch.backends.cpu.get_cpu_capability()}"
