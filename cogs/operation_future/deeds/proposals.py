"""/do outside an episode: proposing a check for what was typed."""

import re
from collections.abc import Callable
from functools import partial

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, SECONDARY, Action, Option, Row, Stale, read_number
from cogs.common.declaration import Hearing
from cogs.common.improviser import Improviser
from cogs.common.markup import bold, escape, small
from cogs.common.reply import Card, Colour, Reply
from cogs.core.narrator import answering, cues, looking_up, ruling, story_so_far
from cogs.core.narrator.cues import Cue
from cogs.core.narrator.records import NARRATION
from cogs.core.oracle.records import Tension, known_in
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet, rules_of
from cogs.operation_future.roll import rolling
from cogs.operation_future.roll.facts import Roll, roll_of
from cogs.operation_future.roll.records import Draft, add_draft
from db.log import EVERYONE, Entry
from games.errors import Refusal
from games.narration import prompts
from games.narration.consulting import Consultation
from games.narration.prompts import Prompt
from games.narration.replies import MARK
from games.operation_future import improvising, listening
from games.operation_future.improvising import Framed, Told
from games.operation_future.listening import outcome_of
from games.operation_future.roll_syntax.check_reader import MAX_TN, parts_from
from games.operation_future.roll_syntax.request import MAX_LABEL, Request
from games.operation_future.rules.judgement import Check, difficulty_name
from games.operation_future.rules.odds import chance_of, percent
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.operation_future.sheets.sheet import Kind
from games.text import shorten

ROLL = Action("do.roll", follows_channel=True)
PICK = Action("do.pick", writes=False, follows_channel=True)
SET_TN = Action("do.tn", follows_channel=True)
ASK_FOR_ROLL = Action("do.ask", writes=False, follows_channel=True)

THREADS_RECALLED = 4
_TN = re.compile(r"[\s,]+tn[: =]?([0-9]{1,4})\W*$", re.IGNORECASE)


class Deed:
    """What a player typed and the skills that might do it, kept in a draft behind its buttons."""

    def __init__(self, context: Context, hero: SavedSheet, draft: Draft) -> None:
        self.hero, self.rules, self.id = hero, rules_of(context), draft.id
        self.words, tn, self.likely_stat, *self.skills = draft.rolls
        self.tn, self.draft = int(tn), draft

    @classmethod
    async def open(cls, context: Context, sheet_id: int, draft_id: int) -> "Deed":
        draft = await context.records.get(Draft, draft_id)
        if draft is None or not draft.is_deed:
            raise Stale("That has been rolled, or has lapsed. Say it again with ⟦/do⟧.")
        if draft.owner != context.user.id:
            raise Refusal("That is someone else's roll. Say what your own hero does with ⟦/do⟧.")
        return cls(context, (await Party.of(context)).own(sheet_id), draft)

    def check(self, index: int) -> Check:
        if not 0 <= index < len(self.skills):
            raise Stale
        skill = self.skills[index]
        stat = self.rules.stat_for(usual_stat(skill) or self.likely_stat)
        parts, notes = parts_from(self.hero, stat, skill, self.rules)
        return Check(parts=parts, tn=self.tn, strict=self.rules.strict_tiers, notes=notes)

    def odds(self, index: int) -> str:
        return percent(float(chance_of(self.check(index))))

    def menu(self) -> Row:
        options = [Option(f"{skill} · {self.odds(at)}", str(at)) for at, skill in enumerate(self.skills[:25])]
        return PICK.menu("Another skill…", options, self.hero.id, self.id)

    def ruling(self, first: int, stakes: str = "") -> Reply:
        check = self.check(first)
        terms = " + ".join(f"{part.name} {part.value}" for part in check.parts)
        lines = [f"> {escape(self.words)}\n", bold(f"{terms} against TN {check.tn}: {self.odds(first)}.")]
        lines += [small(escape(note)) for note in check.notes]
        lines += [f"{MARK} If it fails, {escape(stakes.rstrip('.'))}."] * bool(stakes)
        buttons = [
            ROLL.button(f"Roll {self.skills[first]}", self.hero.id, self.id, first, style=PRIMARY, emoji="🎲")
        ]
        for index in [index for index in range(3) if index != first][:2]:
            label = f"Use {self.skills[index]} instead · {self.odds(index)}"
            buttons.append(ROLL.button(label, self.hero.id, self.id, index, style=SECONDARY))
        card = Card(escape(self.skills[first]), "\n".join(lines), Colour.HERO, self.hero.name)
        tns = [
            Option(f"TN {tn} · {difficulty_name(tn)}", str(tn)) for tn in range(MAX_TN) if difficulty_name(tn)
        ]
        return Reply(
            card=card,
            rows=[buttons, self.menu(), SET_TN.menu("Another TN…", tns, self.hero.id, self.id, first)],
        )


async def hearing(context: Context, typed: str) -> Hearing:
    text = listening.checked_deed(typed)
    hero, tn = (await Party.of(context)).own(None), rules_of(context).default_tn
    if given := _TN.search(text):
        text, tn = text[: given.start()], int(given[1])
        if not 1 <= tn <= MAX_TN:
            raise Refusal(f"A TN is from 1 to {MAX_TN}. Standard is ⟦tn:8⟧.")
    return Hearing(
        lambda ear: listening.propose(ear, text, hero),
        partial(_propose, context, hero, text, tn, bool(given)),
        hero.id,
        await _improviser(context, hero, text) if not given else None,
    )


async def _improviser(context: Context, hero: SavedSheet, text: str) -> Improviser | None:
    """Only in a solo story. Anywhere else a human is the GM, whether or not the campaign names one."""

    async def prepare(context: Context, heard: object) -> Callable[[object], Consultation[Told | Framed]]:
        recalled = await looking_up.recollection(context, text)
        threads = [
            f"Unfinished business: {each}" for each in (await known_in(context)).threads[-THREADS_RECALLED:]
        ]
        recalled = recalled._replace(looked_up=[*threads, *recalled.looked_up])
        return lambda ear: improvising.consultation(hero, text, recalled)

    is_solo = context.user.in_private or await context.records.get(Tension, 0)
    return await ruling.improviser(context, prepare) if is_solo and hero.kind is Kind.HERO else None


async def _propose(
    context: Context,
    hero: SavedSheet,
    text: str,
    tn: int,
    names_a_tn: bool,
    proposal: listening.Proposal | Told | Framed | None,
) -> Reply:
    stakes = ""
    if isinstance(proposal, Told):
        return await answering.answer(context, text, proposal.words)
    if isinstance(proposal, Framed):
        tn, stakes, proposal = (
            proposal.tn,
            proposal.stakes,
            listening.Proposal(proposal.skills, True, "Intellect"),
        )
    likeliest = proposal.skills if proposal else []
    skills = list(dict.fromkeys([*likeliest, *hero.best_skills()[:20], *STARTER_SKILLS]))
    stat = proposal.likely_stat if proposal else "Intellect"
    draft = await add_draft(context.records, context.user.id, [text, str(tn), stat, *skills], is_deed=True)
    deed, quoted = Deed(context, hero, draft), f"> {escape(text)}\n"
    if proposal is None:
        card = Card(text=f"{quoted}\nWhich skill does that take?", heading=hero.name)
        reply = Reply(card=card, rows=[deed.menu()])
    elif proposal.needs_roll or names_a_tn:
        reply = deed.ruling(0, stakes)
    else:
        card = Card(text=f"{quoted}\nNo dice are needed for that.", colour=Colour.QUIET, heading=hero.name)
        reply = Reply(card=card, rows=[[ASK_FOR_ROLL.button("Ask for a check", hero.id, draft.id)]])
    return reply.privately(hero.kind is Kind.NPC)


@ASK_FOR_ROLL.handler
async def ask_for_roll(context: Context, sheet_id: int, draft_id: int) -> Reply:
    return (await Deed.open(context, sheet_id, draft_id)).ruling(0).replacing()


@PICK.handler
async def pick(context: Context, sheet_id: int, draft_id: int) -> Reply:
    return (await Deed.open(context, sheet_id, draft_id)).ruling(read_number(context.user.chosen)).replacing()


@SET_TN.handler
async def set_tn(context: Context, sheet_id: int, draft_id: int, index: int) -> Reply:
    deed, tn = await Deed.open(context, sheet_id, draft_id), read_number(context.user.chosen)
    if not difficulty_name(tn):
        raise Stale
    deed.tn, deed.draft.rolls[1] = tn, str(tn)
    await context.records.put(deed.draft)
    return deed.ruling(index).replacing()


@ROLL.handler
async def roll(context: Context, sheet_id: int, draft_id: int, index: int) -> Reply:
    deed = await Deed.open(context, sheet_id, draft_id)
    request = Request(deed.check(index), shorten(deed.words, MAX_LABEL), sheet=deed.hero)
    await context.records.replace(Draft.KIND, draft_id, None, context.user.id)
    context.records.take_changes()  # Undoing the roll shouldn't bring the proposal back.
    entry, made = await rolling.make_roll(context, request, "")
    if deed.hero.kind is not Kind.NPC:  # Those are the GM's own to tell.
        prompt = partial(_result, deed.hero.name, deed.words, entry)
        await cues.give(
            context, Cue(entry, prompt, quote=f"{deed.hero.name}: “{deed.words}”", key=str(entry.id))
        )
    return Reply(closes=True).replacing().then(await rolling.announce(context, entry, made))


async def tell_again(context: Context, changed: Entry, reply: Reply) -> None:
    """Once a roll has been rescued, or its rescue undone, what was told of it no longer holds."""
    told = await context.log.latest(
        EVERYONE, 1, after=changed.id, kind=NARRATION, holding={"about": changed.id}
    )
    roll = context.fact_in(changed)
    if told and not changed.undone and isinstance(roll, Roll) and roll.judgement:
        prompt = partial(_result, roll.roller, roll.label, changed)
        await cues.give(
            context, Cue(changed, prompt, key=f"{changed.id} {outcome_of(roll.judgement)}", patience=5)
        )


async def _result(hero: str, words: str, entry: Entry, context: Context) -> Prompt:
    judgement, lines = roll_of(entry).judgement, await story_so_far.lines_before(context, entry.id)
    assert judgement
    setting = prompts.latest("The story so far", list(map(story_so_far.as_text, lines)))
    return prompts.result(setting, hero, words, outcome_of(judgement))
