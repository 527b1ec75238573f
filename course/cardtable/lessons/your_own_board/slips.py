"""Mistakes that only widgets bring, for the checks and for `show_board`."""

import re

from cardtable.bench.plain import Error, Plain
from cardtable.checks.call import first_true


def widget_slip(error: Error) -> str:
    """A name for an error that only widgets and their handlers bring, or ""."""
    name, message, source = error["name"], error["message"], error["source"]
    suspects = {
        "number_for_size": re.match(r"The '\w*(width|height|margin|padding|size)' trait", message),
        "number_for_text": name == "TraitError" and "unicode string" in message,
        "not_widgets": name == "TraitError" and "'children'" in message,
        "no_keyword": re.match(r"Button\.__init__\(\) takes", message),
        "box_for_list": name == "TypeError" and re.search(r"'[HV]?Box' (object (is|does) not|has no len)", message),
        "button_for_card": re.match(r"int\(\) argument .* not 'Button'", message),
        "not_a_button": "has no attribute 'on_click'" in message and "'NoneType'" not in message,
        "children_are_fixed": "children" in source and "'tuple' object" in message,
        "calls_the_handler": (
            name == "TypeError" and "missing" in message and re.search(r"on_click\(\w+\(", source)
        )
        or (not error["line"] and "not callable" in message),
        "no_parameter": not error["line"] and re.search(r"takes 0 positional arguments but 1 was", message),
    }
    return first_true(suspects, "")


def result_slip(result: Plain) -> str:
    """A name for a result that is no widget."""
    is_widget_class = isinstance(result, dict) and result["type"] == "MetaHasTraits"
    return first_true({"returns_a_list": isinstance(result, list), "no_brackets": is_widget_class}, "no_widget")
