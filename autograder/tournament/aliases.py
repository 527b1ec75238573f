"""Friendly names for the projector. They are drawn by lot, so an alias says nothing about its student."""

from collections.abc import Collection, Iterator
from itertools import count
from random import Random

ADJECTIVES = """
    Agile Alert Amber Azure Bold Bouncy Brave Breezy Bright Brisk Calm Cheery Clever Cosmic Crafty Curious Dapper
    Daring Dashing Eager Fearless Frosty Gallant Gentle Gleeful Golden Jaunty Jolly Keen Lively Lucky Lunar Mellow
    Merry Mighty Nimble Noble Plucky Quiet Radiant Silver Snappy Speedy Steady Sunny Swift Witty Zesty
""".split()  # noqa: SIM905
ANIMALS = """
    Alpaca Badger Bison Cheetah Condor Cricket Dolphin Eagle Egret Falcon Ferret Finch Firefly Gazelle Gecko Giraffe
    Hare Hedgehog Heron Ibex Iguana Jaguar Kestrel Koala Lark Lemur Llama Lynx Marmot Meerkat Moose Narwhal Newt
    Ocelot Octopus Orca Osprey Otter Owl Panda Pelican Penguin Puffin Quokka Tiger Toucan Wombat Zebra
""".split()  # noqa: SIM905


def draw_aliases(secret: str, avoided: Collection[str]) -> Iterator[str]:
    """Endless different aliases. None has one of the `avoided` words, which are in small letters."""
    first, second = (
        [word for word in words if word.lower() not in avoided] or words for words in (ADJECTIVES, ANIMALS)
    )
    aliases = [f"{adjective} {animal}" for adjective in first for animal in second]
    Random(secret).shuffle(aliases)
    yield from aliases
    yield from (f"{alias} {number}" for number in count(2) for alias in aliases)
