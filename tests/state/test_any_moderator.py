"""Any evening, with a moderator who does anything in any phase, and a presenter who must find words for it."""

from random import Random

from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule
from msgspec.structs import replace

from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.epilogue.contents import epilogue_contents
from shelter.narration.log import log_for_reader
from shelter.narration.presenter.captions import announcer
from shelter.pages.table.action_bar.next_step import next_step
from shelter.state.moderator import Appoint, Intervene, ShowSecrets
from shelter.state.player_commands import Predict
from shelter.state.view import table_view
from tests.rules.random_acts import random_act
from tests.state import test_any_evening as plain
from tests.state.hall import NAMES


class ModeratedEvening(plain.Evening):
    table_options = (("announcer", announcer),)

    @initialize(
        bots=st.integers(0, 3),
        mode=st.sampled_from(["quick", "hardcore", "classic"]),
        rules=st.fixed_dictionaries(dict.fromkeys(["last_out_votes", "two_cards", "any_first_trait"], st.booleans())),
        sees=st.booleans(),
        phase=st.sampled_from(plain.PHASES),
    )
    def deal(self, bots, mode, rules, sees, phase):
        self.party = party = self.run(self.hall.lobby(5, bots, mode=mode, **rules))
        self.everyone, self.may_see = list(party.players), party.players[0] if sees else None
        for command in (Appoint(party.players[0]), ShowSecrets(sees)):
            self.run(party.host(command))
        self.run(party.start(NAMES[bots]))
        self.play_on(phase, moves=500)

    @rule(seed=st.integers(0, 1000), moves=st.integers(0, 8))
    def the_moderator_steps_in(self, seed, moves):
        dice, moderator = Random(seed), self.party.state.moderator_id
        for _ in range(4):
            if act := random_act(self.party.table.view(moderator).acts, dice):
                self.run(self.party.do(moderator, Intervene(act)))
            self.every_page_can_be_worded()
            self.play_on("last-word", moves)

    @rule(who=plain.ANYONE, seat=plain.SEATS)
    def someone_guesses(self, who, seat):
        self.attempt(self.someone(who), Predict(next_out=seat))

    @invariant()
    def no_view_depends_on_the_secrets_of_another(self):
        state = self.party.state
        assert state.moderator_id not in state.sitters
        assert all(0 <= each.right <= each.guessed for each in state.forecasts.values())
        if state.running_game:
            for person in (None, *self.everyone):
                own = state.has_played.get(person) if person in state.sitters else None
                forged, real = (
                    table_view(each, person, set()) for each in (plain.with_other_secrets(state, own), state)
                )
                if person == self.may_see == state.moderator_id:
                    forged = replace(forged, secrets=real.secrets)
                assert forged == real

    @invariant()
    def every_page_can_be_worded(self):
        table, t = self.party.table, translator(LANGUAGES[len(self.party.table.log) % len(LANGUAGES)])
        for person in self.party.state.people:
            assert next_step(table.view(person), t).prompt
        assert log_for_reader(table.log, table.view(None), t)

    async def finish(self):
        await super().finish()
        assert epilogue_contents(self.party.table.view(None), self.party.table.log, translator(LANGUAGES[0]))


TestModeratedEvening = ModeratedEvening.TestCase
TestModeratedEvening.settings = plain.settings(plain.TestEvening.settings, max_examples=10, phases=[Phase.generate])
