"""Plays at a table as the page does: by requests, seeing only what the page is sent."""

import html
import re

from cardtable.table.widget import Table


def scene_of(table):
    return table.page["scenes"][-1]


def words_of(table):
    return [choice["word"] for choice in scene_of(table)["choices"]]


def faces(row):
    return [spot["face"] for spot in row["spots"]]


def click(table, do, value=None):
    table.request(do, value, table.page["stamp"])


def play_out(table, choose=lambda words: words[0]):
    """Answer until nothing is asked. Returns every page on the way."""
    pages = [table.page]
    while words := words_of(table):
        click(table, "answer", choose(words))
        pages.append(table.page)
    return pages


def passing(words):
    """Draws, and throws the card away."""
    return next(word for word in words if word in ("deal", "draw", "none", "stop"))


def trouble_at(table):
    without_tags = re.sub(r"<style>.*?</style>|<[^>]+>", " ", scene_of(table)["trouble"], flags=re.S)
    return " ".join(html.unescape(without_tags).split())


def table_from(student, call):
    """Run a call in a student's notebook, and return the table that it shows."""
    shown = []
    Table.on_widget_constructed(shown.append)
    try:
        student.run(f"cardtable.{call}")
    finally:
        Table.on_widget_constructed(None)
    student.last.raise_error()
    return next(widget for widget in shown if isinstance(widget, Table))
