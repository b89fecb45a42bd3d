"""Starguard, as the rest of the bot knows it."""

from cogs.common.declaration import Declaration, Invitation, Play, help_of
from cogs.starguard import firing
from cogs.starguard.cog import StarguardCog
from cogs.starguard.records import FIRE, SavedRulebook, SavedUnit, Skirmish
from cogs.starguard.roster import SHOW

GAME = Declaration(
    key="starguard",
    title="Starguard",
    about="the dice for your own miniatures",
    start="/starguard start",
    credit="is by John McEwan.",
    help=help_of(__package__),
    invitations=[Invitation("**Let me roll for your miniatures.**", SHOW.button("Play"))],
    cogs=[StarguardCog],
    records=[SavedRulebook, SavedUnit, Skirmish],
    plays={FIRE: Play()},
    after_change=[firing.keep_current],
)
