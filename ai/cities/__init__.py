"""How the bots judge Underwater Cities, and what they remark on."""
