"""A story with no GM."""

from cogs.core.codex.records import Page, Secret
from cogs.core.oracle.records import Tension, Thread
from cogs.operation_future.party.fights import SavedConflict
from tests.cogs.core.test_journal import in_order


async def test_a_solo_story_is_played_by_its_buttons_and_exported(bare):
    await bare("/solo", "click Begin here", "click Write", "submit I duck into the hold")
    [opened] = await bare.records(Thread)
    assert "Yes" in await bare("click Ask", "submit Is it dark? kind:Yes or no: likely", dice=[70])
    await bare("click Threads", "click New person", "submit Oriel text:A pilot")
    assert "Oriel" in await bare("click New thread", "submit Who paid Oriel?")
    scene = await bare("click Next scene", "submit The bridge last:It got out of hand", dice=[5])
    assert "With one difference" in scene and (await bare.records(Tension))[0].level == 5
    await bare("/oracle What does Oriel do?", "/solo", f"choose {opened.text}")
    story = (await bare("/journal export")).files["main-campaign.md"].decode()
    told = ["A new thread", "I duck into the hold", "Is it dark? Yes.", "Who paid Oriel?", "### The bridge"]
    assert in_order(story, *told, "⚡", "What does Oriel do? ", "Settled: ", "## People", "A pilot")
    await bare("/undo")
    assert len(await bare.records(Thread)) == 2
    await bare("/sheet random Rex", "/sheet set points 0", "/generate npc", "click Keep")
    page = (await bare.records(Page))[-1]
    await bare(f"/conflict start Oriel and {page.name}")
    assert (await bare.records(SavedConflict))[0].foes[1].line in (await bare.records(Secret))[-1].text
    assert "TN 12" in await bare("/do I wave tn:9", "choose TN 12")
    assert "We flew home" in await bare("/solo", "click The end", "submit The Coffin text:We flew home")
    assert (await bare.sheet("Rex")).hero_points == 3 and "The end of The Coffin" in await bare(
        "/journal show"
    )


async def test_a_twist_never_draws_on_a_hidden_page(play):
    await play("@gm /codex add Zqhidden", "/codex add Oriel")
    twists = "".join([(await play("/oracle Is it?", dice=[11])).text for _ in range(12)])
    assert "Oriel" in twists and "Zq" not in twists
    await play("@gm /undo", "@gm click Undo the answer")
    assert (await play("@gm /journal export")).files["main-campaign.md"].count(b"Is it?") == 11


async def test_a_player_is_told_why_a_campaign_with_a_gm_has_no_opening(play):
    refused = await play("/solo")
    assert "has a GM" in refused and "DM" in refused and refused.buttons == []


async def test_whoever_may_move_the_channel_can_give_it_to_a_story_of_their_own(play):
    play.world.let_players_manage()
    await play("/solo", "click Play my own story here")
    assert "It begins" in await play("click Begin here") and "Gidget" in await play("/sheet show")
    await play("/campaign link Main Campaign")
    assert "Nothing yet" in await play("/journal show")
    assert "Your story" in await play("/solo", "click Play my own story here")
