"""The tables of Salehi and Cook (2013), from our runs of their method."""
