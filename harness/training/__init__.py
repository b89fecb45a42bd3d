"""Teaching the listener what the parts of a line are for, and which skill a deed takes."""
