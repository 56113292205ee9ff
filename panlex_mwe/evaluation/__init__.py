"""Ratings in, figures and fitted methods out."""
