"""Describes each player's board and how they stand, and the Federation track."""

from typing import Final

from core.cities.model.terms import space_at
from core.cities.view.schema import CitiesView, MetropolisView, PlayerView, Preview, SiteView
from core.text.english import number
from tui.cities.present.cards import card_thing
from tui.cities.present.keys import slot_tag
from tui.cities.present.stock import change_text, stock_text, total
from tui.cities.present.table import Board, Floor, Metropolis, Outlook, SiteLabel, Track, TrackSpace
from tui.parts.acts import Act
from tui.parts.text import text_of
from tui.parts.things import Spot
from tui.present.people import People

_FIRST_CITY: Final = "C3"


def board(view: CitiesView, seat: int, people: People) -> Board:
    player = view.players[seat]
    production = text_of(change_text(total(player.forecast)))
    hunger = any(item.hunger for item in player.forecast)
    played = player.last_turn.card if player.last_turn else None
    return Board(
        seat=seat,
        look=Act("look", Spot("board", seat)),
        recap=Act("recap", Spot("recap", seat)),
        score=view.scores[seat],
        waited_for=seat in view.waiting,
        away=people.seats[seat].away,
        outlook=Outlook(player.stock, production, hunger, player.final_score),
        cities=number(player.connected_cities, ("city", "cities")),
        resources=text_of(stock_text(player.stock)),
        last_turn=text_of(_last_turn(view, player)),
        last_card=card_thing(played) if played else None,
        turns_left=view.turns_left[seat],
        floor=_floor(player),
    )


def previewed(preview: Preview) -> Outlook:
    production = text_of(change_text(preview.production))
    return Outlook(preview.stock, production, preview.hunger, preview.final_score)


def _last_turn(view: CitiesView, player: PlayerView) -> str:
    if (turn := player.last_turn) is None:
        return ""
    slot = next(slot for slot in view.slots if slot.name == turn.slot)
    card = f" {'with' if turn.match else 'discarding'} {turn.card.name}" if turn.card else ""
    deeds = f": {', '.join(turn.all_marked('deeds'))}" if turn.deeds else ""
    name = slot_tag(slot) if slot.colour else "Open slot"
    return f"{'Cloned ' if turn.cloned else ''}{name}{card}{deeds}"


def _floor(player: PlayerView) -> Floor:
    sites = [*player.cities, *player.tunnels, *(b for c in player.cities for b in c.buildings)]
    return Floor(
        cities=player.cities,
        tunnels=player.tunnels,
        metropolises=tuple(_metropolis(player, tile) for tile in player.metropolises),
        labels={site.name: site_label(site) for site in sites if site.note},
        latest=frozenset(player.last_turn.sites if player.last_turn else ()),
        steps=_steps_from_the_first_city(player),
    )


def site_label(site: SiteView) -> SiteLabel:
    gives, costs = ("", "") if site.piece else (site.marked("gives"), site.marked("costs"))
    return SiteLabel(site.factor, text_of(site.marked("produces")), text_of(gives), text_of(costs))


def metropolis_tint(tile: MetropolisView) -> str:
    return "brown" if tile.place == "brown" else "blue"


def _metropolis(player: PlayerView, tile: MetropolisView) -> Metropolis:
    return Metropolis(
        spot=Spot("metropolis", tile.place),
        name=tile.name,
        tint=metropolis_tint(tile),
        beside=next(tunnel.ends[0] for tunnel in player.tunnels if tile.place in tunnel.ends),
        connected=tile.connected,
        short=text_of(tile.marked("short")),
        tiny=text_of(tile.marked("tiny")),
    )


def _steps_from_the_first_city(player: PlayerView) -> dict[str, int]:
    built = [tunnel.ends for tunnel in player.tunnels if tunnel.piece]
    steps, queue = {_FIRST_CITY: 0}, [_FIRST_CITY]
    for place in queue:
        for end in {end for ends in built if place in ends for end in ends} - steps.keys():
            steps[end] = steps[place] + 1
            queue.append(end)
    return steps


def track(view: CitiesView) -> Track:
    spaces = [
        TrackSpace(space_at(place) if place else None, text_of(space.marked("bonus")), space.seats)
        for place, space in enumerate(view.track)
    ]
    return Track(tuple(reversed(spaces)))
