"""A solo story's opening, its scenes, and writing what happens in them."""

from cogs.common.catalogue import catalogue_of
from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Field, Option, Stale
from cogs.common.markup import bold, escape, prose
from cogs.common.reply import Card, Colour, Reply
from cogs.core.campaigns import linking
from cogs.core.journal import writing
from cogs.core.journal.facts import MAX_WORDS
from cogs.core.oracle import threads
from cogs.core.oracle.controls import BEGIN, END, OPENING, OWN_STORY, SCENE, WRITE, next_steps
from cogs.core.oracle.fact_wording import TURNS
from cogs.core.oracle.records import Tension, Thread, known_in
from games.oracle import answers
from games.oracle.facts import SceneTested, StoryEnded, StoryOpened
from games.text import MAX_NAME, checked_name, checked_text

MAX_TITLE = 200
_SHIFTS = {"It went your way": -1, "It was mixed": 0, "It got out of hand": 1}
_COLOURS = {"expected": Colour.INFO, "altered": Colour.HERO, "interrupted": Colour.BAD}


async def offer_opening(context: Context) -> Reply:
    number = context.dice.pick(range(len(answers.TABLES.openings)))
    card = Card(
        "🎬 How about this?", escape(answers.opening(number).scene), heading="Your own story, with no GM"
    )
    card.footer = "You say what happens. Ask the oracle whatever you don't know, and it will surprise you."
    buttons = [
        BEGIN.button("Begin here", number, style=PRIMARY),
        OPENING.button("Another", emoji="🎲"),
        SCENE.button("I have my own"),
    ]
    return Reply(card=card, rows=[buttons], private=True)


@OPENING.handler
async def another_opening(context: Context) -> Reply:
    return (await offer_opening(context)).in_place_if(context.user.message_is_private)


@BEGIN.handler
async def begin(context: Context, number: int) -> Reply:
    context.require_gm_if_any("open a scene")
    opening = answers.opening(number)
    if any(thread.text == opening.thread for thread in await context.records.all(Thread)):
        raise Stale("That story has begun. ⟦/solo⟧ shows where it stands.")
    await threads.add(context, opening.thread, author=0)
    await context.records.put(Tension())
    await context.tell(StoryOpened(scene=opening.scene, thread=opening.thread))
    card = Card("🎬 It begins", f"{escape(opening.scene)}\n\n🧵 {bold(opening.thread)}")
    card.footer = "What do you do? Write it, and ask about whatever you don't know. For a risk, try ⟦/do⟧."
    heroes = catalogue_of(context).heroes
    crew = await heroes.crew(context)
    if any(each.is_hero and each.owner == context.user.id for each in crew.values()):
        return Reply(card=card, rows=[next_steps()])
    first_steps = [button for button in heroes.first_steps if context.catalogue.offers(button.target.action)]
    return Reply(card=card, rows=[next_steps(), first_steps])


def _scene_form(is_first: bool) -> Reply:
    hint = "Where you go, and what you expect there"
    boxes = [Field("title", "The scene", hint=hint, required=True, limit=MAX_TITLE)]
    if not is_first:
        options = [Option(shift, shift, chosen=not by) for shift, by in _SHIFTS.items()]
        boxes.append(
            Field("last", "How did the last one go?", hint="This moves the tension", options=options)
        )
    return Reply(form=SCENE.form("The first scene" if is_first else "The next scene", boxes))


@SCENE.handler
async def next_scene(context: Context) -> Reply:
    context.require_gm_if_any("open a scene")
    fields, tension = context.user.fields, await context.records.get(Tension, 0)
    if "title" not in fields:
        return _scene_form(is_first=tension is None)
    title, tension = checked_name(fields["title"], "scene", MAX_TITLE), tension or Tension()
    recoveries, edits = await catalogue_of(context).heroes.change_scene(context)
    tension.level = answers.shifted(tension.level, _SHIFTS.get(fields.get("last", ""), 0))
    await context.records.put(tension)
    test = answers.try_scene(tension.level, await known_in(context), context.dice)
    await context.tell(SceneTested(title=title, tension=tension.level, **test._asdict()))
    text = f"{bold(TURNS[test.how])} {escape(test.turn)}\n\n{recoveries}".strip()
    card = Card(f"🎬 {escape(title)}", text, _COLOURS[test.how])
    card.footer = f"A d10 shows {test.face}, against tension {tension.level}: {test.how}."
    return Reply(card=card, rows=[next_steps()], edits=edits)


@END.handler
async def end(context: Context) -> Reply:
    """Open threads and known people stay, for the next story."""
    context.require_gm_if_any("end the story")
    fields = context.user.fields
    if "text" not in fields:
        title = Field("title", "What was this story called?", required=True, limit=MAX_NAME)
        return Reply(form=END.form("The end", [title, writing.text_field("How does it end?")]))
    fact = StoryEnded(
        title=checked_name(fields.get("title", ""), "title"), epilogue=checked_text(fields["text"], MAX_WORDS)
    )
    heroes = catalogue_of(context).heroes
    _, edits = await heroes.change_scene(context)
    rested = await heroes.end_story(context)
    await context.records.delete(Tension())
    await context.tell(fact)
    card = Card(f"🌠 {escape(fact.title)}", escape(fact.epilogue), Colour.HERO, "The end")
    card.footer = f"{rested} ⟦/journal export⟧ gives you the whole story.".strip()
    return Reply(card=card, rows=[[OPENING.button("Another story", style=PRIMARY)]], edits=edits)


@WRITE.handler
async def write(context: Context) -> Reply:
    if "text" not in context.user.fields:
        return Reply(form=WRITE.form("Write in the journal", [writing.text_field("What happens?")]))
    reply = await writing.add(context, context.user.fields["text"], secret=False)
    reply.rows = [next_steps()]
    return reply


async def show(context: Context) -> Reply:
    """Where the story stands or, before there is one, a way to begin."""
    has_begun = await context.records.get(Tension, 0) or await context.records.all(Thread)
    if has_begun:
        return await threads.panel(context)
    if context.is_gm or not context.has_gm:
        return await offer_opening(context)
    text = (
        f"{bold(context.campaign.name)} has a GM, so its scenes are theirs to open. For a story of your own, "
        "send me `/solo` in a DM"
    )
    if not context.user.is_manager:
        return Reply(f"{text}. `/oracle` and `/do` work here all the same.", private=True)
    here = OWN_STORY.button("Play my own story here", style=PRIMARY)
    return Reply(f"{text}, or give it this channel for now.", rows=[[here]], private=True)


@OWN_STORY.handler
async def move_to_own_story(context: Context) -> Reply:
    own = await linking.play_own_campaign_here(context)
    news = Reply(
        f"🔗 This channel now plays {bold(own.campaign.name)}. "
        + prose(f"⟦/campaign link {context.campaign.name}⟧ brings the other back, as it was."),
        campaign=own.campaign.id,
    )
    return news.then(await show(own))
