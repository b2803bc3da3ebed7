"""Underwater Cities behind the `Game` interface."""

from __future__ import annotations

from core.cities import save
from core.cities.model.state import State
from core.cities.rules import flow, sampling
from core.cities.rules.era_end import production, scoring
from core.cities.text import log_text
from core.cities.view import build, contrast, decision, previews, prospects, score_sheet
from core.cities.view.schema import CitiesView
from core.state_game import Engine, StateGame


class Cities(StateGame[State, CitiesView]):
    engine = Engine(
        name="cities",
        waiting=flow.waiting,
        choices=flow.choices,
        play=flow.play,
        play_short=flow.play_short,
        scores=scoring.scores,
        winners=scoring.winners,
        sample=sampling.sample,
        describe=decision.describe,
        contrast=contrast.contrast,
        plan=prospects.plan,
        point_sources=score_sheet.point_sources,
        count=score_sheet.count,
        view=build.view,
        log_lines=log_text.lines,
        dump=save.dump,
    )

    @property
    def round(self) -> int:
        return self.state.round

    def final_scores(self) -> list[int]:
        state = self.state
        return [
            previews.final_score(state, player, production.outlook(state, seat))
            for seat, player in enumerate(state.players)
        ]
