"""A card table's style sheets apply to the whole notebook, once one is open."""

import re

from students import ROOT

LIBRARY = ROOT / "course" / "cardtable"


def text_of(pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in LIBRARY.glob(pattern))


def test_no_rule_of_the_tables_reaches_a_report_or_its_steps():
    anywhere = set(re.findall(r"(?m)(?:^|, )\.(ct-[\w-]+)", text_of("table/*.css")))
    classes = re.findall(r'class=(?:"[^"]*"|[\w-]+)', text_of("views/templates/**/*.html"))
    in_views = set(re.findall(r"ct-[\w-]+", " ".join(classes)))
    assert "ct-card" in anywhere and "ct-steps" in in_views
    assert anywhere & in_views == set()
