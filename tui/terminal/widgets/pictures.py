"""The small pictures on cards, by the motif that a game's view names."""

from typing import Final

WIDTH, HEIGHT = 5, 3

# Each has a colour of the theme, and its rows.
PICTURES: Final[dict[str, tuple[str, str, str, str]]] = {
    "city": ("$foreground", " ▄▄▄ ", "▟███▙", "▀▀▀▀▀"),
    "metropolis": ("$science", " ▄█  ", "▄███▆", "▀▀▀▀▀"),
    "tunnel": ("$accent", "▟▙   ", "═══╗ ", "   ╚═"),
    "farm": ("$kelp", " ) ( ", "( ) )", "▀▀▀▀▀"),
    "plant": ("$credits", " ° ║ ", "▄▄▄█▄", "█▀█▀█"),
    "lab": ("$science", " ┌┐° ", " ││  ", "▟██▙ "),
    "crane": ("$warning", "╥───┐", "║   ■", "╨    "),
    "upgrade": ("$science", "  ▲  ", " ▟█▙ ", "  █  "),
    "credits": ("$credits", "  ▄▄ ", "▄▄██ ", "████ "),
    "kelp": ("$kelp", "( ) (", " )( )", "( )( "),
    "steelplast": ("$steelplast", "▀▀█▀▀", "  █  ", "▄▄█▄▄"),
    "science": ("$science", "╭─°─╮", "│ ○ │", "╰─°─╯"),
    "biomatter": ("$biomatter", "▗▟█▙▖", "▝▜█▛▘", " ┆┆┆ "),
    "points": ("$warning", "▙ ▲ ▟", "█████", "▀▀▀▀▀"),
    "track": ("$accent", "    █", "  ▄██", "▄████"),
    "trade": ("$credits", "───▶ ", "  ○  ", " ◀───"),
    "cards": ("$foreground", "┌─┐─┐", "│★│ │", "└─┘─┘"),
    "submarine": ("$warning", "  ▄┌°", "▟█○█▙", " ▀▀▀ "),
    "diver": ("$accent", " ▄▄ °", "▐○█▌ ", "▟██▙ "),
    "pick": ("$steelplast", "▄▀█▀▄", "  ║  ", "  ║  "),
    "drill": ("$steelplast", "▀███▀", " ▜█▛ ", "  ▼  "),
    "dynamite": ("$error", "  ╭─*", "▐█▐█ ", "▐█▐█ "),
    "helmet": ("$warning", " ▄○▄ ", "▟███▙", "▀▀▀▀▀"),
    "lantern": ("$warning", " ╭─╮ ", " ▐○▌ ", " ▀▀▀ "),
    "cart": ("$muted", " ▄▆▄ ", "▜███▛", " ○─○ "),
    "gem": ("$warning", "▗▄▄▄▖", "▜███▛", " ▀█▀ "),
    "skull": ("$error", "▟███▙", "▙○█○▟", " ╨╨╨ "),
    "money": ("$money", " ▝█▘ ", "▟█$█▙", "▜███▛"),
    "revolver": ("$steelplast", "▗▄▄▄▄", "▟▛╯  ", "█    "),
    "dice": ("$foreground", "┌───┐", "│▪ ▪│", "└───┘"),
    "badge": ("$warning", "▄▟█▙▄", " █★█ ", "▝▀ ▀▘"),
}
