"""NPCs in fights, the crew's starship, and handing gear over."""

from cogs.operation_future.party.fights import SavedConflict


async def with_zarn(play):
    await play("@gm /sheet create Zarn kind:npc", "@gm /sheet set agility 3 blasters 3 athletics 1 name:Zarn")


async def test_an_npc_fights_as_a_foe_and_keeps_its_damage(play):
    await with_zarn(play)
    board = await play("@gm /conflict start Zarn and two raiders")
    [conflict] = await play.records(SavedConflict)
    assert [foe.name for foe in conflict.foes] == ["Zarn", "Raider 1", "Raider 2"]
    assert conflict.foes[0].line == "tn:10 avoid:10 damage:1 ranks:4"
    await play("/roll 9 tn:10 damage:2", "choose Zarn", dice=[1])
    assert (await play.sheet("Zarn")).damage == 2
    await play("@gm /hero heal 1 hero:Zarn")
    assert "**Zarn** ▰▰▰▱" in board.markdown_now
    assert "only once" in await play("@gm /conflict add Zarn")
    assert "aren't in the conflict yet" in await play("@gm /conflict add Zarn side:heroes")
    await play("@gm /undo 6")
    assert (await play.sheet("Zarn")).damage == 0


async def test_an_npc_fights_beside_the_heroes(play):
    await with_zarn(play)
    board = await play("@gm /conflict start Guard tn:5 avoid:30 ranks:9 heroes:all, Zarn")
    assert "▶️ **Zarn**" in board.markdown_now
    assert "Zarn" in await play("@gm choose Guard", dice=[2])
    await play("click Hold", "@gm choose Zarn", "click Protect Zarn", dice=[1])
    assert [(await play.sheet(name)).damage for name in ("Zarn", "Gidget")] == [0, 1]
    await play("@gm /sheet create Oriel kind:npc", "@gm /conflict add Oriel side:heroes")
    assert "▶️ **Oriel**" in board.markdown_now


async def test_a_player_cannot_call_up_a_hidden_npc(play):
    await with_zarn(play)
    assert "Zarn" not in await play.suggestions("conflict start", "foes", "Za")
    assert "Zarn" in await play.suggestions("conflict start", "foes", "Za", "gm")


async def test_gear_changes_hands_and_goes_through_the_hold(play):
    async def gear(name):
        return list(map(str, (await play.sheet(name)).gear))

    await play("/sheet add gear:Rope, Flare (one use), Map", "@player2 /sheet create Rex")
    assert "no starship yet" in await play("/gear stow Rope")
    await play("@gm /sheet create Comet kind:ship")
    assert "Gidget stowed Rope and Flare (one use) aboard Comet" in await play("/gear stow rope, flare")
    assert await play.suggestions("gear take", "what", "", "player2") == ["Rope", "Flare"]
    await play("@player2 /gear take Flare", "/gear give Map to:Rex")
    assert await gear("Rex") == ["Flare (one use)", "Map"] and await gear("Comet") == ["Rope"]
    assert "no item" in await play("@player2 /gear give Map, Moon to:Gidget") and await gear("Gidget") == []
    await play("/undo", "@player2 /sheet add feature:Cloak")
    assert await gear("Gidget") == ["Map"] and (await play.sheet("Comet")).abilities == ["Cloak"]
    await play("/sheet add gear:500 credits", "/gear stow 200 credits", "/gear stow 1 credit")
    assert "from 1 to 201" in await play("/gear take 202 credits")
    await play("/gear stow credits")
    assert await gear("Comet") == ["Rope", "500 credits"] and await gear("Gidget") == ["Map"]
    for line in ("@third /gear take Rope", "@third /sheet add feature:Bar", "@player2 /sheet delete Comet"):
        assert "isn't yours" in await play(line)
