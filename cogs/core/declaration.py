"""What is always on: dice, campaigns, the log and its story, and the GM's tools that serve any game."""

from cogs.art import dice, faces
from cogs.campaign.cog import CampaignCog
from cogs.codex import revealing
from cogs.codex.cog import CodexCog
from cogs.codex.records import Page, PageChanged, PageShown, Picture, Secret
from cogs.common.declaration import Declaration, help_of
from cogs.common.story import Line, Style
from cogs.gm import clocks, reminders
from cogs.gm.cog import ClockCog, GmCog, TableCog
from cogs.gm.records import Clock, ClockMessage, Muted, OtherReading, SavedTable
from cogs.help.cog import HelpCog
from cogs.history.cog import HistoryCog
from cogs.journal import facts as journal_facts
from cogs.journal import writing
from cogs.journal.cog import JournalCog, clip
from cogs.narrator import messages as narrations
from cogs.narrator.records import Consent, Narrated
from cogs.privacy.cog import PrivacyCog
from cogs.roll.cog import RollCog
from cogs.roll.entries import ROLL, Roll
from cogs.roll.records import Draft, Macro
from cogs.solo.cog import OracleCog
from cogs.solo.records import Tension, Thread
from games.facts import facts_in
from games.operation_future import gm_facts

CORE = Declaration(
    key="core",
    title="Space Opera GM",
    help=help_of(__package__),
    cogs=[
        *(RollCog, GmCog, OracleCog, ClockCog, TableCog, JournalCog, CodexCog),
        *(CampaignCog, HistoryCog, HelpCog, PrivacyCog),
    ],
    message_commands={"Clip to journal": clip},
    records=[
        *(Macro, Draft, Clock, ClockMessage, SavedTable, OtherReading, Muted),
        *(Page, Secret, Picture, Thread, Tension, Consent),
    ],
    facts=[Roll, PageChanged, PageShown, Narrated, *facts_in(gm_facts, journal_facts)],
    story_frames={
        "oracle": Line(Style.EVENT, "", "🔮"),
        "clock": Line(Style.EVENT, "", "⏳"),
        "table": Line(Style.EVENT, "", "📜"),
    },
    emojis=dice.EMOJIS | faces.EMOJIS,
    plays=[ROLL, gm_facts.ORACLE],
    after_action=[clocks.keep_current, reminders.schedule],
    after_change=[revealing.follow_undo, writing.keep_current, narrations.keep_current],
)
