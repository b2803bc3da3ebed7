"""What there is to play: installed packs, challenges and deals."""
