"""The one thing that this person can do now."""

from dataclasses import dataclass

from msgspec.structs import replace

from shelter.i18n.translator import Translator
from shelter.narration.phrases import trait_name
from shelter.pages.table.action_bar.card_play import play_button
from shelter.pages.table.action_bar.lobby_step import lobby_step
from shelter.pages.table.action_bar.moderator_tools import moderator_step
from shelter.pages.table.action_bar.move_on import move_on_button
from shelter.pages.table.action_bar.pleas import plea_button
from shelter.pages.table.action_bar.predictions import sidelines_step
from shelter.pages.table.action_bar.steps import Action, Ask, Choice, Confirm, Step, Submit, cancel
from shelter.rules.clock import HeldBy
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat
from shelter.rules.view import Own, View
from shelter.state.host_commands import BackToLobby, Pause
from shelter.state.player_commands import CastVote, ComeBack, Done, Reveal
from shelter.state.predictions import is_on_sidelines
from shelter.state.view import TableView

MOST_DESCRIBED = 4
"""With more candidates than this, a phone's action bar has room for their names alone."""


def next_step(view: TableView, t: Translator) -> Step:
    step, move_on = _own_step(view, t), move_on_button(view, t)
    return replace(step, buttons=(*step.buttons, *move_on)) if move_on else step


def _own_step(view: TableView, t: Translator) -> Step:
    game = view.game
    if game is None:
        return lobby_step(view, t)
    if game.ending:
        rematch = Choice(t("rematch"), Submit(BackToLobby()), "rematch", "refresh", style="btn-primary")
        return Step(t("step-over"), buttons=(rematch,)) if view.hosting else Step(t("step-over"), t("step-over-hint"))
    if view.moderating:
        return moderator_step(view, game, t)
    if HeldBy.HOST in game.clock.holds:
        resume = Choice(t("resume"), Submit(Pause(False), in_any_phase=True), "resume", "play", style="btn-primary")
        aside = sidelines_step(view, game, t) if is_on_sidelines(view) else Step("")
        return Step(t("step-paused"), aside.hint, buttons=(*aside.buttons, resume) if view.hosting else aside.buttons)
    if game.awaits_moderator:
        return Step(t("step-doors-wait"))
    if game.own is None or is_on_sidelines(view):
        step = sidelines_step(view, game, t)
        return replace(step, hint=t("stopped-empty-hint")) if HeldBy.EMPTY_TABLE in game.clock.holds else step
    if game.seats[game.own.seat].away and game.seats[game.own.seat].alive:
        back = Choice(t("come-back"), Submit(ComeBack(), in_any_phase=True), "come-back", "play", style="btn-primary")
        return Step(t("step-away"), t("step-away-hint"), buttons=(back,), urgent=True)
    if game.speaker is not None:
        step = _my_speech(game, game.own, t) if game.own.can_finish else _listening(view, game, game.own, t)
        return replace(step, buttons=(*plea_button(view, t), *step.buttons)) if view.pleas else step
    return _vote(view, game, game.own, t) if game.phase.endswith("vote") else _getting_ready(game, game.own, t)


def _my_speech(game: View, own: Own, t: Translator) -> Step:
    card = play_button(own, t)
    finish = Choice(t("finish-speech"), Submit(Done()), "done", "check", style="btn-primary")
    if own.can_reveal:
        closed = own.secrets.closed
        options = tuple(
            Choice(trait_name(trait, t), Submit(Reveal(trait)), "reveal", trait.kind, t.of(closed[trait].text))
            for trait in own.can_reveal
        )
        return Step(t("step-reveal"), t("step-reveal-hint"), options, (*card, finish), urgent=True)
    if game.out_of_turn:
        return Step(t("step-speech"), t("step-out-of-turn-hint"), buttons=(finish,), urgent=True)
    hint = t(f"step-{game.phase}-hint")
    if game.phase == "speech" and game.round.number == 1 and not game.options.any_first_trait:
        hint = t("step-first-speech-hint", profession=t.of(game.seats[own.seat].open[Trait.PROFESSION].text))
    return Step(t(f"step-{game.phase}"), hint, buttons=(*card, finish), urgent=True)


def _listening(view: TableView, game: View, own: Own, t: Translator) -> Step:
    assert game.speaker is not None
    prompt = t("step-next") if game.next_speaker == own.seat else t("step-listen", name=view.members[game.speaker].name)
    return Step(prompt, buttons=play_button(own, t))


def _getting_ready(game: View, own: Own, t: Translator) -> Step:
    card = play_button(own, t)
    if not own.can_finish:
        return Step(t("step-waiting"), buttons=card, shows_progress=True)
    kind = "intro" if game.phase == "intro" else "discussion" if game.round.due else "discussion-no-vote"
    ready = Choice(t(f"ready-{kind}"), Submit(Done()), "done", "check", style="btn-primary")
    return Step(t(f"step-{kind}"), t(f"step-{kind}-hint"), buttons=(*card, ready))


def _vote(view: TableView, game: View, own: Own, t: Translator) -> Step:
    if own.vote is not None:
        change = (Choice(t("change-vote"), Ask(ChangeVote(view.moment)), "change-vote"),) if own.can_vote else ()
        return Step(t("step-voted", name=view.members[own.vote].name), buttons=change, shows_progress=True)
    if not own.can_vote:
        return Step(t("step-waiting"), shows_progress=True)
    hint = t("step-open-vote-hint" if game.votes_are_open else "step-vote-hint")
    if not game.effects.vote_weight(own.seat):
        hint = t("step-gagged-hint")
    return Step(t(f"step-{game.phase}"), hint, _candidates(view, game, own, t), urgent=True)


def _candidates(view: TableView, game: View, own: Own, t: Translator) -> tuple[Choice, ...]:
    def action(target: Seat) -> Action:
        vote = Submit(CastVote(target))
        if not game.votes_are_open:
            return vote
        prompt = t("confirm-vote", name=view.members[target].name)
        return Ask(Confirm(prompt, t("cast-vote"), vote, t("step-open-vote-hint"), during=view.moment))

    def profession(target: Seat) -> str | None:
        card = game.seats[target].open.get(Trait.PROFESSION)
        return t.of(card.text) if card and len(own.can_vote) <= MOST_DESCRIBED else None

    return tuple(
        [Choice(view.members[each].name, action(each), "vote", None, profession(each)) for each in own.can_vote]
    )


@dataclass(frozen=True)
class ChangeVote:
    moment: str

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        game = view.game
        if view.moment != self.moment or game is None or game.own is None:
            return None
        return Step(t(f"step-{game.phase}"), None, _candidates(view, game, game.own, t), (cancel(t),), urgent=True)
