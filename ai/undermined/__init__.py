"""How the bots judge Undermined! Pairadice City, and what they remark on."""
