"""Panzer Strider, from the m1a1-thesockmonkey blog: two crews of mechs, each guarding a carrier."""
