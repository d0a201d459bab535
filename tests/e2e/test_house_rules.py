"""House rules in play, on a phone."""

from playwright.sync_api import expect

from shelter.i18n.translator import translator
from shelter.rules.phases import Vote

ru = translator("ru")


def test_no_clocks_two_cards_any_first_trait_and_a_vote_from_outside(evening):
    evening = evening(4).start("mode-quick", "events", "no-clocks", "two-cards", "any-first-trait", "last-out-votes")
    host, guest, *_ = evening.friends
    guest.sees_phase("intro")
    expect(guest["countdown"]).to_be_hidden()
    expect(guest["move-on"]).to_have_count(0)
    expect(host["add-time"]).to_have_count(0)
    host.tap("done").tap("move-on").tap("confirm").sees_phase("speech")
    expect(evening.friend_at(evening.game.phase.speaker)["reveal"]).to_have_count(7)

    second = evening.play_until("discussion").players[1].actions[1]
    name = ru(f"card-{second.effect}")
    expect(guest.tap("play-card")["pick-card"]).to_have_count(2)
    guest.tap("pick-card", name)
    expect(guest["pick-card"]).to_have_count(0)
    expect(guest["prompt"]).to_contain_text(name)
    guest.tap("cancel")
    expect(guest["my-plan"]).to_have_count(3)

    game = evening.play_until(lambda game: isinstance(game.phase, Vote) and game.last_out is not None)
    outsider = evening.friend_at(game.last_out)
    expect(outsider["vote"]).to_have_count(len(game.phase.candidates))
    expect(host.tile(outsider.name)).to_contain_text(ru("badge-keeps-vote"))
    evening.change(outsider, "vote")
    assert list(evening.game.phase.votes) == [game.last_out]
