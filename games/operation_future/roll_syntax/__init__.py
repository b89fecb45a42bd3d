"""Reading a typed roll, such as `intellect sensors tn:7 assist`."""
