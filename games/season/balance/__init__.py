"""Computer crews, which play whole seasons to measure them."""
