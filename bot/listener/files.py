"""Where the model's two files come from. `python -m bot.listener.files FOLDER` saves them there."""

import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from time import monotonic

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
LIBRARIES = ("onnxruntime", "tokenizers", "numpy", "huggingface_hub")
SECONDS_TO_FETCH = 600


def missing_libraries() -> list[str]:
    """They are the `listener` extra, which can't be installed on every machine."""
    return [name for name in LIBRARIES if not find_spec(name)]


def at_hand(folder: Path | None) -> list[Path] | None:
    """The model and its tokenizer, or None if they have yet to be fetched.

    A folder may have the hub's layout, or hold both side by side. With none, it is the hub's cache.
    """
    if folder is None:
        from huggingface_hub import try_to_load_from_cache

        cached = [try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in FILES]
        paths = [Path(path) for path in cached if isinstance(path, str)]
        return paths if len(paths) == len(FILES) else None
    paths = [folder / name if (folder / name).is_file() else folder / Path(name).name for name in FILES]
    for path in paths:
        if not path.is_file():
            raise FileNotFoundError(f"{folder} has no {path.name}")
    return paths


class Fetch:
    """A download into the hub's cache. It has its own process, as a thread that hung couldn't be ended."""

    def __init__(self) -> None:
        self._started, self._errors = monotonic(), tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.DEVNULL,
            stdout=self._errors,
            stderr=self._errors,
        )

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    def has_finished(self, by_seconds: float) -> bool:
        """Wait until it is that many seconds old, at most. It raises OSError if it has failed."""
        try:
            status = self._process.wait(max(0, by_seconds - self.seconds))
        except subprocess.TimeoutExpired:
            return False
        with self._errors:
            self._errors.seek(0)
            last_words = self._errors.read().strip().rpartition("\n")[2]
        if status:
            raise OSError(last_words or "the download was stopped")
        return True

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


def find(folder: Path | None, seconds: float = SECONDS_TO_FETCH) -> list[Path]:
    """The model and its tokenizer, which are fetched if need be."""
    if paths := at_hand(folder):
        return paths
    fetch = Fetch()
    try:
        if fetch.has_finished(seconds) and (paths := at_hand(folder)):
            return paths
    finally:
        fetch.stop()
    raise TimeoutError(f"the model hub didn't send it within {seconds:g} seconds")


def _download(copy_to: Path | None) -> None:
    from huggingface_hub import hf_hub_download

    for name in FILES:
        path = hf_hub_download(REPOSITORY, name, revision=REVISION)
        if copy_to:
            copy_to.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy_to / Path(name).name)


if __name__ == "__main__":
    _download(Path(sys.argv[1]) if sys.argv[1:] else None)
