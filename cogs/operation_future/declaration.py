"""Operation Future, as the rest of the bot knows it."""

from cogs.art import faces
from cogs.common.declaration import Declaration, Invitation, Play, help_of
from cogs.operation_future.campaign.cog import CampaignWithRulesCog
from cogs.operation_future.campaign.heroes import FutureHeroes
from cogs.operation_future.checks import checks
from cogs.operation_future.checks.cog import CheckCog
from cogs.operation_future.checks.records import Call
from cogs.operation_future.conflict import board as conflict_board
from cogs.operation_future.conflict import fact_wording as fight_wording
from cogs.operation_future.conflict.calling import TurnCalled, call_whoever_is_next
from cogs.operation_future.conflict.cog import ConflictCog
from cogs.operation_future.deeds import proposals
from cogs.operation_future.deeds.cog import DoCog
from cogs.operation_future.hero.cog import HeroCog
from cogs.operation_future.party import fact_wording as hero_wording
from cogs.operation_future.party.fights import SavedConflict
from cogs.operation_future.party.party import GUIDE
from cogs.operation_future.party.records import Player, Portrait, SavedSheet
from cogs.operation_future.roll import rolling, undoing
from cogs.operation_future.roll.cog import OddsCog, RollCog
from cogs.operation_future.roll.facts import ROLL, Roll
from cogs.operation_future.roll.records import Draft, Macro, MacroFiled
from cogs.operation_future.session.cog import SessionCog
from cogs.operation_future.sheet.cog import GearCog, SheetCog
from cogs.operation_future.voices import speech
from cogs.operation_future.voices.cog import VoiceCog, who_said
from games.facts import facts_in
from games.operation_future import facts
from games.operation_future.combat import brawl, fight_facts

# A host who turns the game off still has /roll and /macro, and campaigns keep their heroes and house rules.
ALWAYS_ON = Declaration(
    key="core",
    cogs=[RollCog, CampaignWithRulesCog],
    records=[Macro, Draft],
    facts=[Roll, MacroFiled],
    emojis=faces.EMOJIS,
    heroes=FutureHeroes(),
    plays={ROLL: Play(stays_on_record=True, show=rolling.look)},
    before_undo=[undoing.check],
    after_change=[undoing.follow, proposals.tell_again],
)
GAME = Declaration(
    key="future",
    title="Operation Future",
    about="role-playing, with a GM or with me as one",
    start="/adventure start",
    credit="is by AD, of the Barking Alien blog.",
    help=help_of(__package__),
    invitations=[
        Invitation(
            "**Make a hero** for your own GM's game. Then `/roll` does the dice.", GUIDE.button("Guide me")
        )
    ],
    cogs=[SheetCog, GearCog, HeroCog, VoiceCog, DoCog, ConflictCog, SessionCog, CheckCog, OddsCog],
    message_commands={"Who said this?": who_said},
    other_controls=["panel"],
    records=[SavedSheet, Portrait, Player, SavedConflict, TurnCalled, Call],
    facts=[*hero_wording.FACTS, *fight_wording.FACTS, *facts_in(speech)],
    story_frames=hero_wording.FRAMES | fight_wording.FRAMES,
    other_rules=[brawl.BRAWL],
    simulations={"conflict": brawl.report},
    plays={facts.SPEND: Play("spend"), fight_facts.CONFLICT: Play("turn", undoing.is_a_turn)},
    waits=[checks.waits, conflict_board.waits],
    after_action=[conflict_board.keep_current, call_whoever_is_next],
    after_change=[speech.keep_current, checks.follow_undo],
)
