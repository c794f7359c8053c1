#!/usr/bin/python3
"""Generates the pictures and maps of the examples. Needs Pillow (Debian's python3-pil)."""

import cave
import effects
import hexes
import platformer
import quest
import town
import walk

if __name__ == "__main__":
    for make in (town.make, walk.make, quest.make, platformer.make, hexes.make, effects.make,
                 cave.make):
        make()
