"""What is always on: campaigns, the log and its story, and the GM's tools that serve any game."""

from cogs.art import dice
from cogs.common.declaration import Declaration, Play, help_of
from cogs.common.story import Line, Style
from cogs.core.campaigns.cog import CampaignCog
from cogs.core.clocks import clocks
from cogs.core.clocks.cog import ClockCog
from cogs.core.clocks.records import Clock, ClockChanged, ClockMessage
from cogs.core.codex import revealing
from cogs.core.codex.cog import CodexCog
from cogs.core.codex.records import Page, PageChanged, PageShown, Picture, Secret
from cogs.core.help.cog import HelpCog
from cogs.core.history.cog import HistoryCog
from cogs.core.journal import facts as journal_facts
from cogs.core.journal import writing
from cogs.core.journal.cog import JournalCog, clip
from cogs.core.narrator import messages as narrations
from cogs.core.narrator.records import Consent, Narrated
from cogs.core.oracle import fact_wording as oracle_wording
from cogs.core.oracle.cog import OracleCog
from cogs.core.oracle.records import Tension, Thread
from cogs.core.privacy.cog import PrivacyCog
from cogs.core.status import reminders
from cogs.core.status.cog import StatusCog
from cogs.core.status.waiting import Muted
from cogs.core.tables.cog import TableCog
from cogs.core.tables.records import OtherReading, SavedTable, TableRolled, TablesFiled
from games.facts import SCENE, facts_in
from games.oracle.facts import ORACLE

CORE = Declaration(
    key="core",
    title="Space Opera GM",
    help=help_of(__package__),
    cogs=[
        StatusCog,
        OracleCog,
        ClockCog,
        TableCog,
        JournalCog,
        CodexCog,
        HistoryCog,
        HelpCog,
        PrivacyCog,
        CampaignCog,
    ],
    message_commands={"Clip to journal": clip},
    records=[
        Clock,
        ClockMessage,
        SavedTable,
        OtherReading,
        Muted,
        Page,
        Secret,
        Picture,
        Thread,
        Tension,
        Consent,
    ],
    facts=[
        ClockChanged,
        TableRolled,
        TablesFiled,
        PageChanged,
        PageShown,
        Narrated,
        *facts_in(journal_facts),
        *oracle_wording.FACTS,
    ],
    story_frames={
        SCENE: Line(Style.SCENE, "", "🎬"),
        ORACLE: Line(Style.EVENT, "", "🔮"),
        "clock": Line(Style.EVENT, "", "⏳"),
        "table": Line(Style.EVENT, "", "📜"),
    },
    emojis=dice.EMOJIS,
    plays={ORACLE: Play("answer")},
    after_action=[clocks.keep_current, reminders.schedule],
    after_change=[revealing.follow_undo, writing.keep_current, narrations.keep_current],
)
