"""The shortest way of tunnels to each city site and metropolis that is not connected yet."""

from functools import lru_cache
from typing import Final

import networkx as nx

from core.cities.model.board import CITY_NAMES, METROPOLIS_NAMES, START, Board, members
from core.cities.model.effects import Build
from core.cities.model.state import Player, State
from core.cities.model.terms import NOTHING, TUNNEL, Goods, Piece, plus
from core.cities.rules import construction
from core.cities.text import phrases
from core.cities.view.schema import Route

_PLAIN: Final = Build((Piece.TUNNEL,))
_LENGTH: Final = 10_000  # a tunnel's weight: so large that surcharges only break ties


def of(state: State, player: Player) -> dict[str, Route]:
    price = construction.base_cost(state, player, _PLAIN, TUNNEL)
    return _routes(player.board, player.built[TUNNEL], price)


@lru_cache(maxsize=512)
def _routes(board: Board, built: int, price: Goods) -> dict[str, Route]:
    plan, sites = board.layout, board.sites[TUNNEL].each
    graph = plan.graph((1 << len(plan.links)) - 1)
    for tunnel, link in enumerate(plan.links):
        if graph.has_edge(*link):
            weight = 0 if built >> tunnel & 1 else _LENGTH + sum(sites[tunnel].surcharge)
            graph.edges[link].update(tunnel=tunnel, weight=weight)
    paths = nx.single_source_dijkstra_path(graph, START)
    ways = {
        name: [graph.edges[link]["tunnel"] for link in nx.utils.pairwise(paths[site])]
        for site, name in enumerate(CITY_NAMES)
    }
    for place, name in enumerate(METROPOLIS_NAMES):
        last = members(plan.serving(place))
        ways[name] = ways[CITY_NAMES[plan.links[last[0]][0]]] + last
    routes = {}
    for name, way in ways.items():
        cost, missing = NOTHING, [tunnel for tunnel in way if not built >> tunnel & 1]
        for tunnel in missing:
            cost = plus(cost, plus(price, sites[tunnel].surcharge))
        if missing:
            names = [sites[tunnel].name for tunnel in missing]
            routes[name] = Route(tunnels=names, cost=phrases.goods_text(cost))
    return routes
