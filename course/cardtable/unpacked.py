"""Opens a release's folder on a student's computer, and sees that unpacking has cost them no work."""

import shutil
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cardtable.handin.carrying import CannotCarry, carry_file, has_work, read
from cardtable.lab import run_lab

COPIES = Path(sys.prefix).parent / "copies"  # beside the term's environment, where no zip is unpacked


def copy_of(notebook: Path) -> Path:
    return COPIES / sha256(bytes(notebook.resolve().parent)).hexdigest()[:12] / notebook.name


def keep_copy(os_path: str, **ignored: object) -> None:
    """JupyterLab calls this after each save."""
    notebook = Path(os_path)
    if notebook.suffix == ".ipynb" and _is_worked_in(notebook):
        copy = copy_of(notebook)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(notebook, copy.with_suffix(".part"))
        copy.with_suffix(".part").replace(copy)


def bring_back(notebook: Path) -> str:
    """Fill a blank lesson with the work that was done in it before, here or in another release. Says which."""
    if has_work(read(notebook)):
        return ""
    if _is_worked_in(copy_of(notebook)):
        shutil.copyfile(copy_of(notebook), notebook)
        return f"{notebook.name} had been replaced by a blank one, so your work has been put back."
    earlier = [*COPIES.glob(f"*/{notebook.name}"), *notebook.parent.parent.glob(f"cardtable-*/{notebook.name}")]
    worked_in = [path for path in earlier if _is_worked_in(path)]
    if not worked_in:
        return ""
    carry_file(max(worked_in, key=lambda path: path.stat().st_mtime), notebook)
    return f"Your answers have been carried into this edition of {notebook.name}. Work in this one from now on."


def _is_worked_in(notebook: Path) -> bool:
    try:
        return has_work(read(notebook))
    except CannotCarry:
        return False


def main() -> None:
    folder = Path(__file__).resolve().parent.parent
    notebooks = sorted(folder.glob("*.ipynb"))
    for notebook in notebooks:
        with suppress(CannotCarry, OSError):
            news = bring_back(notebook)
            keep_copy(str(notebook))  # in case another editor saved it
            if news:
                print(news, flush=True)
    hook = "--FileContentsManager.post_save_hook=cardtable.unpacked.keep_copy"
    run_lab(folder, next(iter(notebooks), None), [hook, *sys.argv[1:]], cwd=folder)


if __name__ == "__main__":
    main()
