"""Sends each guest what it may see, when that has changed."""

from net import protocol
from net.host.guest import Guest
from net.host.registry import RESULTS_AT_ONCE, TableRegistry
from net.host.table import Table, going_back, results
from net.host.table.beats import beat_of
from net.host.table.info import table_info
from net.storage.seating.stand_ins import marked_log
from net.transport.interface import Transport


class Updates:
    def __init__(self, registry: TableRegistry, transport: Transport, invitation: str) -> None:
        self.invitation = invitation  # what others should type to join
        self.web_link = ""  # what browsers should open, if they are served
        self._registry, self._transport = registry, transport
        self._behind: dict[str, None] = {}  # the devices that are owed an update, in order

    def send(self, guest: Guest, message: protocol.Message) -> None:
        self._transport.send(guest.route, message.frame())

    def collect_changes(self) -> None:
        """Owe an update to everyone whose table, or the hall, has changed."""
        self._behind |= {guest.device: None for guest in self._registry.take_outdated()}

    def owed(self) -> list[str]:
        """The devices that are owed an update."""
        return list(self._behind)

    def bring_up_to_date(self, device: str) -> None:
        if device not in self._behind:
            return
        del self._behind[device]
        guest = self._registry.guests.get(device)
        if guest is not None and guest.table is not None:
            self._show_table(guest, guest.table)
        elif guest is not None:
            self._show_hall(guest)

    def _is_news(self, guest: Guest, *shown: str) -> bool:
        """Nothing is sent unless it has changed: even an empty update could tell a secret."""
        digest = hash(shown)
        news, guest.shown = digest != guest.shown, digest
        guest.serial += news
        return news

    def _uncollected(self, guest: Guest) -> list[protocol.Result]:
        if not guest.collects_results:
            return []
        return self._registry.results_for(guest.key)[-RESULTS_AT_ONCE:]

    def _show_hall(self, guest: Guest) -> None:
        uncollected = self._uncollected(guest)
        hall = self._registry.hall_for(guest).model_copy(update={"uncollected": uncollected})
        if self._is_news(guest, hall.model_dump_json()):
            self._transport.send(
                guest.route, hall.model_copy(update={"serial": guest.serial}).frame()
            )

    def _show_table(self, guest: Guest, table: Table) -> None:
        game, seat = table.game, guest.seat
        lines = marked_log(table.seating.stand_ins, game, seat, guest.lines_sent) if game else []
        view = game.view(seat).model_dump_json() if game else "null"
        request, seconds = table.attendance.requests.get(guest.key), table.timing.seconds_left(seat)
        update = protocol.Update(
            serial=0,
            table=table_info(table),
            seat=seat,
            decision=table.owed(seat),
            can_undo=table.undo_stack.can_undo(seat),
            take_back=going_back.take_back_offer(table, seat),
            view=None,
            chat=[line.read_by(seat) for line in table.seating.chat],
            invitation=self.invitation,
            web_link=self.web_link,
            log_start=guest.lines_sent + len(lines),
            log=[],
            sample=None,
            pack=None,
            seconds_left=None if seconds is None else 0,  # its running down is no news
            beat=beat_of(game, table.seating),
            asked=request.number if request else None,
            tally=results.tally(table.seating, game),
            awards=table.awards if table.over else [],
            result=table.result_for(guest.key),
            uncollected=self._uncollected(guest),
            club=self._registry.club_at_table(guest, table),
        )
        if not self._is_news(guest, update.model_dump_json(), view):
            return
        sampled = guest.is_bot and update.decision is not None and not table.seating.paused
        fresh = {"serial": guest.serial, "log_start": guest.lines_sent, "log": lines}
        fresh["seconds_left"] = None if seconds is None else round(seconds, 1)
        fresh["sample"] = table.sample(seat or 0) if sampled else None
        if game is not None and not guest.has_pack:
            fresh["pack"], guest.has_pack = game.pack, True
        guest.lines_sent += len(lines)
        # The view is large, so it is turned into JSON only once, and put in as text.
        rest = update.model_copy(update=fresh).model_dump_json(exclude={"view"})
        self._transport.send(guest.route, f'{rest[:-1]},"view":{view}}}'.encode())
