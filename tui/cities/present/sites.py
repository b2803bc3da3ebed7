"""Says what stands on a site, and on a whole sea floor."""

from typing import Final

from core.cities.view.schema import CityView, SiteView
from tui.cities.present.table import Floor

_PIECES: Final = {"city": "ordinary city", "symbiotic": "symbiotic city", "plant": "desal plant"}


def _piece(site: SiteView) -> str:
    name = _PIECES.get(site.piece or "", site.piece or "empty")
    return f"upgraded {name}" if site.upgraded else name


def tunnel_text(site: SiteView) -> str:
    return f"Tunnel site {site.name}: {_piece(site)}"


def city_text(city: CityView) -> str:
    state = f", {'connected' if city.connected else 'not connected'}" if city.piece else ""
    built = ", ".join(_piece(site) for site in city.buildings if site.piece)
    return f"{city.name}: {_piece(city)}{state}{'; ' if built else ''}{built}"


def floor_text(floor: Floor) -> str:
    """For someone who can't see it."""
    used = [c for c in floor.cities if c.piece or any(site.piece for site in c.buildings)]
    tunnels = [t.name + (" upgraded" if t.upgraded else "") for t in floor.tunnels if t.piece]
    reached = [f"{tile.name} is connected" for tile in floor.metropolises if tile.connected]
    sentences = [*map(city_text, used), f"Tunnels: {', '.join(tunnels) or 'none'}", *reached]
    return ". ".join(sentences) + "."
