"""What the value network is told of a seat. It knows a card only by what it does."""
