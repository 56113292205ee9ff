"""The method of Salehi and Cook (2013)."""
