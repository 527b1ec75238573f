"""Each game's rules in a few sentences, for somebody who is about to play."""

RULES = {
    "racko": (
        "Racko has the cards 1 to 60. Be the first whose ten cards go up from slot 1 to slot 10.",
        "On your turn, take a card from the deck or the discard pile. It replaces one card of your rack.",
        "You may throw a drawn card away, but a discard has to be kept. You may never rearrange your rack.",
    ),
    "queen": (
        "In Worthless Queen your four cards lie face down. When the deck runs out, the lowest sum wins.",
        "A Queen is worth 0, an Ace 1, a Jack 11, a King 13, and every other card its number.",
        "On your turn, take a card from the deck or the discard pile. You may switch it with position 1, switch "
        "the card that you pick up with position 2, and so on. When you stop, you discard the card that you hold.",
    ),
}
