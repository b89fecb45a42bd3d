"""Operation Future, as the rest of the bot knows it."""

from cogs.adventure import episodes
from cogs.adventure import story as episode_story
from cogs.adventure.board import PRESENTER
from cogs.adventure.cog import AdventureCog
from cogs.adventure.records import Pack, SavedChronicle
from cogs.common.declaration import Declaration, Invitation, help_of
from cogs.common.story import Line, Style
from cogs.conflict import board as conflict_board
from cogs.conflict.calling import TurnCalled, call_whoever_is_next
from cogs.conflict.cog import ConflictCog
from cogs.future.cog import DoCog
from cogs.gm import checks
from cogs.gm.cog import FutureGmCog
from cogs.gm.records import Call
from cogs.hero.cog import HeroCog
from cogs.party.fights import SavedConflict
from cogs.party.party import GUIDE
from cogs.party.records import Player, Portrait, SavedSheet
from cogs.roll.cog import OddsCog
from cogs.season import board as season_board
from cogs.season import seasons
from cogs.season.cog import SeasonCog
from cogs.session.cog import SessionCog
from cogs.sheet.cog import GearCog, SheetCog
from cogs.voices import speech
from cogs.voices.cog import VoiceCog, who_said
from games.facts import facts_in
from games.operation_future import brawl, facts, fight_facts
from games.operation_future.adventure import facts as episode_facts
from games.operation_future.adventure import simulation
from games.season import facts as season_facts
from games.season import simulation as season_simulation

GAME = Declaration(
    key="future",
    title="Operation Future",
    about="role-playing, with a GM or with me as one",
    start="/adventure start",
    credit="is by AD, of the Barking Alien blog.",
    help=help_of(__package__),
    invitations=[
        Invitation(
            "**An adventure, with me as GM.** Say what you do, and I answer. For one to six.",
            episodes.START.button("Play", emoji="🚀"),
        ),
        Invitation(
            "**Make a hero** for your own GM's game. Then `/roll` does the dice.", GUIDE.button("Guide me")
        ),
    ],
    cogs=[
        SheetCog,
        GearCog,
        HeroCog,
        VoiceCog,
        AdventureCog,
        SeasonCog,
        DoCog,
        ConflictCog,
        SessionCog,
        FutureGmCog,
        OddsCog,
    ],
    message_commands={"Who said this?": who_said},
    other_controls=["panel", "idea"],
    records=[SavedSheet, Portrait, Player, SavedConflict, TurnCalled, Call, Pack, SavedChronicle],
    facts=facts_in(facts, fight_facts, episode_facts, season_facts, speech),
    story_frames={
        facts.SESSION: Line(Style.CHAPTER, "", "🚀"),
        facts.SCENE: Line(Style.SCENE, "", "🎬"),
        facts.SPEND: Line(Style.EVENT, "", "⭐"),
        fight_facts.CONFLICT: Line(Style.EVENT, "", "⚔️", is_detail=True),
        **episode_story.FRAMES,
    },
    presenters=[PRESENTER, season_board.PRESENTER],
    other_rules=[brawl.BRAWL],
    simulations={
        "adventure": simulation.report,
        "season": season_simulation.report,
        "conflict": brawl.report,
    },
    plays=[facts.SPEND, fight_facts.CONFLICT],
    waits=[checks.waits, conflict_board.waits],
    after_action=[
        episodes.keep_current,
        seasons.keep_current,
        conflict_board.keep_current,
        call_whoever_is_next,
    ],
    after_change=[speech.keep_current, checks.follow_undo],
)
