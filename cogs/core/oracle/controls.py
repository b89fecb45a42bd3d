"""The solo game's actions, and the buttons that follow each step."""

from cogs.common.controls import PRIMARY, Action, Button

WRITE = Action("solo.write", follows_channel=True)
PANEL = Action("solo.panel", writes=False, follows_channel=True)
ASK = Action("solo.ask", follows_channel=True)
SCENE = Action("solo.scene", follows_channel=True)
OPENING = Action("solo.opening", writes=False, follows_channel=True)
OWN_STORY = Action("solo.own", follows_channel=True)
BEGIN = Action("solo.begin", follows_channel=True)
END = Action("solo.end", follows_channel=True)
OPEN_THREAD = Action("solo.thread", follows_channel=True)
CLOSE_THREAD = Action("solo.settle")
MEET = Action("solo.meet", follows_channel=True)


def next_steps(*, has_panel: bool = True) -> list[Button]:
    """So that a whole story can be played from the last message."""
    buttons = [
        WRITE.button("Write", emoji="✍️", style=PRIMARY),
        ASK.button("Ask", emoji="🔮"),
        SCENE.button("Next scene", emoji="🎬"),
    ]
    return [*buttons, PANEL.button("Threads", emoji="🧵")] if has_panel else buttons
