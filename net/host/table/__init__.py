"""One table, and the parts that it is made of."""

from net.host.table.table import Table

__all__ = ["Table"]
