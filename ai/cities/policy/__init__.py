"""The learned policy: each move is described by what it does, and a network weighs that."""
