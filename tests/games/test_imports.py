import random
import subprocess
import sys

from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.racko.bots import Idler


def loaded_by(code):
    script = f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names


def test_the_rules_the_bench_and_the_checks_need_only_the_standard_library():
    assert loaded_by("import cardtable.lessons.catalogue") == {"cardtable"}


def test_the_rules_leave_the_global_random_alone():
    state = random.getstate()
    racko.play([Idler(), Idler()], 1)
    queen.play([Remember(), Remember()], 1)
    assert random.getstate() == state


def test_no_call_of_a_notebook_loads_a_package_that_a_site_lacks():
    calls = "import cardtable, cardtable.demos; [getattr(cardtable, name) for name in cardtable.__all__]"
    assert not loaded_by(calls) & {"chardet", "cloudpickle", "matplotlib", "msgpack", "numpy", "pytest", "typer"}
