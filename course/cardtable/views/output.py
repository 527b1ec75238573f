"""A piece of output in two forms: HTML for the browser, and text for terminals and screen readers."""

from dataclasses import dataclass

from cardtable.views.templating import templates_of

TEMPLATES = templates_of("cardtable.views")


@dataclass(frozen=True)
class Output:
    text: str
    html: str

    def display(self) -> None:
        from IPython.display import display

        display({"text/plain": self.text, "text/html": self.html}, raw=True)


def render(template: str, text: str, **values: object) -> Output:
    return Output(text, TEMPLATES.get_template(f"{template}.html").render(values))


def aligned(rows: list[tuple[str, str]]) -> list[str]:
    """Labels and values in two columns. A value may have several lines."""
    width = max((len(label) for label, _ in rows), default=0) + 2
    return [
        f"{'' if number else label:{width}}{line}"
        for label, value in rows
        for number, line in enumerate(value.split("\n"))
    ]
