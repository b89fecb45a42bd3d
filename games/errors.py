"""The one exception that a player's mistake raises."""


class Refusal(Exception):
    """Something a player asked for can't be done. The message says what to do next.

    The message is plain text, and may quote the player. A span in ⟦double brackets⟧
    is something to type, which a front end may set as code.
    """
