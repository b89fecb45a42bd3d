"""Adventures, as the rest of the bot knows them. They are part of Operation Future."""

from cogs.adventure import board, episodes, fact_wording
from cogs.adventure.cog import AdventureCog
from cogs.adventure.records import Pack, PackFiled, SavedChronicle
from cogs.common.declaration import Declaration, Invitation
from games.adventure.balance import simulation

GAME = Declaration(
    key="future",
    invitations=[
        Invitation(
            "**An adventure, with me as GM.** Say what you do, and I answer. For one to six.",
            episodes.START.button("Play", emoji="🚀"),
        )
    ],
    cogs=[AdventureCog],
    records=[Pack, SavedChronicle],
    facts=[*fact_wording.FACTS, PackFiled],
    story_frames=fact_wording.FRAMES,
    presenters=[board.PRESENTER],
    simulations={"adventure": simulation.report},
    hearers=[board.hearing_in_episode],
    after_action=[episodes.keep_current],
)
